import type { Json } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import type { Range } from "../batch/table-cache.ts";
import { blobIdsIn, type Packed, Values } from "../batch/values.ts";
import type { Origin } from "../runs/create.ts";
import { bodyOf } from "../runs/damaged-run.ts";
import type { LoadedRun } from "../runs/loaded-run.ts";
import type { Message } from "../runs/state.ts";
import { indexKey, signalAddress } from "../storage/keys.ts";
import type { SavedRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";
import type { Emission } from "./emit.ts";

/* Saved signals. Each lies in one box, which says who may take it; a box is read oldest first. */

export interface SavedBody extends Message {
  at: number;
  pipeline: string;
  /** `{payload}` */
  payload: Packed;
  node?: string;
  /** Cleanup is off. */
  stays?: boolean;
  /** Of a session's signal, which may have to start the next session. */
  origin?: Origin;
}

export interface Box extends Range {
  column: "box";
  value: string;
  /** Something is bound to take what is in it, so nothing in it expires. */
  queue?: boolean;
  runId?: string;
}

export const boxes = {
  /** For any run of a pipeline. Its lock is the one that an emit takes, so neither can miss the other. */
  pipeline: (pipeline: string, address: string): Box => ({
    column: "box",
    value: `p ${pipeline} ${address}`,
    lock: address,
  }),
  /** For one run's waits on this key or, with the key undefined, on any. */
  run({ id }: LoadedRun, signal: string, key: string | null | undefined): Box {
    const address = key === undefined ? `${indexKey(signal)}*` : signalAddress(signal, key);
    return { column: "box", value: `r ${id} ${address}`, lock: id, runId: id };
  },
  /** The signals of a session's trigger. It belongs to the key, so the next session has them without their moving. */
  session({ id, row, body, realm }: LoadedRun, signal: string): Box {
    const address = signalAddress(signal, body.key ?? null, realm);
    return { column: "box", value: `s ${row.pipeline} ${address}`, lock: id, queue: true };
  },
  handler(run: LoadedRun, signal: string): Box {
    if (isSessionTrigger(run, signal)) return boxes.session(run, signal);
    return { column: "box", value: `h ${run.id} ${indexKey(signal)}`, lock: run.id, runId: run.id, queue: true };
  },
};

export const isSessionTrigger = (run: LoadedRun, signal: string): boolean =>
  run.state.session !== undefined && run.version.sessionSignals.has(signal);

export const savedBody = (row: SavedRow): SavedBody => bodyOf<SavedBody>("saved", row, "payload");

export function save(batch: Batch, box: Box, pipeline: string, emission: Emission): string {
  const { signal, key, node, origin } = emission;
  const id = batch.newId();
  const body: SavedBody = {
    signal,
    id: emission.id,
    key,
    by: origin.by,
    at: batch.now,
    pipeline,
    payload: new Values(batch, id).pack({ payload: emission.payload }),
    node,
    stays: emission.cleanup || box.queue ? undefined : true,
    origin: box.queue && !box.runId ? origin : undefined,
  };
  batch.saved.put({
    id,
    box: box.value,
    runId: box.runId ?? null,
    signal: indexKey(signal),
    key: key === null ? null : indexKey(key),
    dueAt: box.queue ? null : batch.now + emission.keepFor,
    body: JSON.stringify(body),
  });
  batch.count(tallyIds.saved(signal), 1);
  return id;
}

export function saveForRun(run: LoadedRun, box: Box, emission: Emission): string {
  const { batch, state } = run;
  if (box.runId) state.hasMail = true;
  // A transaction that began earlier can get the run's lock later, and must not put its signal before the one at work.
  if (state.lastMail) batch.services.ids.pass(state.lastMail);
  state.lastMail = save(batch, box, run.row.pipeline, emission);
  run.touch();
  return state.lastMail;
}

export function readSaved(batch: Batch, row: SavedRow): Message & { payload: Json } {
  const { signal, id, key, by, payload } = savedBody(row);
  return { signal, id, key, by, payload: new Values(batch, row.id).unpack(payload).payload ?? null };
}

export function removeSaved(batch: Batch, row: SavedRow): void {
  const { signal, payload } = savedBody(row);
  batch.saved.remove(row.id);
  for (const id of blobIdsIn(payload)) batch.blobs.remove(id);
  batch.count(tallyIds.saved(signal), -1);
}

/** Reads a saved signal by its id alone, under the lock of its box. */
export function findSaved(batch: Batch, id: string): SavedRow | undefined {
  const row = batch.saved.get(id, null);
  if (!row) return undefined;
  const [kind, owner = ""] = row.box.split(" ", 2);
  const lock = row.runId ?? row.box.slice(`${kind} ${owner} `.length);
  return batch.saved.confirm(id, lock);
}

const LISTED_AT_MOST = 1000;

/** Removes signals that a run never took, and says so in its journal. */
export function drop(run: LoadedRun, rows: SavedRow[]): void {
  if (rows.length === 0) return;
  const signals = rows.slice(0, LISTED_AT_MOST).map((row) => {
    const { signal, id, key } = savedBody(row);
    return { signal, id, key };
  });
  for (const row of rows) removeSaved(run.batch, row);
  run.record({ kind: "dropped", output: run.values.pack({ signals, count: rows.length }) });
}

export function dropMail(run: LoadedRun): void {
  drop(run, run.batch.saved.list({ column: "runId", value: run.id, lock: run.id }));
}
