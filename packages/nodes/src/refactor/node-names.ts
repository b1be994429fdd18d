import { renameReferences } from "@signalbox/expressions";
import { type JsonObject, ownField, type PipelineFile, type PipelineNode } from "@signalbox/model";
import type { NodeRegistry } from "../definition.ts";
import { signalUses } from "../graph/facts.ts";
import { withField } from "../parts/edits.ts";
import { withKeyRewritten } from "./concurrency-key.ts";

type Renames = ReadonlyMap<string, string>;

export function withRenamedReferences(node: PipelineNode, renames: Renames, registry: NodeRegistry): PipelineNode {
  const fields = registry.get(node.type)?.fields;
  let config: JsonObject | undefined = node.config;
  for (const [name, value] of Object.entries(node.config ?? {})) {
    const renamed = ownField(fields, name)?.literal ? value : renameReferences(value, renames);
    if (config && JSON.stringify(renamed) !== JSON.stringify(value)) config = withField(config, name, renamed);
  }
  return withField(node, "config", config);
}

/** Whether an emit of this signal that is only to this node reaches one of these uses. */
export const isTakenBy = (uses: readonly { signal: string; role: string; node: string }[], emit: JsonObject): boolean =>
  uses.some(
    ({ signal, role, node }) =>
      node === emit.node && signal === emit.signal && ["wait", "catch", "handle"].includes(role),
  );

/** The node of this pipeline that an emit's "Only to node" means. Other pipelines may have one of the same name. */
export function aimOf(
  { type, config = {} }: PipelineNode,
  pipelineId: string,
  nodes: PipelineNode[],
  registry: NodeRegistry,
): string | undefined {
  const { pipeline, node } = config;
  if (registry.get(type)?.does !== "emit" || typeof node !== "string") return undefined;
  const named = { nodes: nodes.filter(({ id }) => id === node) };
  return (pipeline ? pipeline === pipelineId : isTakenBy(signalUses(named, registry), config)) ? node : undefined;
}

export const reaimed = (emit: PipelineNode, node: string | undefined): PipelineNode =>
  node === undefined ? emit : { ...emit, config: { ...emit.config, node } };

/** Renames nodes in their ids, their edges, every expression that reads them and every emit that is aimed at them. */
export function withNodesRenamed<Graph extends Pick<PipelineFile, "nodes" | "edges" | "settings">>(
  graph: Graph,
  renames: Renames,
  pipelineId: string,
  registry: NodeRegistry,
): Graph {
  const renamed = (id: string) => renames.get(id) ?? id;
  const nodes = graph.nodes.map((node) => {
    const aim = aimOf(node, pipelineId, graph.nodes, registry);
    const aimed = reaimed(node, aim && renames.get(aim));
    return withField(withRenamedReferences(aimed, renames, registry), "id", renamed(node.id));
  });
  const edges = graph.edges.map((edge) =>
    withField(withField(edge, "from", renamed(edge.from)), "to", renamed(edge.to)),
  );
  return withKeyRewritten({ ...graph, nodes, edges }, (key) => String(renameReferences(key, renames)));
}
