import { LANES } from "@signalbox/nodes";
import type { Batch } from "../batch/batch.ts";
import type { Command } from "../batch/loop.ts";
import { claimDueCall } from "../calls/call.ts";
import { admit } from "../runs/admission.ts";
import { schedule } from "../runs/advance.ts";
import { blaming } from "../runs/damaged-run.ts";
import { findRun } from "../runs/loaded-run.ts";
import { closeSideParks, endedWaitAbove } from "../runs/side-branches.ts";
import { timeOut } from "../signals/deliver.ts";
import { continueEmit } from "../signals/large-emit.ts";
import { findSaved, removeSaved } from "../signals/mail.ts";
import { findOpen, type OpenEntry } from "../signals/wait-rows.ts";
import { ownerOf } from "../storage/keys.ts";
import type { DueQuery } from "../storage/store.ts";
import type { TimedTable } from "../storage/tables.ts";
import { fireSchedule } from "./schedules.ts";
import { taskOf } from "./tasks.ts";

const DUE_AT_ONCE = 200;

/** A reminder that is due after its wait has ended must not go out, though both timers fire together after downtime. */
function expire(entry: OpenEntry): void {
  const ended = endedWaitAbove(entry);
  if (ended) closeSideParks(ended);
  else timeOut(entry);
}

const WHEN_DUE: Record<TimedTable, (batch: Batch, id: string) => void> = {
  runs(batch, id) {
    const run = findRun(batch, id);
    if (run?.live) schedule(run);
  },
  waits(batch, id) {
    batch.runs.want(ownerOf(id), ownerOf(id));
    const row = batch.waits.get(id, ownerOf(id));
    if (!row || row.dueAt === null || row.dueAt > batch.now) return;
    const entry = findOpen(batch, row);
    // A row without an open wait behind it would otherwise stay due for ever.
    if (!entry) batch.waits.remove(id);
    else if (entry.run.reachable || row.dueAt < (entry.run.state.deadline ?? 0))
      blaming(entry.run.id, () => expire(entry));
    else schedule(entry.run);
  },
  saved(batch, id) {
    const row = findSaved(batch, id);
    if (row) removeSaved(batch, row);
  },
  calls: claimDueCall,
  tasks(batch, id) {
    const row = batch.table("tasks").get(id, id);
    if (!row || row.dueAt > batch.now) return;
    const task = taskOf(row);
    if (task.kind === "emit") continueEmit(batch, id);
    else if (task.kind === "schedule") fireSchedule(batch, row, task);
    else {
      admit(batch, task.pipeline);
      batch.table("tasks").remove(id);
    }
  },
};

/** Takes on a slice of whatever is due, and says whether there was any. */
export const doWhatIsDue: Command<boolean> = (batch) => {
  let found = false;
  const ask = (table: TimedTable, limit: number, lane?: string) => {
    const query: DueQuery = { kind: "due", table, until: batch.now, limit: Math.min(limit, DUE_AT_ONCE), lane };
    batch.loader.ask(query, (rows) => {
      found ||= rows.length > 0;
      for (const { id } of rows) batch.later(() => WHEN_DUE[table](batch, id));
    });
  };
  for (const table of ["waits", "runs", "tasks", "saved"] as const) ask(table, DUE_AT_ONCE);
  for (const lane of LANES) if (batch.callRoom[lane] > 0) ask("calls", batch.callRoom[lane], lane);
  return () => found;
};
