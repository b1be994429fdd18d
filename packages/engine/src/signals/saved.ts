/* Saved signals. Each lies in one box, which says who may take it; a box is read oldest first. */
import type { Range } from "../batch/table-cache.ts";
import { bodyOf } from "../state/damage.ts";
import type { Emission, Message, SavedBody } from "../state/formats.ts";
import type { EditedRun, Reading, Run, Writing } from "../state/run.ts";
import { upgradeOrigin } from "../state/upgrade.ts";
import { baseOf, blobIdsIn } from "../state/values.ts";
import { indexKey, signalAddress } from "../storage/keys.ts";
import type { SavedRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";

export interface Box extends Range {
  column: "box";
  value: string;
  /** Something is bound to take what is in it, so nothing in it expires. */
  queue?: boolean;
  runId?: string;
}

export const isSessionTrigger = (run: Run, signal: string): boolean =>
  run.state.session !== undefined && run.version.sessionSignals.has(signal);

const IN_BATCH = "b ";
export const isInBatch = ({ box }: SavedRow): boolean => box.startsWith(IN_BATCH);

/** One that a live run is bound to take has become that run's, and an erasure leaves it. */
export const isBoundToRun = (row: SavedRow): boolean => row.dueAt === null && !isInBatch(row);

export const boxes = {
  /** For any run of a pipeline. Its lock is the one that an emit takes, so neither can miss the other. */
  pipeline: (pipeline: string, address: string): Box => ({
    column: "box",
    value: `p ${pipeline} ${address}`,
    lock: address,
  }),
  /** For one run's waits on this key or, with the key undefined, on any. */
  run({ id }: Run, signal: string, key: string | null | undefined): Box {
    const address = key === undefined ? `${indexKey(signal)}*` : signalAddress(signal, key);
    return { column: "box", value: `r ${id} ${address}`, lock: id, runId: id };
  },
  /** The signals of a session's trigger. It belongs to the key, so the next session has them without their moving. */
  session({ id, row, body }: Run, signal: string): Box {
    const address = signalAddress(signal, body.key ?? null, row.testRunId);
    return { column: "box", value: `s ${row.pipeline} ${address}`, lock: id, queue: true };
  },
  /** The signals that a Receive Signal has gathered for one run. `id` is that of the gathering's row. */
  gathering: (id: string, box: string): Box => ({
    column: "box",
    value: `${IN_BATCH}${box} ${id}`,
    lock: id,
    queue: true,
  }),
  handler(run: Run, signal: string): Box {
    if (isSessionTrigger(run, signal)) return boxes.session(run, signal);
    return { column: "box", value: `h ${run.id} ${indexKey(signal)}`, lock: run.id, runId: run.id, queue: true };
  },
};

export function savedBody(row: SavedRow): SavedBody {
  const body = bodyOf<SavedBody>("saved", row, "payload");
  upgradeOrigin(body.origin);
  return body;
}

export function save(write: Writing, box: Box, pipeline: string, emission: Emission, page?: string): string {
  const { signal, key, node, origin } = emission;
  const id = write.newId();
  const body: SavedBody = {
    signal,
    id: emission.id,
    key,
    by: origin.by,
    at: write.now,
    pipeline,
    payload: write.values.pack(id, { payload: emission.payload }),
    node,
    stays: emission.cleanup || box.queue ? undefined : true,
    origin: box.queue && !box.runId ? origin : undefined,
    page,
  };
  write.table("saved").insert({
    id,
    box: box.value,
    runId: box.runId ?? null,
    signal: indexKey(signal),
    key: key === null ? null : indexKey(key),
    dueAt: box.queue ? null : write.now + emission.keepFor,
    body: JSON.stringify(body),
  });
  write.count(tallyIds.saved(signal), 1);
  return id;
}

export function saveForRun(run: EditedRun, box: Box, emission: Emission): string {
  const { write, state } = run;
  if (box.runId) state.hasSaved = true;
  // A transaction that began earlier can get the run's lock later, and must not put its signal before the one at work.
  if (state.lastSaved) write.ids.pass(state.lastSaved);
  state.lastSaved = save(write, box, run.row.pipeline, emission);
  return state.lastSaved;
}

export function readSaved(read: Reading, row: SavedRow): Message {
  const { signal, id, key, by, payload } = savedBody(row);
  return { signal, id, key, by, payload: read.values.unpack(payload).payload ?? null };
}

export function removeSaved(write: Writing, row: SavedRow): void {
  const { signal, payload, page } = savedBody(row);
  if (page) write.table("pages").remove(page);
  write.table("saved").remove(row.id);
  for (const id of blobIdsIn(payload)) write.values.release(row.id, baseOf(id));
  write.count(tallyIds.saved(signal), -1);
}

/** Reads a saved signal by its id alone, under the lock of its run or its address. */
export function findSaved(read: Reading, id: string): SavedRow | undefined {
  const row = read.table("saved").get(id, null);
  if (!row) return undefined;
  const [kind, owner = ""] = row.box.split(" ", 2);
  return read.table("saved").confirm(id, row.runId ?? row.box.slice(`${kind} ${owner} `.length));
}

/** Removes a slice of the signals that a run never took, and says so in its journal. */
export function drop(run: EditedRun, rows: SavedRow[]): void {
  const signals = rows.map((row) => {
    const { signal, id, key } = savedBody(row);
    return { signal, id, key };
  });
  for (const row of rows) removeSaved(run.write, row);
  run.record({ kind: "dropped", output: run.pack({ signals, count: rows.length }) });
  run.tired ||= rows.length >= run.write.slice.rows;
}
