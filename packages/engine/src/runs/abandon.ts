import { isLive } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import type { Command } from "../batch/loop.ts";
import { tallyIds } from "../storage/tallies.ts";
import { dropCall } from "./closing.ts";
import { type DamagedRow, salvage } from "./damaged-run.ts";
import { end } from "./ending.ts";
import { lastSeqOf } from "./journal.ts";
import { blankState, LoadedRun } from "./loaded-run.ts";
import { readPartId } from "./parks.ts";
import type { RunBody, WaitBody } from "./state.ts";

const DAMAGED = { code: "damaged-run", message: "The run's stored state cannot be read.", node: null };

function rowsOf(batch: Batch, table: "waits" | "calls" | "frames" | "journal", runId: string) {
  return batch.table(table).list({ prefix: `${runId}-`, lock: runId });
}

/** Fails a run without relying on its stored state, so that it holds up no other. Its journal and values stay. */
export const abandonRun =
  (runId: string): Command<void> =>
  (batch) => {
    const row = batch.runs.get(runId, runId);
    const waits = rowsOf(batch, "waits", runId);
    const calls = rowsOf(batch, "calls", runId);
    const frames = rowsOf(batch, "frames", runId);
    const lastChunk = rowsOf(batch, "journal", runId).at(-1);
    for (const { id } of waits) batch.waits.remove(id);
    for (const { id } of frames) batch.table("frames").remove(id);
    if (!row) {
      for (const { id } of calls) batch.table("calls").remove(id);
      return () => {};
    }
    const seq = lastChunk ? lastSeqOf(lastChunk.id) : 0;
    // Its own failure emits no alert, since its version may be what is damaged; runs that wait for it still hear.
    const state = { ...blankState(), seq, watched: true, hasMail: true, lineage: { alert: true } };
    const run = new LoadedRun(batch, { ...row }, salvage<RunBody>(row.body), state);
    for (const { id } of calls) dropCall(run, id);
    const parked = new Map(waits.map(({ id, body }) => [readPartId(id).number, salvage<WaitBody>(body).node]));
    for (const node of parked.values()) if (node) run.count(tallyIds.parked(row.pipeline, node), -1);
    if (isLive(row.status)) end(run, "failed", { error: DAMAGED });
    else run.touch();
    return () => {};
  };

export const dropRow =
  ({ table, rowId }: DamagedRow): Command<void> =>
  (batch) => {
    const row = batch.table(table).get(rowId, null);
    if (row) batch.table(table).remove(rowId);
    if (row && "signal" in row) batch.count(tallyIds.savedUnder(row.signal), -1);
    return () => {};
  };
