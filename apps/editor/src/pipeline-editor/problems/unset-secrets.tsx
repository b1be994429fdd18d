import { analyzeTemplate } from "@signalbox/expressions";
import type { PipelineNode } from "@signalbox/model";
import { NODE_DEFINITIONS, templatesIn } from "@signalbox/nodes";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useMemo } from "react";
import { listQuery } from "../../api/route-query.ts";
import { Callout } from "../../ui/callout.tsx";

function secretsReadBy({ type, config = {} }: PipelineNode): string[] {
  const definition = NODE_DEFINITIONS.get(type);
  return (definition?.readsSecrets ? templatesIn(definition.fields, config) : [])
    .flatMap(({ text }) => analyzeTemplate(text).references)
    .flatMap(({ path: [root, name] }) => (root === "secrets" && name !== undefined ? String(name) : []));
}

/** Warns of the secrets that these nodes read and nobody has set. It is no problem of the file, so it blocks nothing. */
export function UnsetSecrets({ nodes }: { nodes: PipelineNode[] }) {
  const read = useMemo(() => [...new Set(nodes.flatMap(secretsReadBy))], [nodes]);
  const { data: secrets } = useQuery({ ...listQuery("GET /api/secrets"), enabled: read.length > 0 });
  const unset = read.filter((name) => secrets?.every((secret) => secret.name !== name));
  if (unset.length === 0) return null;
  const names = new Intl.ListFormat("en-GB").format(unset);
  return (
    <Callout tone="warning">
      {unset.length === 1 ? `The secret ${names} is` : `The secrets ${names} are`} not set.{" "}
      <Link to="/settings" search={{ tab: "secrets" }} target="_blank" className="link">
        Set secrets
      </Link>
    </Callout>
  );
}
