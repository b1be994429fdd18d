/* Taking one run or row out of the way when something unforeseen stops it, so that it holds up no other. */
import { isLive } from "@signalbox/model";
import { DamagedRow, INTERNAL_ERROR, RunTrouble, salvage } from "../state/damage.ts";
import type { RunBody, WaitBody } from "../state/formats.ts";
import { lastSeqOf } from "../state/journal.ts";
import { blankState, EditedRun, edit, requireRun } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { beginEnding, end } from "../steps/life.ts";
import { tallyIds } from "../storage/tallies.ts";
import { dropCall } from "../waits/closing.ts";
import { readPartId } from "../waits/parks.ts";
import { countParked } from "../waits/rows.ts";

const DAMAGED = { code: "damaged-run", message: "The run's stored state cannot be read.", node: null };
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

/** Fails a run without relying on its stored state. Its journal and values stay. */
const abandon =
  (runId: string): Command<void> =>
  (read) => {
    const row = read.table("runs").get(runId, runId);
    const rowsIn = (table: "waits" | "calls" | "frames" | "journal") =>
      read.table(table).list({ prefix: `${runId}-`, lock: runId });
    const [waits, calls, frames] = [rowsIn("waits"), rowsIn("calls"), rowsIn("frames")];
    const lastRow = rowsIn("journal").at(-1);
    return (write) => {
      for (const { id } of waits) write.table("waits").remove(id);
      for (const { id } of frames) write.table("frames").remove(id);
      for (const { id } of calls) write.table("calls").remove(id);
      if (!row) return;
      // Its own failure emits no alert, since its version may be what is damaged; runs that wait for it still hear.
      const state = {
        ...blankState(),
        seq: lastRow ? lastSeqOf(lastRow.id) : 0,
        watched: true,
        acted: true,
        chain: { alert: true },
      };
      const run = edit(write, new EditedRun(write.now, { ...row, dueAt: null }, salvage<RunBody>(row.body), state));
      run.retriable = false;
      for (const { id } of calls) dropCall(run, id);
      const parked = new Map(waits.map(({ id, body }) => [readPartId(id).number, salvage<WaitBody>(body).node]));
      for (const node of parked.values()) if (node) countParked(run, node, -1);
      if (isLive(row.status)) end(run, { status: "failed", error: DAMAGED });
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
  return error.damaged ? [abandon(error.runId)] : [failAsItWas(error.runId), abandon(error.runId)];
}
