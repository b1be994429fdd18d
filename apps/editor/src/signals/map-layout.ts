import { Graph, layout } from "@dagrejs/dagre";
import type { Reply } from "@signalbox/client";
import type { Point } from "../graph/wiring.ts";

export type MappedSignal = Reply<"GET /api/signal-map">["signals"][number];

export const BOX = { width: 196, height: 56 };
const LABEL = { width: 72, height: 20 };
const MARGIN = 24;

export type Box = { id: string } & ({ signal: MappedSignal } | { pipeline: string; name: string });

/** All that one pipeline does with one signal, in one direction. */
export interface Line {
  id: string;
  from: string;
  to: string;
  verbs: string[];
  /** How many of the pipeline's branches are parked at nodes that wait for the signal. */
  parked: number;
}

const VERBS = {
  emit: "emits",
  start: "starts",
  session: "starts",
  handle: "reaches",
  wait: "wakes",
  catch: "wakes",
};

export const firingsOf = ({ fired }: MappedSignal) => Object.values(fired).reduce((sum, count) => sum + count, 0);

/** The signal, and all others that its pipelines emit or listen for. */
export function around(name: string, signals: MappedSignal[]): MappedSignal[] {
  const pipelines = new Set(signals.find((signal) => signal.name === name)?.uses.map(({ pipeline }) => pipeline));
  return signals
    .map((signal) => ({ ...signal, uses: signal.uses.filter(({ pipeline }) => pipelines.has(pipeline)) }))
    .filter((signal) => signal.name === name || signal.uses.length > 0);
}

// Dagre keeps nodes in plain objects, so no id is a user's bare text.
export function boxesAndLines(signals: MappedSignal[]): { boxes: Box[]; lines: Line[] } {
  const boxes = new Map<string, Box>();
  const lines = new Map<string, Line>();
  for (const signal of signals) {
    if (signal.uses.length === 0 && firingsOf(signal) === 0) continue;
    const signalId = `signal ${signal.name}`;
    boxes.set(signalId, { id: signalId, signal });
    for (const { pipeline, pipelineName, role, parked } of signal.uses) {
      const pipelineId = `pipeline ${pipeline}`;
      boxes.set(pipelineId, { id: pipelineId, pipeline, name: pipelineName || pipeline });
      const [from, to] = role === "emit" ? [pipelineId, signalId] : [signalId, pipelineId];
      const id = JSON.stringify([from, to]);
      const line = lines.get(id) ?? { id, from, to, verbs: [], parked: 0 };
      if (!line.verbs.includes(VERBS[role])) line.verbs.push(VERBS[role]);
      if (role !== "emit") line.parked += parked;
      lines.set(id, line);
    }
  }
  return { boxes: [...boxes.values()], lines: [...lines.values()] };
}

/** What is wrong with a signal's wiring, if anything. */
export const gapOf = ({ unheard, unsent }: MappedSignal): string | undefined =>
  unheard ? "Nobody listens" : unsent ? "No pipeline emits it" : undefined;

interface MapLayout {
  width: number;
  height: number;
  /** The middle of each box, and of each line's label. */
  centres: Map<string, Point>;
  paths: Map<string, Point[]>;
}

export function layOut(boxes: string[], lines: Pick<Line, "id" | "from" | "to">[]): MapLayout {
  const graph = new Graph().setGraph({
    rankdir: "LR",
    ranksep: 40,
    nodesep: 20,
    edgesep: 12,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  for (const id of boxes) graph.setNode(id, { ...BOX });
  for (const { from, to } of lines) graph.setEdge(from, to, { ...LABEL, labelpos: "c" });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const centres = new Map<string, Point>([
    ...boxes.map((id) => [id, graph.node(id)] as const),
    ...lines.map(({ id, from, to }) => [id, graph.edge(from, to)] as const),
  ]);
  return { width, height, centres, paths: new Map(lines.map(({ id, from, to }) => [id, graph.edge(from, to).points])) };
}
