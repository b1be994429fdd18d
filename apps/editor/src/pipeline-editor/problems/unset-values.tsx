import type { PipelineNode } from "@signalbox/model";
import { calendarsNamedBy, envReadBy, secretsReadBy } from "@signalbox/nodes";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useMemo } from "react";
import { calendarsQuery, envQuery } from "../../api/queries.ts";
import { listQuery } from "../../api/route-query.ts";
import { registry } from "../../graph/registry.ts";
import { Callout } from "../../ui/callout.tsx";
import { useEditor } from "../draft/hooks.ts";

interface UnsetProps {
  noun: string;
  tab: string;
  read: string[];
  set: { name: string }[] | undefined;
}

function Unset({ noun, tab, read, set }: UnsetProps) {
  const unset = read.filter((name) => set?.every((one) => one.name !== name));
  if (unset.length === 0) return null;
  const names = new Intl.ListFormat("en-GB").format(unset);
  return (
    <Callout tone="warning">
      {unset.length === 1 ? `The ${noun} ${names} is` : `The ${noun}s ${names} are`} not set.{" "}
      <Link to="/settings" search={{ tab }} target="_blank" className="link">
        Set {noun}s
      </Link>
    </Callout>
  );
}

/** Warns of the secrets, environment values and calendars that these nodes read and nobody has set. It blocks nothing. */
export function UnsetValues({ nodes }: { nodes: PipelineNode[] }) {
  const { store } = useEditor();
  const [secretsRead, envRead] = useMemo(
    () => [secretsReadBy(nodes, registry), envReadBy(store.getState().file, registry, nodes)] as const,
    [nodes, store],
  );
  const secrets = useQuery({ ...listQuery("GET /api/secrets"), enabled: secretsRead.length > 0 }).data;
  const env = useQuery({ ...envQuery, enabled: envRead.length > 0 }).data;
  const calendarsRead = useMemo(() => calendarsNamedBy(nodes, registry), [nodes]);
  const calendars = useQuery({ ...calendarsQuery, enabled: calendarsRead.length > 0 }).data;
  return (
    <>
      <Unset noun="secret" tab="secrets" read={secretsRead} set={secrets} />
      <Unset noun="environment value" tab="environment" read={envRead} set={env} />
      <Unset noun="calendar" tab="calendars" read={calendarsRead} set={calendars} />
    </>
  );
}
