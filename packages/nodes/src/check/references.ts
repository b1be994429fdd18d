import { isJsonObject, RESERVED_NODE_IDS } from "@signalbox/model";
import { labelAt } from "../config/shape.ts";
import { closestName, suggestion } from "../parts/spelling.ts";
import type { Path } from "../parts/written.ts";
import type { Graph } from "./graph.ts";
import type { NodeFacts } from "./node-facts.ts";

const RUN_FIELDS = ["id", "pipeline", "key", "metadata"];
const TIMEOUT_OUTPUTS = ["timedOut", "winner"];

function rootFault(graph: Graph, reader: NodeFacts, root: string): string | undefined {
  if (root === "vars" || root === "run" || graph.has(root)) return undefined;
  if (root === "secrets") {
    if (reader.definition?.readsSecrets) return undefined;
    const allowed = [...graph.registry.values()].filter((definition) => definition.readsSecrets);
    return `secrets, which would then show in the run's history. Read them only in ${allowed.map(({ title }) => title).join(", ")}.`;
  }
  const meant = graph.guess(root) ?? closestName(root, RESERVED_NODE_IDS);
  return `"${root}", but no node has that name. ${meant ? `Did you mean "${meant}"?` : `Start with a node's name, or for a variable write vars.${root}.`}`;
}

/** A node's outputs are a closed set, so another name is a slip. What lies inside them is data, and may be anything. */
function outputFault(graph: Graph, [root, output]: Path): string | undefined {
  if (output === undefined) return undefined;
  const properties = graph.typeOf(String(root))?.properties;
  const names = root === "run" ? RUN_FIELDS : isJsonObject(properties) ? Object.keys(properties) : undefined;
  if (!names || names.includes(String(output))) return undefined;
  return `"${output}", which "${root}" does not have. ${suggestion(String(output), names, root === "run" ? "fields" : "outputs")}`;
}

/** Checks every name that an expression reads. Gives the nodes whose timeout some expression reads, or meant to. */
export function checkReferences(graph: Graph): Set<string> {
  const timeoutRead = new Set<string>();
  for (const reader of graph.nodes) {
    for (const { references, error, text, field, path } of reader.templates.values()) {
      if (error) {
        for (const [, id = ""] of text.matchAll(/(?<![\w$])([\w$]+)\??\.(?:timedOut|winner)/g)) timeoutRead.add(id);
        continue;
      }
      const faults = new Set<string>();
      for (const reference of references) {
        const [root, output] = [String(reference[0]), reference[1]];
        const fault = rootFault(graph, reader, root) ?? outputFault(graph, reference);
        if (fault) faults.add(fault);
        const readsTimeout =
          output === undefined ||
          (fault ? closestName(String(output), TIMEOUT_OUTPUTS) : TIMEOUT_OUTPUTS.includes(String(output)));
        if (readsTimeout) timeoutRead.add(fault && !graph.has(root) ? (graph.guess(root) ?? root) : root);
      }
      for (const fault of faults) {
        graph.report(
          "unknown-reference",
          reader.node.id,
          `${labelAt(reader.definition?.fields ?? {}, path)} reads ${fault}`,
          field,
        );
      }
    }
  }
  return timeoutRead;
}
