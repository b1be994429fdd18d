import type { PipelineFile } from "@signalbox/model";
import { createStore, type StoreApi } from "zustand/vanilla";

export interface Selection {
  nodes: ReadonlySet<string>;
  notes: ReadonlySet<string>;
  /** Execution and data wires, by their ids on the canvas. */
  wires: ReadonlySet<string>;
}
export const NOTHING_SELECTED: Selection = { nodes: new Set(), notes: new Set(), wires: new Set() };
export const selectionOf = (nodes: Iterable<string>, notes: Iterable<string> = []): Selection => ({
  ...NOTHING_SELECTED,
  nodes: new Set(nodes),
  notes: new Set(notes),
});

/** For a change that was also made elsewhere. Undo and redo hand over to it, and it calls `travel` when it is ready. */
export type Escort = (direction: "undo" | "redo", travel: () => void) => void;

interface Snapshot {
  file: PipelineFile;
  selection: Selection;
}

type Step = Snapshot & { escort?: Escort };

export interface DocumentState extends Snapshot {
  past: readonly Step[];
  future: readonly Step[];
}

export interface Change {
  file: PipelineFile;
  selection?: Selection;
  /** Changes that follow each other closely under one gesture, such as typing in one field, are one undo step. */
  gesture?: string;
  escort?: Escort;
}

export interface DocumentStore extends Pick<StoreApi<DocumentState>, "getState" | "getInitialState" | "subscribe"> {
  change(change: Change): void;
  select(selection: Selection): void;
  /** Makes all that `edits` changes one undo step. */
  together(edits: () => void): void;
  undo(): void;
  redo(): void;
}

const UNDO_STEPS = 200;
const GESTURE_PAUSE_MS = 3000;

/** Holds a file, never changed in place, with its selection and undo history. */
export function createDocumentStore(file: PipelineFile, now: () => number = Date.now): DocumentStore {
  const { getState, getInitialState, setState, subscribe } = createStore<DocumentState>(() => ({
    file,
    selection: NOTHING_SELECTED,
    past: [],
    future: [],
  }));
  let open: { gesture: string; until: number } | undefined;
  let group: { begun: boolean } | undefined;

  function travel(from: "past" | "future", to: "past" | "future") {
    const target = getState()[from].at(-1);
    if (!target) return;
    const { escort, ...snapshot } = target;
    function go() {
      const state = getState();
      open = undefined;
      const left = { file: state.file, selection: state.selection, escort };
      setState({ ...snapshot, [from]: state[from].slice(0, -1), [to]: [...state[to], left] });
    }
    if (escort) escort(from === "past" ? "undo" : "redo", go);
    else go();
  }

  return {
    getState,
    getInitialState,
    subscribe,
    change({ file, selection, gesture, escort }) {
      const before = getState();
      if (file === before.file) return;
      const continues = group ? group.begun : open !== undefined && open.gesture === gesture && now() < open.until;
      open = gesture === undefined || group ? undefined : { gesture, until: now() + GESTURE_PAUSE_MS };
      if (group) group.begun = true;
      const step = { file: before.file, selection: before.selection, escort };
      const past = continues ? before.past : [...before.past.slice(1 - UNDO_STEPS), step];
      setState({ file, selection: selection ?? before.selection, past, future: [] });
    },
    select(selection) {
      open = undefined;
      setState({ selection });
    },
    together(edits) {
      const outer = group;
      group ??= { begun: false };
      try {
        edits();
      } finally {
        group = outer;
      }
    },
    undo: () => travel("past", "future"),
    redo: () => travel("future", "past"),
  };
}
