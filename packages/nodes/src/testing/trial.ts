// Drives one node as the engine does, for the tests beside the nodes.
import type { Declarations, EndStatus, JsonObject, PipelineFile, PipelineNode } from "@signalbox/model";
import {
  type Arrival,
  checkedConfig,
  checkPipeline,
  compileConfig,
  isTrigger,
  NODE_DEFINITIONS,
  type NodeDefinition,
  type Resumption,
} from "../index.ts";

export const NOW = Date.UTC(2030, 0, 1);
export const DAY = { value: 1, unit: "days" };
export const TOMORROW = NOW + 86_400_000;

export const DECLARED: Declarations = {
  signals: new Map([
    ["Paid", { params: [{ name: "amount", type: "number" }] }],
    [
      "Placed",
      {
        params: [
          { name: "order", type: "Order" },
          { name: "amount", type: "string" },
        ],
      },
    ],
  ]),
  models: new Map([
    [
      "Order",
      {
        schema: {
          type: "object",
          properties: { id: { type: "string" }, total: { type: "number" } },
          required: ["id", "total"],
        },
      },
    ],
  ]),
};

export function definitionOf(type: string): NodeDefinition {
  const definition = NODE_DEFINITIONS.get(type);
  if (!definition) throw new Error(`There is no node type "${type}".`);
  return definition;
}

export const scopeOf = (data: JsonObject) => ({ read: (name: string) => data[name], now: NOW, random: () => 0 });

export function trial(type: string, written: JsonObject, data: JsonObject = {}) {
  const definition = definitionOf(type);
  const config = checkedConfig(definition, compileConfig(definition, written, new Set()).evaluate(scopeOf(data)));
  const resume = (resumption: Resumption) => definition.resume?.(config, resumption, { now: NOW });
  return {
    config,
    run: () => definition.run?.(config, { now: NOW }),
    resume,
    wake: (...arrivals: (Arrival | undefined)[]) => resume({ from: "park", timedOut: false, arrivals }),
    timeOut: (...arrivals: (Arrival | undefined)[]) => resume({ from: "park", timedOut: true, arrivals }),
  };
}

export const came = (signal: string, payload: JsonObject): Arrival => ({ signal, id: `${signal}-1`, payload });

export const ended = (pipeline: string, status: EndStatus, message?: string): Arrival => ({
  run: `${pipeline}-1`,
  pipeline,
  status,
  output: status === "completed" ? 42 : null,
  error: message === undefined ? null : { code: "failed", message, node: "boom" },
});

/** What an action throws. */
export function faultOf(action: () => unknown): unknown {
  try {
    action();
  } catch (fault) {
    return fault;
  }
  throw new Error("Nothing was thrown.");
}

/** A file of these nodes. An edge is written "from to" or "from pin to". */
export function fileOf(nodes: PipelineNode[], ...edges: string[]): PipelineFile {
  const toEdge = (words: string[]) => ({
    from: words[0] ?? "",
    ...(words.length > 2 && { pin: words[1] }),
    to: words.at(-1) ?? "",
  });
  return { format: 1, name: "Test", nodes, edges: edges.map((edge) => toEdge(edge.split(" "))) };
}

/** What publishing says of one node, as "field: message". */
export function objections(type: string, config: JsonObject): string[] {
  const start = isTrigger(definitionOf(type))
    ? { id: "start", type: "receive-signal", config: { signal: "Go" } }
    : { id: "start", type: "manual" };
  return checkPipeline(fileOf([start, { id: "node", type, config }]), DECLARED, NODE_DEFINITIONS).map(
    ({ field, message }) => `${field}: ${message}`,
  );
}

/** A node's output pins, by their paths. */
export const outputsOf = (type: string, written: JsonObject) =>
  Object.fromEntries(
    definitionOf(type)
      .outputs(written, DECLARED)
      .map(({ path, type }) => [path.join("."), type]),
  );
