import {
  type BodyRow,
  type Frame,
  type MemoryStore,
  type Park,
  type RunRow,
  type RunState,
  sortable,
} from "@signalbox/engine";

export interface FoundPark {
  /** The ids of its waits, its call and its iterations begin with this. */
  id: string;
  number: number;
  park: Park;
  frame: Frame;
}

/** A live run's state, and its frames by id: "" for the root. */
export function framesOf(store: MemoryStore, run: RunRow): { state: RunState; frames: Map<string, Frame> } {
  const state: RunState = JSON.parse(run.state as string);
  const frames = new Map([["", state.root]]);
  if (Object.values(state.root.parks).some(({ kind }) => kind === "loop")) {
    for (const { id, body } of store.rows("frames").values() as Iterable<BodyRow>) {
      if (id.startsWith(run.id)) frames.set(id, JSON.parse(body));
    }
  }
  return { state, frames };
}

/** Oldest first. */
export const parksIn = (runId: string, frames: Iterable<Frame>): FoundPark[] =>
  [...frames]
    .flatMap((frame) =>
      Object.entries(frame.parks).map(([number, park]) => ({
        id: `${runId}-${sortable(Number(number))}`,
        number: Number(number),
        park,
        frame,
      })),
    )
    .sort((a, b) => a.number - b.number);

export const parksOf = ({ store }: { store: MemoryStore }, run: RunRow): FoundPark[] =>
  parksIn(run.id, framesOf(store, run).frames.values());

/** The id of the park that a wait belongs to. */
export const parkOfWait = (waitId: string): string => waitId.slice(0, waitId.lastIndexOf("-"));
