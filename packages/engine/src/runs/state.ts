import type { Actor, JsonObject, RunError } from "@signalbox/model";
import type { Packed } from "../batch/values.ts";

/* What a run's row holds. This is a stored format: fields may be added, but not changed. */

/** What the API shows of a run. */
export interface RunBody {
  key?: string;
  waitKey?: string;
  metadata?: JsonObject;
  /** `{output}` */
  output?: Packed;
  error?: RunError;
  /** What a Respond node said. */
  response?: Packed;
  /** Of a test run and the runs that it calls: the test run's id, which keeps their signals apart from all others. */
  realm?: string;
  /** The mark of its idempotency key. */
  startMark?: string;
  /** Runs that it waited for at a node at which it failed, and that a retry starts anew. */
  superseded?: string[];
}

/** What a run hands on to those that it starts. */
export interface Lineage {
  /** Runs started one by the other with no park between. */
  hops?: number;
  /** The first of those runs. It means nothing without `hops`. */
  root?: string;
  /** Call Pipelines around it. */
  depth?: number;
  /** Senders above it that wait for completion. */
  senders?: number;
  /** It follows from a `RunFailed`, so its own failure emits none. */
  alert?: boolean;
  traceparent?: string;
}

export interface RunState {
  /** The seq of the last journal entry. */
  seq: number;
  /** The number of the last park. */
  lastPark: number;
  /** Steps since it last parked. */
  steps: number;
  /** Outside calls and large emits under way. */
  pending: number;
  /** The firings of its large emits that are under way. */
  emitting?: string[];
  root: Frame;
  /** The branches that can move, in their turn. The first is the one moving. */
  ready: Branch[];
  lineage: Lineage;
  vars?: Packed;
  /** From the pipeline's settings, as times. */
  deadline?: number;
  budget?: number;
  /** The id of the wait at which its budget has paused it. */
  pausedAt?: string;
  session?: {
    /** The signal that started it, while that may still be in the session's box. */
    starter?: string;
    /** That signal itself, if the run failed before taking it. A retry puts it back. */
    untaken?: Packed;
  };
  handlers?: Record<string, Handler>;
  /** A signal was saved for this run. */
  hasMail?: boolean;
  /** The id of the last signal that was saved for it, or for the session before it. */
  lastMail?: string;
  /** Another run waits for its end. */
  watched?: boolean;
  /**
   * A Finish that waits for the handlers: the branch to take up again or, where that cannot be, its `{output}`.
   * Signals of a session's trigger that were saved after `lastMail` are for the next session.
   */
  finishing?: ({ branch: Branch } | { output: Packed }) & { lastMail?: string };
  /** Of a failed run: its `waits` and `calls` rows, for a retry to put back. */
  suspended?: Packed;
}

/** The run itself, or one iteration of a For Each: branches that see the same outputs, and meet at the same Joins. */
export interface Frame {
  /** The latest outputs of the nodes that some expression reads. */
  outputs: Record<string, Packed>;
  parks: Record<number, Park>;
  /** Its entries in `ready`. */
  busy: number;
  /** Of an iteration. `path` has its index in each For Each around it. */
  loop?: { frame?: string; park: number; node: string; path: number[] };
}

/** What a branch belongs to: the waits (by park number) whose side branch it is, and the signal whose handler it is. */
export type Under = (number | string)[];

/** Where something stands in a run. A `frame` that is left out is the root. */
export interface Place {
  frame?: string;
  under?: Under;
}

export type Branch = Place &
  (
    | { at: "node"; node: string /** Of a trigger. */; outputs?: Packed }
    /** The park has what it waited for. */
    | { at: "park"; park: number }
    /** The For Each can begin another iteration. */
    | { at: "loop"; park: number }
    /** Nothing else in the frame can move: release a Join, or end the iteration. */
    | { at: "rest" }
  );

interface ParkAtNode {
  node: string;
  under?: Under;
  since: number;
  input: Packed;
  /** It has what it waited for. */
  settled?: boolean;
}

export interface WaitPark extends ParkAtNode {
  kind: "wait";
  /** Its subscriptions, and how many more of them must come. */
  size: number;
  needs: number;
  deadline: number | null;
  arrivals: Tray;
  timedOut?: boolean;
  /** It was not satisfied at once, so it has rows in `waits`. */
  opened?: boolean;
  /** It waits for signals, and so counts in the overview's figures. */
  forSignals?: boolean;
  catching?: boolean;
  /** Handlers that must finish before it goes on. */
  held?: number;
  url?: string;
  children?: string[];
  /** The awaited runs, if executing its node again would start them anew. */
  restarted?: string[];
  memo?: Packed;
}

export interface CallPark extends ParkAtNode {
  kind: "call";
  outputs?: Packed;
  error?: { code: string; message: string };
  logs?: string[];
}

interface EmitPark extends ParkAtNode {
  kind: "emit";
  /** Emit's result. */
  emitted?: Packed;
}

export interface LoopPark extends ParkAtNode {
  kind: "loop";
  size: number;
  concurrency: number;
  begun: number;
  ended: number;
  /** A `loop` branch is in `ready`. */
  due?: boolean;
  results: Tray;
  /** What the nodes of its body that had run before it gave then. */
  before?: Record<string, Packed>;
  /** Its `result` could not be evaluated. */
  error?: { code: string; message: string };
}

interface JoinPark extends ParkAtNode {
  kind: "join";
}

export type Park = WaitPark | CallPark | EmitPark | LoopPark | JoinPark;

/** Values gathered by index. The newest few stand here and the rest in sealed rows, so adding one costs the same always. */
export interface Tray {
  items: [index: number, value: Packed][];
  sealed: number;
  /** Of all the values, as JSON. */
  size: number;
}

/** An On Signal node's progress. Its signals stay in their box until it has finished with each. */
export interface Handler {
  /** Its box may hold a signal. */
  hasWork?: boolean;
  /** The id of the saved signal that it is handling. */
  current?: string;
  /** The waits that a signal has won, and that go on once it is handled. */
  watchers?: { saved: string; frame?: string; park: number /** The handler that it is in. */; within?: string }[];
}

/** The body of a row in `waits`. */
export interface WaitBody {
  node: string;
  frame?: string;
  at: number;
  signal?: string;
  key?: string;
  run?: string;
  /** It is one of several that a wait needs all of. */
  shared?: boolean;
}

/** One signal on its way to a run. */
export interface Message {
  signal: string;
  /** The emit's id. */
  id: string;
  key: string | null;
  by: Actor;
}
