import type { PublishedPipelineDetail } from "@signalbox/model/api";
import { callNodeIn, type NodeDefinition } from "@signalbox/nodes";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { publishedQuery } from "../../api/queries.ts";
import { FAMILIES } from "../../graph/node-icon.tsx";
import { registry } from "../../graph/registry.ts";
import { useEditor } from "../draft/hooks.ts";

/** An entry of the node list: a type of node, or a call of one pipeline. */
export interface Offer {
  id: string;
  group: string;
  label: string;
  help: string;
  definition: NodeDefinition;
}

const PIPELINES = "Your pipelines";
export const OFFER_GROUPS = [...Object.values(FAMILIES).map(({ label }) => label), PIPELINES];

const OF_TYPES = [...registry.values()].map(
  (definition): Offer => ({
    id: definition.type,
    group: FAMILIES[definition.family].label,
    label: definition.title,
    help: definition.help,
    definition,
  }),
);

function callOffers({ id, name, signature, archived, version }: PublishedPipelineDetail): Offer[] {
  if (!signature || archived || !version || signature.params.length + signature.returns.length === 0) return [];
  const [takes, returns] = [signature.params, signature.returns].map(
    (fields) => fields.map((field) => field.name).join(", ") || "nothing",
  );
  const call = callNodeIn(registry);
  const initial = { id: call.initial.id, label: name || id, config: { pipeline: id } };
  const help = `Calls this pipeline. It takes ${takes}, and returns ${returns}.`;
  return [{ id: `pipeline ${id}`, group: PIPELINES, label: name || id, help, definition: { ...call, initial } }];
}

/** Every type of node, and then each other published pipeline that declares what it takes or returns. */
export function useOffers(): Offer[] {
  const [{ pipelineId }, { data: published = [] }] = [useEditor(), useQuery(publishedQuery)];
  return useMemo(
    () => [...OF_TYPES, ...published.filter(({ id }) => id !== pipelineId).flatMap(callOffers)],
    [published, pipelineId],
  );
}
