import type { Actor, JsonObject, RunError } from "@signalbox/model";
import type { WorkRow } from "../storage/tables.ts";
import { bodyOf } from "./damage.ts";
import type { Emission, Report } from "./formats.ts";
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

/** Work that can be left for a later batch, as a row in `work`. This is a stored format. */
export type StoredWork =
  | EmitWork
  | ListWork
  | ScheduleWork
  /** Give a pipeline's free places to the runs in its queue. */
  | { kind: "admit"; pipeline: string }
  /** Give a run's end to those that wait for it. */
  | { kind: "tell-end"; run: string; after?: string }
  /** Delete what belonged to a run that retention has deleted. */
  | { kind: "purge"; run: string }
  /** Bring forward the times that a clock which was ahead has set. */
  | { kind: "reset-times"; table: "work" | "calls"; after?: string };

/** What one floor asks of those above it. Whatever has a `runId` is blamed on that run if it goes wrong. */
export type Work =
  | Extract<StoredWork, { kind: "admit" | "tell-end" | "purge" }>
  /** Move a run's branches. `moves` counts those that it has made in this batch. */
  | { kind: "advance"; runId: string; moves: number }
  /** Its caller was cancelled or timed out, or only waits for it no longer. */
  | { kind: "cancel" | "dismiss"; runId: string; by: Actor }
  /** Do a slice of the work that is stored under this id. */
  | { kind: "stored"; id: string }
  /** Emit `RunFailed` or `RunTimedOut`. */
  | { kind: "alert"; signal: string; run: string; error: RunError }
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
