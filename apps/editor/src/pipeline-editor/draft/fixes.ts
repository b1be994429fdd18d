import type { Edge, JsonObject, PipelineFile, Problem } from "@signalbox/model";
import { manualStartIn, type NodeDefinition } from "@signalbox/nodes";
import { COLUMN, freeSpot, spotAfter } from "../../graph/placement.ts";
import { registry } from "../../graph/registry.ts";
import { edgeFrom, edgeId, hasInPin, nodesById, pinOf, pinsOf } from "../../graph/wiring.ts";
import type { Commands } from "./commands.ts";
import { topLeftOf } from "./fragment.ts";

const FAIL = [...registry.values()].find(({ does }) => does === "fail") as NodeDefinition;

interface Fix {
  label: string;
  apply(commands: Commands): void;
}

function timeoutFixes(file: PipelineFile, id: string): Fix[] {
  const signal = nodesById(file).get(id)?.config?.signal;
  const config: JsonObject = {
    message: typeof signal === "string" && signal !== "" ? `${signal} did not come in time` : "Nothing came in time",
  };
  return [
    {
      label: "Add a timeout branch",
      apply: (commands) =>
        commands.together(() => {
          const added = commands.addNode({ ...FAIL, initial: { id: "late", config } }, spotAfter(file, id));
          commands.connect(edgeFrom(id, "timeout", added));
        }),
    },
    { label: "Continue anyway", apply: (commands) => commands.setConfig(id, ["continueOnTimeout"], true) },
  ];
}

function triggerFix(file: PipelineFile): Fix {
  const entered = new Set(file.edges.map(({ to }) => to));
  const first = file.nodes.find((node) => hasInPin(node) && !entered.has(node.id));
  const { x, y } = first?.position ?? (file.nodes.length > 0 ? topLeftOf(file) : { x: COLUMN, y: 0 });
  return {
    label: "Add a Manual Start",
    apply: (commands) =>
      commands.together(() => {
        const added = commands.addNode(manualStartIn(registry), freeSpot(file, { x: x - COLUMN, y }));
        if (first) commands.connect({ from: added, to: first.id });
      }),
  };
}

/** Removes the edges at a node, or anywhere, that lead from or to nothing. */
function looseWireFixes(file: PipelineFile, id: string | null): Fix[] {
  const nodes = nodesById(file);
  const isLoose = (edge: Edge) => {
    const [from, to] = [nodes.get(edge.from), nodes.get(edge.to)];
    return !from || !to || !hasInPin(to) || !pinsOf(from).some(({ name }) => name === pinOf(edge));
  };
  const loose = file.edges.filter((edge) => (id === null || edge.from === id || edge.to === id) && isLoose(edge));
  if (loose.length === 0) return [];
  const label = loose.length === 1 ? "Remove the wire" : "Remove the wires";
  return [{ label, apply: (commands) => commands.removeWires(loose.map(edgeId)) }];
}

/** What one click can do about a problem. One that needs the author's own input has no fix. */
export function fixesFor({ code, node, fixes }: Problem, file: PipelineFile): Fix[] {
  if (fixes) {
    return fixes.map(({ label, edits }) => ({
      label,
      apply: (commands) =>
        commands.together(() => {
          for (const edit of edits) commands.setConfig(edit.node, edit.path, edit.value);
        }),
    }));
  }
  if (code === "no-trigger") return [triggerFix(file)];
  if (code === "unknown-node" || code === "unknown-pin") return looseWireFixes(file, node);
  if (code === "duplicate-id")
    return [{ label: "Give each its own name", apply: (commands) => commands.makeIdsDistinct() }];
  if (node === null) return [];
  if (code === "timeout-unhandled") return timeoutFixes(file, node);
  if (code === "unknown-node-type")
    return [{ label: "Remove the node", apply: (commands) => commands.removeNodes([node]) }];
  return [];
}
