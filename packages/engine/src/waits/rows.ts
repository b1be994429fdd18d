/* The rows in `waits`, one for each thing that is awaited, by which signals and timers find a wait. */

import { toMilliseconds } from "@signalbox/model";
import type { Subscription, Wait } from "@signalbox/nodes";
import type { Range } from "../batch/table-cache.ts";
import { blaming, Damage, RunTrouble, salvage } from "../state/damage.ts";
import type { Chore, WaitBody, WaitPark } from "../state/formats.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frozen,
  findFrame,
  findRun,
  type Reading,
  type Run,
  wantRun,
} from "../state/run.ts";
import { ownerOf, signalAddress, storedTitle, termReminder } from "../storage/keys.ts";
import type { WaitRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";
import {
  editPark,
  hasParks,
  isOpenWait,
  isOrphaned,
  type Parked,
  parkAt,
  partId,
  partsPrefix,
  readPartId,
} from "./parks.ts";

/** One subscription of a wait that is open. */
export interface OpenEntry extends Parked<WaitPark> {
  row: WaitRow;
  body: WaitBody;
  index: number;
}

/** Where the end of a run meets the waits for it. No signal's address looks like this. */
export const runAddress = (runId: string): string => `run ${runId}`;

type WaitColumns = Pick<WaitRow, "id" | "address" | "dueAt" | "kind"> & Partial<Pick<WaitRow, "title">>;

export function addWaitRow(
  run: EditedRun,
  { id, address, dueAt, kind, title = null }: WaitColumns,
  body: WaitBody,
): void {
  const row = { id, address, dueAt, pipeline: run.row.pipeline, kind, title, body: JSON.stringify(body) };
  run.write.table("waits").insert(row);
  run.opened.push(row);
}

/** In a session, no key means the session's. */
export function subscriptionsOf({ state, body }: Run, { subscriptions }: Wait): Subscription[] {
  const key = state.session || state.wasSession ? body.key : undefined;
  return subscriptions.map((one) => (key !== undefined && "signal" in one && one.key === null ? { ...one, key } : one));
}

export function makeFindableByKey(run: EditedRun, key: string): void {
  if (key !== run.body.key && key !== run.body.waitKey) {
    run.makeFindable("key", key);
    if (run.body.waitKey !== undefined) run.write.table("terms").insert({ id: termReminder(run.id, key) });
  }
  run.body.waitKey ??= key;
}

/** Writes the rows of these subscriptions of a wait or, for a Delay or a wait for people, those of its timers. */
export function subscribe(run: EditedRun, wait: Parked<WaitPark>, subscriptions: [number, Subscription][]): void {
  const { number, park } = wait;
  const { node, deadline: dueAt, since: at, edition } = park;
  const frame = wait.frame.id;
  const title = storedTitle(park.input[0].title);
  const shared = park.needs > 1 || undefined;
  if (park.turn) {
    const { pace } = park.turn;
    addWaitRow(
      run,
      { id: partId(run, number, 0), address: null, dueAt, kind: "throttle" },
      { node, frame, at, throttle: pace },
    );
    const place = { run: run.id, frame, park: number, limit: pace.limit, per: toMilliseconds(pace.per) };
    run.write.later({ kind: "line-up", turn: park.turn, place });
  } else if (park.conversing?.memory) {
    addWaitRow(run, { id: partId(run, number, 0), address: null, dueAt, kind: "memory" }, { node, frame, at });
    run.write.later({ kind: "await-turn", id: park.conversing.memory, place: { run: run.id, frame, park: number } });
  } else if (park.size === 0)
    addWaitRow(run, { id: partId(run, number, 0), address: null, dueAt, kind: "delay" }, { node, frame, at });
  if (park.poll) {
    const { title, reminders } = park.poll;
    addWaitRow(run, { id: partId(run, number, 0), address: null, dueAt, kind: "people", title }, { node, frame, at });
    const timer = { id: partId(run, number, 1), address: null, kind: "reminder" as const };
    if (reminders) addWaitRow(run, { ...timer, dueAt: reminders.nextAt }, { node, frame, at });
  }
  for (const [index, one] of subscriptions) {
    const id = partId(run, number, index);
    if ("run" in one) {
      addWaitRow(
        run,
        { id, address: runAddress(one.run), dueAt, kind: "run" },
        { node, frame, at, run: one.run, shared, edition },
      );
    } else {
      const address = signalAddress(one.signal, one.key, run.row.testRunId);
      const body = { node, frame, at, signal: one.signal, key: one.key ?? undefined, shared, edition };
      addWaitRow(run, { id, address, dueAt, kind: "signal", title }, body);
    }
  }
}

export const countParked = (run: EditedRun, node: string, amount: number): void =>
  run.count(tallyIds.parked(run.row.pipeline, node), amount);

/** Counts a wait under the name that its node has now. */
export function recount(run: EditedRun, wait: Parked<WaitPark>): void {
  const { park } = editPark(run.write, wait);
  if (park.countedAt === undefined) return;
  countParked(run, park.countedAt, -1);
  countParked(run, park.node, 1);
  park.countedAt = undefined;
}

/** A row that is removed only later reaches nothing meanwhile, since its park decides. */
export function unsubscribe(run: EditedRun, { number, park }: Parked<WaitPark>): void {
  countParked(run, park.countedAt ?? park.node, -1);
  if (park.poll) {
    const outcome = park.poll.outcome ?? (park.timedOut ? "timeout" : "withdrawn");
    run.addChore({ do: "close-tasks", park: number, outcome });
  }
  if (park.size > run.write.slice.rows)
    run.addChore({ do: "remove", table: "waits", prefix: partsPrefix(run, number) });
  else
    for (let index = 0; index < Math.max(park.size, 1); index++)
      run.write.table("waits").remove(partId(run, number, index));
}

export function refreshRows(read: Reading, run: Run, chore: Frozen<Extract<Chore, { do: "set-deadline" }>>): Change {
  const wait = parkAt(run, findFrame(read, run, chore.frame), chore.park, "wait");
  const range = { prefix: partsPrefix(run, chore.park), after: chore.after, lock: run.id };
  if (!wait || !isOpenWait(wait.park)) return () => {};
  const rows = read.table("waits").list(range, read.slice.rows);
  const { node, deadline } = wait.park;
  return (write) => {
    if (rows.length > 0) recount(edit(write, run), wait);
    for (const row of rows) {
      const dueAt = row.kind === "reminder" ? row.dueAt : deadline;
      write.table("waits").update({ ...row, dueAt, body: JSON.stringify({ ...waitBody(row), node }) });
    }
    if (rows.length === write.slice.rows) edit(write, run).goOnLater({ ...chore, after: rows.at(-1)?.id });
  };
}

export function waitBody({ id, body }: WaitRow): WaitBody {
  const parsed = salvage<WaitBody>(body);
  if (parsed.node === undefined) throw new RunTrouble(ownerOf(id), new Damage(`The wait ${id} cannot be read.`), id);
  return parsed as WaitBody;
}

/** Asks for what `findOpen` will need for all of these at once. */
export function wantOwners(read: Reading, rows: WaitRow[]): void {
  if (read.loader.immediate) return;
  for (const row of rows) {
    const runId = ownerOf(row.id);
    wantRun(read, runId);
    const { frame, shared } = waitBody(row);
    if (shared) read.table("waits").wantConfirmed(row.id, runId);
    if (frame !== undefined) read.table("frames").want(frame, runId);
  }
}

/** Whether a run may have rows whose parks it has closed already. */
export const isClearingUp = ({ live, state }: Run): boolean => !live || !!state.ending || !!state.chores;

/** The park behind a row, if it is still open. The run's own state decides, since only that is read under its lock. */
export function findOpen(read: Reading, row: WaitRow): OpenEntry | undefined {
  const { runId, number, index } = readPartId(row.id);
  return blaming(runId, () => {
    const body = waitBody(row);
    const run = findRun(read, runId);
    const frame = run?.live ? findFrame(read, run, body.frame) : undefined;
    const park = frame?.parks[number];
    const isStillThere = () => read.table("waits").confirm(row.id, runId);
    if (run && !park && row.kind !== "budget" && !isClearingUp(run) && isStillThere()) {
      throw new Damage(`The wait ${row.id} has no park.`);
    }
    if (!run || !frame || !park || !isOpenWait(park) || body.edition !== park.edition) return undefined;
    // An open park does not tell whether this entry of it has been answered since the row was found.
    return body.shared && !isStillThere() ? undefined : { run, frame, number, park, row, body, index };
  });
}

/** A signal never wins after the deadline, or in the side branch of a wait that has ended, though the park is still there. */
export function canTake({ run, frame, park }: Parked<WaitPark>, now: number): boolean {
  return run.reachable && (park.deadline === null || park.deadline > now) && !isOrphaned(run, frame, park.within);
}

/** The entries behind these rows that can take a signal now: of each wait, only the first. */
export function takers(read: Reading, rows: WaitRow[]): OpenEntry[] {
  wantOwners(read, rows);
  const entries: OpenEntry[] = [];
  read.loader.map(rows, (row) => {
    const last = entries.at(-1);
    if (last && row.id.startsWith(partsPrefix(last.run, last.number))) return;
    const entry = findOpen(read, row);
    if (entry && canTake(entry, read.now)) entries.push(entry);
  });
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

/** The first of a run's open waits that match, oldest first. `after` and `until` are bounds for their ids. */
export function takersInRun(
  read: Reading,
  run: Run,
  filter: WaitFilter,
  limit: number,
  after?: string,
  until?: string,
) {
  if (!run.reachable || !hasParks(run.root)) return [];
  const own = { prefix: `${run.id}-`, after, lock: run.id };
  const value = signalAddress(filter.signal, filter.key ?? null, run.row.testRunId);
  // The addresses of a signal with a key begin with that of the signal alone.
  const range: Range =
    filter.key === undefined ? { ...own, sieve: "address", start: value } : { ...own, column: "address", value };
  const fits = (row: WaitRow) =>
    row.kind === "signal" && (until === undefined || row.id < until) && matches(filter, waitBody(row));
  return firstTakers(read, range, fits, limit);
}

export function firstTakers(read: Reading, range: Range, fits: (row: WaitRow) => boolean, limit: number): OpenEntry[] {
  // Most rows that fit can take it, so their owners are loaded together. Only if some cannot are more rows needed.
  for (let wanted = limit; ; wanted *= 2) {
    const rows = read.table("waits").list(range, wanted, fits);
    const entries = takers(read, rows);
    if (entries.length >= limit || rows.length < wanted) return entries.slice(0, limit);
  }
}
