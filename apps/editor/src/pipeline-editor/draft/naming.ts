import { isNodeId, renameReferences } from "@signalbox/expressions";
import { type JsonObject, LIMITS, ownField, type PipelineFile, type PipelineNode } from "@signalbox/model";
import { NODE_DEFINITIONS, signalUses, withField } from "@signalbox/nodes";
import { nodesById } from "../../graph/wiring.ts";

/** Hands out names that are not taken: `wait`, then `wait2`, `wait3`. */
export function nameSource(taken: Iterable<string>): (wanted: string) => string {
  const used = new Set(taken);
  const lastNumber = new Map<string, number>();
  return (wanted) => {
    const stem = wanted.replace(/\d{1,9}$/, "");
    let name = wanted;
    while (used.has(name)) {
      const number = (lastNumber.get(stem) ?? 1) + 1;
      lastNumber.set(stem, number);
      name = `${stem}${number}`;
    }
    used.add(name);
    return name;
  };
}

/** Why a node cannot have this name. */
export function nameFault(file: PipelineFile, id: string, name: string): string | undefined {
  if (name === id) return undefined;
  if (name === "") return "A node needs a name.";
  if (name.length > LIMITS.nameLength) return `A name has at most ${LIMITS.nameLength} characters.`;
  if (nodesById(file).has(name)) return `Another node is already called "${name}".`;
  if (isNodeId(name)) return undefined;
  return isNodeId(`${name}_`)
    ? `"${name}" has a meaning of its own in expressions. Choose another name.`
    : "Use letters, digits and _, and begin with a letter, so that expressions can refer to it.";
}

function withRenamedReferences(node: PipelineNode, renames: ReadonlyMap<string, string>): PipelineNode {
  const fields = NODE_DEFINITIONS.get(node.type)?.fields;
  let config: JsonObject | undefined = node.config;
  for (const [name, value] of Object.entries(node.config ?? {})) {
    const renamed = ownField(fields, name)?.literal ? value : renameReferences(value, renames);
    if (config && JSON.stringify(renamed) !== JSON.stringify(value)) config = withField(config, name, renamed);
  }
  return withField(node, "config", config);
}

/** Whether an emit's "Only to node" means a node of this graph. Other pipelines may have one of the same name. */
function aimsWithin({ pipeline, node, signal }: JsonObject, nodes: PipelineNode[], pipelineId: string): boolean {
  if (pipeline) return pipeline === pipelineId;
  const uses = signalUses({ nodes: nodes.filter(({ id }) => id === node) }, NODE_DEFINITIONS);
  return uses.some((use) => use.signal === signal && ["wait", "catch", "handle"].includes(use.role));
}

/** Renames nodes in their ids, their edges, every expression that reads them and every emit that is aimed at them. */
export function withRenames<Graph extends Pick<PipelineFile, "nodes" | "edges">>(
  graph: Graph,
  renames: ReadonlyMap<string, string>,
  pipelineId: string,
): Graph {
  const renamed = (id: string) => renames.get(id) ?? id;
  function reaimed(node: PipelineNode): PipelineNode {
    const { type, config = {} } = node;
    const target =
      NODE_DEFINITIONS.get(type)?.does === "emit" && typeof config.node === "string" && renames.get(config.node);
    return target && aimsWithin(config, graph.nodes, pipelineId)
      ? { ...node, config: { ...config, node: target } }
      : node;
  }
  return {
    ...graph,
    nodes: graph.nodes.map((node) => withField(withRenamedReferences(reaimed(node), renames), "id", renamed(node.id))),
    edges: graph.edges.map((edge) => withField(withField(edge, "from", renamed(edge.from)), "to", renamed(edge.to))),
  };
}

/** Gives a name of its own to each node that shares one. References stay with the first. */
export function withDistinctIds(file: PipelineFile): PipelineFile {
  const first = nodesById(file);
  const freeName = nameSource(first.keys());
  const nodes = file.nodes.map((node) => (first.get(node.id) === node ? node : { ...node, id: freeName(node.id) }));
  return { ...file, nodes };
}
