import { Graph, layout } from "@dagrejs/dagre";
import type { Declarations, Edge, PipelineFile } from "@signalbox/model";
import { groupBy } from "../ui/group-by.ts";
import { CARD, type CardShape, createShaper, pinId } from "./card-shape.ts";
import { COLUMN_GAP, GRID, ROW_GAP, snapped } from "./placement.ts";
import { hasInPin, nodesById, type Point, pinOf } from "./wiring.ts";

// Dagre's cost grows faster than the graph, and it adds a node for each column that an edge crosses.
// So it gets a large graph in bands, one below the other, and is not told of the longest edges.
const NODES_IN_BAND = 300;
const LONGEST_EDGE = 4;
const TALLEST_ROW = 240;
/** A chain longer than this wraps into bands too, or no view could show all of it. */
const LONGEST_LINE = 20;

type Shapes = ReadonlyMap<string, CardShape>;

/** Every node, each before those that it leads to, but for cycles. */
function flowOrder(file: PipelineFile, leaving: ReadonlyMap<string, Edge[]>): string[] {
  const seen = new Set<string>();
  const nodes = [...nodesById(file).values()];
  const entered = new Set(file.edges.map(({ to }) => to));
  const roots = [...nodes.filter((node) => !hasInPin(node)), ...nodes.filter(({ id }) => !entered.has(id)), ...nodes];
  return roots.flatMap(({ id: root }) => {
    const finished: string[] = [];
    const path: { id: string; edges: Edge[] }[] = [];
    const enter = (id: string) => {
      if (!seen.has(id)) path.push({ id, edges: [...(leaving.get(id) ?? [])] });
      seen.add(id);
    };
    enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const edge = top.edges.pop();
      if (edge) enter(edge.to);
      else finished.push(path.pop()?.id ?? "");
    }
    return finished.reverse();
  });
}

function layOutBand(ids: string[], edges: Edge[], shapes: Shapes): Map<string, Point> {
  const heightOf = (id: string) => shapes.get(id)?.height ?? 0;
  // Dagre lines up middles. With rows of one height that lines up the headers, where the main pins are.
  const height = Math.min(TALLEST_ROW, Math.max(...ids.map(heightOf)));
  const graph = new Graph().setGraph({ rankdir: "LR", align: "UL", ranksep: COLUMN_GAP, nodesep: ROW_GAP });
  // It keeps nodes in plain objects, where an id such as `constructor` or `7` would go astray.
  const names = new Map(ids.map((id, index) => [id, `n${index}`]));
  for (const name of names.values()) graph.setNode(name, { width: CARD.width, height });
  for (const edge of edges) {
    const [from, to] = [names.get(edge.from), names.get(edge.to)];
    if (from && to) graph.setEdge(from, to, {});
  }
  // Branches then stay in the order of their pins.
  layout(graph, { disableOptimalOrderHeuristic: true });

  const placed = [...names].map(([id, name]) => {
    const { x = 0, y = 0 } = graph.node(name);
    return { id, ...snapped({ x: x - CARD.width / 2, y: y - height / 2 }) };
  });
  const columnEnds = new Map<number, number>();
  for (const card of placed.sort((one, other) => one.y - other.y)) {
    card.y = Math.max(card.y, columnEnds.get(card.x) ?? card.y);
    columnEnds.set(card.x, card.y + Math.ceil(heightOf(card.id) / GRID + 1) * GRID);
  }
  return new Map(placed.map(({ id, x, y }) => [id, { x, y }]));
}

function bandsOf(order: string[], depth: (id: string) => number): string[][] {
  const length = 1 + Math.max(...order.map(depth));
  const columns = length <= LONGEST_LINE ? length : Math.ceil(Math.sqrt(3 * length));
  // In flow order each line is begun after the one above it.
  const lines = groupBy(order, (id) => Math.floor(depth(id) / columns));
  return [...lines.values()].flatMap((line) =>
    Array.from({ length: Math.ceil(line.length / NODES_IN_BAND) }, (_, part) =>
      line.slice(part * NODES_IN_BAND, (part + 1) * NODES_IN_BAND),
    ),
  );
}

/** Positions that run from left to right, with the main chain on top. */
export function tidyPositions(file: PipelineFile, shapes: Shapes, origin: Point = { x: 0, y: 0 }): Map<string, Point> {
  const nodes = nodesById(file);
  const pinY = (edge: Edge) =>
    shapes.get(edge.from)?.pins.find(({ id }) => id === pinId("exit", [pinOf(edge)]))?.y ?? 0;
  const edges = file.edges.filter(({ from, to }) => nodes.has(from) && nodes.has(to));
  const leaving = groupBy(edges, ({ from }) => from);
  for (const group of leaving.values()) group.sort((one, other) => pinY(one) - pinY(other));

  const order = flowOrder(file, leaving);
  const rank = new Map(order.map((id, index) => [id, index]));
  const forward = order.flatMap((id, index) => leaving.get(id)?.filter(({ to }) => (rank.get(to) ?? 0) > index) ?? []);
  const depths = new Map<string, number>();
  const depth = (id: string) => depths.get(id) ?? 0;
  for (const { from, to } of forward) depths.set(to, Math.max(depth(to), depth(from) + 1));
  const short = forward.filter(({ from, to }) => depth(to) - depth(from) <= LONGEST_EDGE);
  const shortFrom = groupBy(short, ({ from }) => from);

  const positions = new Map<string, Point>();
  let top = origin.y;
  for (const band of bandsOf(order, depth)) {
    let bottom = top;
    const edges = band.flatMap((id) => shortFrom.get(id) ?? []);
    for (const [id, { x, y }] of layOutBand(band, edges, shapes)) {
      positions.set(id, snapped({ x: origin.x + x, y: top + y }));
      bottom = Math.max(bottom, top + y + (shapes.get(id)?.height ?? 0));
    }
    top = bottom + 3 * ROW_GAP;
  }
  return positions;
}

/** Gives a position to each node that has none, below those that have one. */
export function withPositions(file: PipelineFile, declarations?: Declarations): PipelineFile {
  const loose = file.nodes.filter(({ position }) => !position);
  if (loose.length === 0) return file;
  const { shapes } = createShaper()(file, declarations);
  const ends = file.nodes.flatMap(({ id, position }) =>
    position ? [position.y + (shapes.get(id)?.height ?? 0) + ROW_GAP] : [],
  );
  const origin = { x: 0, y: ends.length > 0 ? Math.max(...ends) : 0 };
  const positions = tidyPositions({ ...file, nodes: loose }, shapes, origin);
  const nodes = file.nodes.map((node) => (node.position ? node : { ...node, position: positions.get(node.id) }));
  return { ...file, nodes };
}
