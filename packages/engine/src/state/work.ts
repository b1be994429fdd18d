import type { Actor, JsonObject, RunError } from "@signalbox/model";
import type { TimedTable, WorkRow } from "../storage/tables.ts";
import { bodyOf } from "./damage.ts";
import type { Emission, Report, Turn } from "./formats.ts";
import type { Passes } from "./passes.ts";
import { upgradeOrigin } from "./upgrade.ts";

/** An emit with more waits to reach. Its sender waits, so that what it sends next cannot overtake this one. */
export interface EmitWork {
  kind: "emit";
  emission: Omit<Emission, "payload">;
  report: Report;
  sender?: { runId: string; frame?: string; park: number };
}

/** A list of emits that has been accepted, and stands in `pages`. */
export interface ListWork {
  kind: "emit-list";
  /** The index of the next emit. */
  next: number;
  by: Actor;
  traceparent?: string;
}

export interface ScheduleWork {
  kind: "schedule";
  pipeline: string;
  node: string;
  config: JsonObject;
  /** The time for which it last started a run. */
  last?: number;
}

export interface ThrottleWork extends Passes {
  kind: "throttle";
  lastTicket?: string;
}

/** A branch in a line, as a row in `pages`. */
export interface ParkPlace {
  run: string;
  frame?: string;
  park: number;
}

/** The same, in a Throttle's line. */
export interface Place extends ParkPlace {
  limit: number;
  per: number;
}

/** The signals that a Receive Signal has gathered for one key. It is due when they are to start their run. */
export interface Gathering {
  kind: "gathering";
  pipeline: string;
  /** As they were at its last signal. */
  version: number;
  nodes: string[];
  signal: string;
  box: string;
  count: number;
  bytes: number;
  firstAt: number;
  /** How long after its last signal it is due. */
  lasts: number;
  lastSaved: string;
  /** How many pages hold copies of its signals, and the last saved signal in them. */
  copied?: { pages: number; through: string };
}

/** A walk through a pipeline's rows in `queue`: to give each run the published key, or each queue its free places. */
export interface RequeueWork {
  kind: "rekey" | "admit-all";
  pipeline: string;
  after?: string;
}

/** A row that was due at `dueAt` has been made due at `until`, which was then `lasts` away. */
export interface Pause {
  kind: "pause";
  table: TimedTable;
  id: string;
  dueAt: number;
  until: number;
  lasts: number;
}

/** Removing the rows of a damaged run. A test run has no `pipeline` to be counted in. */
export interface ClearAwayWork {
  kind: "clear-away";
  run: string;
  pipeline?: string;
  /** The last park that has been taken off the count. */
  lastPark?: number;
}

/** A run's caller was cancelled or timed out, or only waits for it no longer. */
export interface StopRun {
  kind: "cancel" | "dismiss";
  runId: string;
  by: Actor;
  isAwaited?: boolean;
  force?: boolean;
}

/** A walk through the children of a run that wants none of their work any more. */
export interface StopChildren extends Pick<StopRun, "isAwaited" | "force"> {
  kind: "stop-children";
  run: string;
  /** It was left for a later batch, and so goes even in a full one. */
  isStored?: boolean;
  /** Only once the run's timeout has passed. */
  atTimeout?: boolean;
  after?: string;
  before?: string;
}

/** Work that can be left for a later batch, as a row in `work`. This is a stored format. */
export type StoredWork =
  | EmitWork
  | ListWork
  | ScheduleWork
  | ThrottleWork
  | Gathering
  | RequeueWork
  | Pause
  | ClearAwayWork
  | StopChildren
  /** Give the free places of a pipeline, or of one of its keys, to the runs in that queue. */
  | { kind: "admit"; pipeline: string; hash?: string }
  /** Give a run's end to those that wait for it. */
  | { kind: "tell-end"; run: string; after?: string }
  /** Remove the signals of a gathering whose run has started. */
  | { kind: "empty-box"; id: string; box: string }
  /** Let the next Agent speak in a conversation. */
  | { kind: "give-way"; id: string; speaker: string }
  /** Delete what belonged to a run that retention has deleted, or to an upload that was never accepted. */
  | { kind: "purge"; run: string }
  /** End a job that is not done by now. */
  | { kind: "job-timeout"; id: string }
  /** Bring forward the times that a clock which was ahead has set. */
  | { kind: "reset-times"; table: "work" | "calls"; after?: string };

/** What one floor asks of those above it. Whatever has a `runId` is blamed on that run if it goes wrong. */
export type Work =
  | Extract<StoredWork, { kind: "admit" | "tell-end" | "give-way" | "purge" | "job-timeout" | "stop-children" }>
  /** Move a run's branches. `moves` counts those that it has made in this batch. */
  | { kind: "advance"; runId: string; moves: number }
  | StopRun
  /** A run beneath this one has been retried, or has completed with nobody waiting. */
  | { kind: "mended-beneath"; runId: string }
  /** Change a run's count of the children that may have left something. */
  | { kind: "count-work"; runId: string; change: 1 | -1 }
  /** Remove the row of a job whose park has been closed. */
  | { kind: "drop-job"; runId: string; id: string }
  /** Do a slice of the work that is stored under this id. */
  | { kind: "stored"; id: string }
  /** Emit `RunFailed` or `RunTimedOut`. */
  | { kind: "alert"; signal: string; run: string; error: RunError }
  /** Put a branch that has parked at a Throttle in its line. */
  | { kind: "line-up"; turn: Turn; place: Place }
  /** Put an Agent in line for a conversation. */
  | { kind: "await-turn"; id: string; place: ParkPlace }
  /** Take a deleted run's exchanges out of a conversation. */
  | { kind: "forget"; id: string; run: string }
  /** Start the run for a gathering that has been closed. */
  | { kind: "start-gathered"; id: string; gathering: Gathering; byTime: boolean }
  /** Delete a large value, unless something still holds it. */
  | { kind: "free"; blob: string };

export const workRow = (id: string, dueAt: number, work: StoredWork): WorkRow => ({
  id,
  dueAt,
  body: JSON.stringify(work),
});

export function workIn(row: WorkRow): StoredWork {
  const work = bodyOf<StoredWork>("work", row, "kind");
  if (work.kind === "emit") upgradeOrigin(work.emission.origin);
  return work;
}
