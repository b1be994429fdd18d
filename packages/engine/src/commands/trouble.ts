/* Taking one run or row out of the way when something unforeseen stops it, so that it holds up no other. */
import { isLive } from "@signalbox/model";
import { DAMAGED_RUN, DamagedRow, INTERNAL_ERROR, RunTrouble, salvage } from "../state/damage.ts";
import type { RunBody, WaitBody } from "../state/formats.ts";
import { removeCall } from "../state/jobs.ts";
import { journalRowId, lastSeqOf } from "../state/journal.ts";
import { blankState, EditedRun, edit, type Reading, requireRun, type Transition } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { type ClearAwayWork, workRow } from "../state/work.ts";
import { beginEnding, end } from "../steps/life.ts";
import { atOnce } from "../storage/keys.ts";
import { tallyIds } from "../storage/tallies.ts";
import { dropCall } from "../waits/closing.ts";
import { readPartId } from "../waits/parks.ts";

const DAMAGED = { code: DAMAGED_RUN, message: "The run's stored state cannot be read.", node: null };
const INTERNAL = {
  code: INTERNAL_ERROR,
  message:
    "Signalbox met a fault of its own, which the server's log describes. The run is as it was before, and can be retried.",
  node: null,
};

/** Fails a run where it stood before the batch that went wrong, so that a retry goes on from there. */
const failAsItWas =
  (runId: string): Command<void> =>
  (read) => {
    const run = requireRun(read, runId);
    return (write) => {
      if (run.live && !run.state.ending) beginEnding(edit(write, run), { status: "failed", error: INTERNAL });
    };
  };

/** Finds it by doubling and halving, since a journal may be too long to load. */
function lastSeqIn(read: Reading, runId: string): number {
  const seqAfter = (seq: number) => {
    const [row] = read.table("journal").list({ prefix: `${runId}-`, after: journalRowId(runId, seq), lock: runId }, 1);
    return row && lastSeqOf(row.id);
  };
  let [least, most] = [0, Number.POSITIVE_INFINITY];
  while (least < most) {
    const guess = Number.isFinite(most) ? Math.floor((least + most) / 2) : 2 * least;
    const found = seqAfter(guess);
    if (found === undefined) most = guess;
    else least = found;
  }
  return least;
}

export const clearAwayId = (runId: string) => `clear ${runId}`;

/** Fails a run without relying on its stored state. Its journal and values stay. */
const abandon =
  ({ runId, waitId }: RunTrouble): Command<void> =>
  (read) => {
    const row = read.table("runs").get(runId, runId);
    const id = clearAwayId(runId);
    const isClearing = read.table("work").get(id, id) !== undefined;
    const seq = lastSeqIn(read, runId);
    return (write) => {
      if (waitId !== undefined) write.table("waits").remove(waitId);
      if (isClearing) return;
      write.add(clearAway({ kind: "clear-away", run: runId, pipeline: row?.testRunId ? undefined : row?.pipeline }));
      if (!row) return;
      // Its own failure emits no alert, since its version may be what is damaged; runs that wait for it still hear.
      const state = { ...blankState(), seq, watched: true, acted: true, chain: { alert: true } };
      const run = edit(write, new EditedRun(write.now, { ...row, dueAt: null }, salvage<RunBody>(row.body), state));
      run.retriable = false;
      if (isLive(row.status)) end(run, { status: "failed", error: DAMAGED });
    };
  };

/** Removes a slice of an abandoned run's waits, calls and iterations. Those that are left reach nothing meanwhile. */
export const clearAway =
  (work: ClearAwayWork): Transition =>
  (read) => {
    const own = { prefix: `${work.run}-`, lock: work.run };
    const { rows } = read.slice;
    for (const table of ["waits", "calls", "frames"] as const) read.table(table).wantRange(own, rows);
    const waits = read.table("waits").list(own, rows);
    const calls = read.table("calls").list(own, rows);
    const frames = read.table("frames").list(own, rows);
    return (write) => {
      let { lastPark, pipeline } = work;
      for (const { id, kind, body } of waits) {
        write.table("waits").remove(id);
        const [{ number }, { node }] = [readPartId(id), salvage<WaitBody>(body)];
        if (!pipeline || !node || kind === "budget" || number === lastPark) continue;
        write.count(tallyIds.parked(pipeline, node), -1);
        lastPark = number;
      }
      for (const { id } of frames) write.table("frames").remove(id);
      for (const call of calls) removeCall(write, call);
      for (const { id } of calls) dropCall({ write }, id);
      if ([waits, calls, frames].some(({ length }) => length === rows))
        write.table("work").insert(workRow(clearAwayId(work.run), atOnce(write.now), { ...work, lastPark }));
    };
  };

const dropRow =
  ({ table, rowId }: DamagedRow): Command<void> =>
  (read) => {
    const row = read.table(table).get(rowId, null);
    return (write) => {
      if (row) write.table(table).remove(rowId);
      if (row && "signal" in row) write.count(tallyIds.savedUnder(row.signal), -1);
    };
  };

/** If one run or row is to blame for an error, the commands that would take it out of the way, mildest first. */
export function remedies(error: unknown): Command<void>[] {
  if (error instanceof DamagedRow) return [dropRow(error)];
  if (!(error instanceof RunTrouble)) return [];
  return error.damaged ? [abandon(error)] : [failAsItWas(error.runId), abandon(error)];
}
