import type { EmitResult } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import { Values } from "../batch/values.ts";
import { schedule } from "../runs/advance.ts";
import { findRun } from "../runs/loaded-run.ts";
import { readyPark } from "../runs/parks.ts";
import type { FiringRow } from "../storage/tables.ts";
import { findTask, putTask } from "../timers/tasks.ts";
import { planSlice } from "./broadcast.ts";
import type { Emission } from "./emit.ts";
import { type FiringBody, type Report, recordFiring, resultOf } from "./firings.ts";

/** An emit with more waits to reach. Its sender waits, so that what it sends next cannot overtake this one. */
export interface EmitTask {
  kind: "emit";
  emission: Omit<Emission, "payload">;
  report: Report;
  sender?: { runId: string; frame?: string; park: number };
}

/** Takes a large emit one slice further. It gives the result once the emit is done, whoever finished it. */
export function continueEmit(batch: Batch, firingId: string): EmitResult | undefined {
  batch.table("firings").want(firingId, firingId);
  const task = findTask(batch, firingId) as EmitTask | undefined;
  const row = batch.table("firings").get(firingId, firingId) as FiringRow;
  const firing: FiringBody = JSON.parse(row.body);
  const { id = firingId, reached, started } = firing;
  if (!task?.report.rest) return { id, outcome: row.outcome, reached, started };
  // Its sender and the timer both push it on, and one slice is enough for a batch.
  if (batch.continuedEmits.has(firingId)) return undefined;

  const { report, sender } = task;
  const emission = { ...task.emission, payload: new Values(batch, firingId).unpack(firing.payload).payload ?? null };
  const run = sender && findRun(batch, sender.runId);
  const park = sender && run?.findFrame(sender.frame)?.parks[sender.park];
  planSlice(batch, emission, task.report.rest)(report);
  batch.continuedEmits.add(firingId);
  recordFiring(batch, emission, report, { at: row.at, payload: firing.payload });
  if (report.rest) {
    putTask(batch, firingId, batch.now, task);
    return undefined;
  }
  batch.table("tasks").remove(firingId);
  const result = resultOf(id, report);
  if (run?.state.emitting) {
    run.state.emitting = run.state.emitting.filter((other) => other !== firingId);
    run.touch();
  }
  if (sender && run && park?.kind === "emit") {
    park.emitted = run.values.pack(result);
    park.settled = true;
    run.state.pending--;
    readyPark({ run, frame: sender.frame, number: sender.park, park });
    schedule(run);
  }
  return result;
}
