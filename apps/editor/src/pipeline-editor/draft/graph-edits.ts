import type { Edge, PipelineFile, PipelineNode } from "@signalbox/model";
import { dataWires, withField } from "@signalbox/nodes";
import { COLUMN } from "../../graph/placement.ts";
import { registry } from "../../graph/registry.ts";
import {
  dataWireId,
  edgeFrom,
  edgeId,
  hasInPin,
  mainPin,
  nodesById,
  type Point,
  pinOf,
  SIDE_PINS,
} from "../../graph/wiring.ts";
import { groupBy } from "../../ui/group-by.ts";
import { withConfig } from "./config-edits.ts";

const distinct = (edges: Edge[]): Edge[] => [...new Map(edges.map((edge) => [edgeId(edge), edge])).values()];

export function withEdge(file: PipelineFile, edge: Edge): PipelineFile {
  const id = edgeId(edge);
  return file.edges.some((other) => edgeId(other) === id) ? file : { ...file, edges: [...file.edges, edge] };
}

export const canSplice = (node: PipelineNode): boolean => hasInPin(node) && mainPin(node) !== undefined;

/** Leads an edge through a node. It keeps its place in the list, which is the order of parallel branches. */
export function withSplice(file: PipelineFile, wire: string, nodeId: string): PipelineFile {
  const node = nodesById(file).get(nodeId);
  const pin = node && hasInPin(node) ? mainPin(node) : undefined;
  if (pin === undefined) return file;
  const edges = file.edges.flatMap((edge) =>
    edgeId(edge) === wire ? [{ ...edge, to: nodeId }, edgeFrom(nodeId, pin, edge.to)] : [edge],
  );
  const spliced = file.edges.find((edge) => edgeId(edge) === wire);
  return { ...file, nodes: spliced ? withRoom(file, spliced, nodeId) : file.nodes, edges: distinct(edges) };
}

/** Puts a spliced node in line after the edge's start, and moves what lies beyond to the right as far as it needs. */
function withRoom(file: PipelineFile, edge: Edge, nodeId: string): PipelineNode[] {
  const [from, middle, to] = [edge.from, nodeId, edge.to].map((id) => nodesById(file).get(id)?.position);
  if (!from || !middle || !to || to.x <= from.x) return file.nodes;
  const x = Math.max(from.x + COLUMN, Math.min(middle.x, to.x - COLUMN));
  const shift = Math.max(0, x + COLUMN - to.x);
  const positions = new Map<string, Point>();
  for (const { id, position } of file.nodes) {
    if (position && position.x >= to.x) positions.set(id, { x: position.x + shift, y: position.y });
  }
  return moved(file.nodes, positions.set(nodeId, { x, y: to.y }));
}

/** Removes execution wires, and empties the fields that data wires stand for. */
export function withoutWires(file: PipelineFile, wires: ReadonlySet<string>): PipelineFile {
  if (wires.size === 0) return file;
  const edges = file.edges.filter((edge) => !wires.has(edgeId(edge)));
  // From the last, because removing an item of a list moves those after it.
  return dataWires(file, registry)
    .filter((wire) => wires.has(dataWireId(wire)))
    .reduceRight(
      (edited, wire) => withConfig(edited, wire.to, wire.input, undefined),
      edges.length === file.edges.length ? file : { ...file, edges },
    );
}

/** Where a chain goes on after a node. A node that chooses between ways has no one answer. */
function onwardEdges(leaving: Edge[] = []): Edge[] {
  const ways = groupBy(
    leaving.filter((edge) => !SIDE_PINS.has(pinOf(edge))),
    pinOf,
  );
  return ways.get("out") ?? (ways.size === 1 ? [...ways.values()].flat() : []);
}

/** Removes nodes and heals the chains that ran through them. */
export function withoutNodes(file: PipelineFile, ids: ReadonlySet<string>): PipelineFile {
  if (ids.size === 0) return file;
  const leaving = groupBy(file.edges, (edge) => edge.from);
  const healed = (edge: Edge): Edge[] => {
    const reached = new Set([edge.to]);
    for (const id of reached) if (ids.has(id)) for (const next of onwardEdges(leaving.get(id))) reached.add(next.to);
    return [...reached].filter((id) => !ids.has(id) && id !== edge.from).map((to) => ({ ...edge, to }));
  };
  const edges = file.edges.flatMap((edge) => (ids.has(edge.from) ? [] : ids.has(edge.to) ? healed(edge) : [edge]));
  return { ...file, nodes: file.nodes.filter((node) => !ids.has(node.id)), edges: distinct(edges) };
}

export function withoutNotes(file: PipelineFile, ids: ReadonlySet<string>): PipelineFile {
  if (ids.size === 0) return file;
  const notes = file.notes?.filter((note) => !ids.has(note.id));
  return withField(file, "notes", notes?.length ? notes : undefined);
}

/** Moves nodes or notes. Gives the same list if none has moved. */
export function moved<Item extends { id: string; position?: Point }>(
  items: Item[],
  positions: ReadonlyMap<string, Point>,
): Item[] {
  const placed = items.map((item) => {
    const to = positions.get(item.id);
    const position = to && { x: Math.round(to.x), y: Math.round(to.y) };
    return !position || (position.x === item.position?.x && position.y === item.position.y)
      ? item
      : { ...item, position };
  });
  return placed.some((item, index) => item !== items[index]) ? placed : items;
}
