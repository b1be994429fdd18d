import type { ModelDetail } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useDeferredValue, useMemo } from "react";
import { useDeclarations } from "../api/queries.ts";
import { routeQuery } from "../api/route-query.ts";
import { groupBy } from "../graph/wiring.ts";
import { Badge } from "../ui/badge.tsx";
import { plural } from "../ui/format.ts";
import { breakage } from "./breakage.ts";
import { type DeclarationChange, modelsWithDraftsQuery, signalsWithDraftsQuery } from "./queries.ts";

type Use = ModelDetail["uses"][number];

/** Each pipeline is fetched and checked, so only the first ones are. */
const MOST_CHECKED = 20;

/** The pipelines that a change reaches, and what it would break in each. */
export function Impact({ change, except }: { change: DeclarationChange; except?: string }) {
  const signals = useQuery({ ...signalsWithDraftsQuery, enabled: change.kind === "signal" }).data;
  const models = useQuery({ ...modelsWithDraftsQuery, enabled: change.kind === "model" }).data;
  const uses: Use[] =
    (change.kind === "signal" ? signals : models)?.find(({ name }) => name === change.name)?.uses ?? [];
  const pipelines = [...groupBy(uses, (use) => use.pipeline)].filter(([id]) => id !== except);
  const settled = useDeferredValue(change);
  if (pipelines.length === 0) return null;
  return (
    <section aria-label="Affected pipelines" className="flex flex-col gap-1.5 text-xs">
      <h3 className="font-medium">This affects {plural(pipelines.length, except ? "other pipeline" : "pipeline")}</h3>
      <ul className="flex max-h-48 flex-col divide-y overflow-y-auto rounded-md border bg-surface">
        {pipelines.map(([id, own], index) => (
          <Affected key={id} id={id} uses={own} change={index < MOST_CHECKED ? settled : undefined} />
        ))}
      </ul>
    </section>
  );
}

function Affected({ id, uses, change }: { id: string; uses: Use[]; change: DeclarationChange | undefined }) {
  const declarations = useDeclarations();
  const file = useQuery({ ...routeQuery("GET /api/pipelines/:id", { params: { id } }), enabled: change !== undefined })
    .data?.draft;
  const problems = useMemo(
    () => (file && declarations && change ? breakage(file, declarations, change) : []),
    [file, declarations, change],
  );
  return (
    <li className="flex flex-col gap-1 px-2.5 py-1.5">
      <div className="flex items-center gap-2">
        <Link
          to="/pipelines/$id"
          params={{ id }}
          search={{ node: uses[0]?.node }}
          target="_blank"
          className="link truncate text-sm"
        >
          {uses[0]?.pipelineName || id}
        </Link>
        <span className="flex-1 truncate text-faint">{[...new Set(uses.map(({ node }) => node))].join(", ")}</span>
        {uses.every(({ draft }) => draft) && <Badge>Draft</Badge>}
      </div>
      {problems.map(({ node, field, message }) => (
        <p key={`${node} ${field} ${message}`} className="wrap-anywhere text-danger">
          Would break {node}: {message}
        </p>
      ))}
    </li>
  );
}
