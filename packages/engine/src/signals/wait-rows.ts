import type { Batch } from "../batch/batch.ts";
import { blaming, DamagedRun, salvage } from "../runs/damaged-run.ts";
import { findRun, type LoadedRun, wantRun } from "../runs/loaded-run.ts";
import { hasParks, isOpenWait, type Parked, readPartId } from "../runs/parks.ts";
import { endedWaitAbove } from "../runs/side-branches.ts";
import type { WaitBody, WaitPark } from "../runs/state.ts";
import { ownerOf, signalAddress } from "../storage/keys.ts";
import type { WaitRow } from "../storage/tables.ts";

/** One subscription of a wait that is open. */
export interface OpenEntry extends Parked<WaitPark> {
  row: WaitRow;
  body: WaitBody;
  index: number;
}

/** Where the end of a run meets the waits for it. No signal's address looks like this. */
export const runAddress = (runId: string): string => `run ${runId}`;

export function addWaitRow(run: LoadedRun, fields: Omit<WaitRow, "pipeline" | "body">, body: WaitBody): void {
  const { id, address, dueAt, kind } = fields;
  const row = { id, address, dueAt, pipeline: run.row.pipeline, kind, body: JSON.stringify(body) };
  run.batch.waits.put(row);
  run.opened.push(row);
}

export function waitBody({ id, body }: WaitRow): WaitBody {
  const parsed = salvage<WaitBody>(body);
  if (parsed.node === undefined) throw new DamagedRun(ownerOf(id), new Error(`The wait ${id} cannot be read.`));
  return parsed as WaitBody;
}

/** Asks for what `findOpen` will need for all of these at once. */
export function wantOwners(batch: Batch, rows: WaitRow[]): void {
  if (batch.loader.immediate) return;
  for (const row of rows) {
    const runId = ownerOf(row.id);
    wantRun(batch, runId);
    const { frame, shared } = waitBody(row);
    if (shared) batch.waits.wantConfirmed(row.id, runId);
    if (frame !== undefined) batch.table("frames").want(frame, runId);
  }
}

/** The park behind a row, if it is still open. The run's own state decides, since only that is read under its lock. */
export function findOpen(batch: Batch, row: WaitRow): OpenEntry | undefined {
  const { runId, number, index } = readPartId(row.id);
  return blaming(runId, () => {
    const body = waitBody(row);
    const run = findRun(batch, runId);
    const park = run?.live ? run.findFrame(body.frame)?.parks[number] : undefined;
    if (run?.live && !park && row.kind !== "budget" && batch.waits.confirm(row.id, runId)) {
      throw new Error(`The wait ${row.id} has no park.`);
    }
    if (!run || !park || !isOpenWait(park)) return undefined;
    // An open park does not tell whether this entry of it has been answered since the row was found.
    if (body.shared && !batch.waits.confirm(row.id, runId)) return undefined;
    return { run, frame: body.frame, number, park, row, body, index };
  });
}

/** A signal never wins after the deadline, or in the side branch of a wait that has ended, though the park is still there. */
export function canTake(entry: OpenEntry): boolean {
  const { run, park } = entry;
  return run.reachable && (park.deadline === null || park.deadline > run.batch.now) && !endedWaitAbove(entry);
}

/** The entries behind these rows that can take a signal now: of each wait, only the first. */
export function takers(batch: Batch, rows: WaitRow[]): OpenEntry[] {
  wantOwners(batch, rows);
  const entries: OpenEntry[] = [];
  for (const row of rows) {
    const last = entries.at(-1);
    if (last && row.id.startsWith(last.row.id.slice(0, last.row.id.lastIndexOf("-") + 1))) continue;
    const entry = findOpen(batch, row);
    if (entry && canTake(entry)) entries.push(entry);
  }
  return entries;
}

/** Which of one run's waits a signal is for. A `key` that is undefined is not compared. */
export interface WaitFilter {
  signal: string;
  key: string | null | undefined;
  node?: string;
}

export function matches({ signal, key, node }: WaitFilter, wait: Pick<WaitBody, "signal" | "key" | "node">): boolean {
  const keyFits = key === undefined || key === (wait.key ?? null);
  return wait.signal === signal && keyFits && (node === undefined || node === wait.node);
}

/** The run's open waits that match, oldest first. */
export function takersInRun(run: LoadedRun, filter: WaitFilter, onlyOldest: boolean): OpenEntry[] {
  const { batch } = run;
  if (!run.reachable || !hasParks(run.state.root)) return [];
  const own = { prefix: `${run.id}-`, lock: run.id };
  const value = filter.key === undefined ? undefined : signalAddress(filter.signal, filter.key, run.realm);
  const range = value === undefined ? own : { ...own, column: "address" as const, value };
  const fits = (row: WaitRow) =>
    row.kind === "signal" && (row.dueAt === null || row.dueAt > batch.now) && matches(filter, waitBody(row));
  const takes = (row: WaitRow) => fits(row) && takers(batch, [row]).length > 0;
  return takers(batch, onlyOldest ? batch.waits.list(range, 1, takes) : batch.waits.list(range, undefined, fits));
}
