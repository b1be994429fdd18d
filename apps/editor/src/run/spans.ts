import type { JournalEntry, PipelineFile } from "@signalbox/model";

export type SpanState = "completed" | "running" | "waiting" | "failed" | "timed-out" | "closed" | "moment";

/** A row of the timeline: one execution of a node with all that it journalled, or a moment in the run's life. */
export interface Span {
  /** The `seq` of its first entry. */
  id: number;
  node: string | null;
  iteration: readonly number[];
  state: SpanState;
  from: number;
  /** Undefined while it lasts. */
  to: number | undefined;
  entries: [JournalEntry, ...JournalEntry[]];
}

const NO_ITERATION: readonly number[] = [];

function endState(span: Span, { kind, pin }: JournalEntry): SpanState {
  if (kind === "closed") return "closed";
  if (pin === "error") return "failed";
  return pin === "timeout" || span.entries.some((entry) => entry.kind === "timeout") ? "timed-out" : "completed";
}

/** Gathers a journal's entries into spans, in the order in which they began. */
export function spansOf(entries: readonly JournalEntry[], file: PipelineFile): Span[] {
  const spans: Span[] = [];
  const parked = new Map<number, Span>();
  for (const entry of entries) {
    const { kind, node, park } = entry;
    const at = Date.parse(entry.at);
    let span = park === undefined ? undefined : parked.get(park);
    if (span) span.entries.push(entry);
    else {
      const from = entry.startedAt ? Date.parse(entry.startedAt) : at;
      span = {
        id: entry.seq,
        node,
        iteration: entry.iteration ?? NO_ITERATION,
        state: "moment",
        from,
        to: at,
        entries: [entry],
      };
      spans.push(span);
    }
    if (kind === "wait" || kind === "call") {
      Object.assign(span, { state: kind === "wait" ? "waiting" : "running", to: undefined });
      if (park !== undefined) parked.set(park, span);
    } else if (kind === "step" || kind === "closed") {
      Object.assign(span, { state: endState(span, entry), to: at });
      if (park !== undefined) parked.delete(park);
    } else if (kind === "ended") {
      // They stay in `parked`, because a retry opens them again.
      for (const open of parked.values()) if (open.to === undefined) Object.assign(open, { state: "closed", to: at });
    }
  }
  return withLoopsFirst(spans, file);
}

/** A For Each is journalled when it ends, but belongs above its iterations. */
function withLoopsFirst(spans: Span[], file: PipelineFile): Span[] {
  const loopOf = new Map(file.edges.filter(({ pin }) => pin === "each").map(({ from, to }) => [to, from]));
  if (loopOf.size === 0) return spans;
  const loops = new Set(loopOf.values());
  const firstPlaces = new Map<string, number>();
  const placed = spans.map((span, index) => {
    const { node, iteration } = span;
    let place = index;
    if (node !== null && loops.has(node)) {
      const execution = `${node} ${iteration}`;
      place = Math.min(index, (firstPlaces.get(execution) ?? Number.POSITIVE_INFINITY) - 2 ** -(iteration.length + 1));
      firstPlaces.delete(execution);
    }
    const around = node !== null && iteration.length > 0 && loopOf.get(node);
    const outer = around && `${around} ${iteration.slice(0, -1)}`;
    if (outer && !firstPlaces.has(outer)) firstPlaces.set(outer, Math.ceil(place));
    return { span, place };
  });
  return placed.sort((a, b) => a.place - b.place).map(({ span }) => span);
}

export const lastEntry = ({ entries }: Span): JournalEntry => entries.at(-1) ?? entries[0];
