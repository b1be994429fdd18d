import type { Edge, PipelineFile, PipelineNode } from "@signalbox/model";
import { type DataWire, type ExecutionPin, isTrigger } from "@signalbox/nodes";
import { registry } from "./registry.ts";

export interface Point {
  x: number;
  y: number;
}

/** Pins for the unusual case, which a chain of nodes does not run through. */
export const SIDE_PINS: ReadonlySet<string> = new Set(["error", "undo", "timeout", "waiting", "notify"]);

export const pinOf = (edge: Edge): string => edge.pin ?? "out";
export const edgeFrom = (from: string, pin: string, to: string): Edge =>
  pin === "out" ? { from, to } : { from, pin, to };

// React Flow puts ids into selectors, so users' text in them is encoded.
export const encodeParts = (parts: readonly string[]): string =>
  parts.map((part) => part.replace(/\W/g, (character) => `%${character.charCodeAt(0)};`)).join("/");
export const edgeId = (edge: Edge): string => `edge:${encodeParts([edge.from, pinOf(edge), edge.to])}`;
export const dataWireId = (wire: DataWire): string => `data:${encodeParts([wire.to, ...wire.input])}`;

export const pinsOf = (node: PipelineNode): ExecutionPin[] => registry.get(node.type)?.pins(node.config ?? {}) ?? [];

/** The pin by which a chain goes on from this node. */
export const mainPin = (node: PipelineNode): string | undefined =>
  pinsOf(node).find(({ name }) => !SIDE_PINS.has(name))?.name;

export function hasInPin({ type }: Pick<PipelineNode, "type">): boolean {
  const definition = registry.get(type);
  return !definition || !isTrigger(definition);
}

const indexes = new WeakMap<PipelineNode[], ReadonlyMap<string, PipelineNode>>();

/** Of two nodes with one id, which only a file written by hand has, this holds the first. */
export function nodesById({ nodes }: Pick<PipelineFile, "nodes">): ReadonlyMap<string, PipelineNode> {
  const known = indexes.get(nodes);
  if (known) return known;
  const index = new Map<string, PipelineNode>();
  for (const node of nodes) if (!index.has(node.id)) index.set(node.id, node);
  indexes.set(nodes, index);
  return index;
}
