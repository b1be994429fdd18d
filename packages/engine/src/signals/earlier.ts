/* What a wait finds already there as it opens: saved signals, signals that a handler has yet to finish, ended runs. */

import { Fault, LIMITS } from "@signalbox/model";
import type { Subscription } from "@signalbox/nodes";
import type { WaitPark, Within } from "../state/formats.ts";
import { wasCalled } from "../state/node-names.ts";
import { edit, findRun, type Reading, type Run, type Writing, wantRun } from "../state/run.ts";
import { largeBytesIn } from "../state/values.ts";
import { idBoundAt, indexKey, signalAddress } from "../storage/keys.ts";
import type { SavedRow } from "../storage/tables.ts";
import { type Delivery, deliver, endOf } from "../waits/deliver.ts";
import type { Parked } from "../waits/parks.ts";
import { makeFindableByKey } from "../waits/rows.ts";
import { waitsForBranch, watchHandler } from "./handlers.ts";
import { type Box, boxes, isSessionTrigger, readSaved, removeSaved, savedBody } from "./saved.ts";

/** The wait that looks. */
export interface Seeker {
  run: Run;
  node: string;
  within: Within | undefined;
  catching: boolean;
  /** It wants only the earliest. */
  first: boolean;
  /** What came at this time or later does not count. */
  until?: number;
  /** An earlier slice has found nothing for it among the saved signals up to this one. */
  after?: string;
  /** The signals that it has already taken, which may still be saved. */
  had?(): { signal: string; id: string }[];
}

interface Earlier {
  index: number;
  at: number;
  saved?: SavedRow;
  ended?: Run;
  watched?: boolean;
  /** The wait cannot take it. It only marks where a full slice of such signals ends. */
  isMark?: boolean;
}

export interface Findings {
  subscriptions: [number, Subscription][];
  found: (Earlier & { delivery: Delivery })[];
  /** The awaited runs that have not ended. */
  liveRuns: Run[];
  /** There is more than one batch can look at, so the wait must look again before it subscribes. */
  rest?: Pick<Seeker, "after">;
}

/** A transaction takes its time before its locks, so for this long another may yet save a signal with a lesser id. */
const LONGEST_TRANSACTION = 60_000;

const nameOfEmit = ({ signal, id }: { signal: string; id: string }) => JSON.stringify([signal, id]);

function boxesFor({ run, within, catching, after }: Seeker, signal: string, key: string | null): Box[] {
  const found: Box[] = [];
  const handled = run.version.handlers.has(signal);
  // A branch cannot wait for a handler that waits for it, nor for one that has been stopped.
  if (handled && !run.state.undoing && !waitsForBranch(run, signal, within)) found.push(boxes.handler(run, signal));
  if (catching && !handled && isSessionTrigger(run, signal)) found.push(boxes.session(run, signal));
  if (catching && run.state.hasSaved) found.push(boxes.run(run, signal, key), boxes.run(run, signal, undefined));
  if (catching && !run.isTest) found.push(boxes.pipeline(run.row.pipeline, signalAddress(signal, key)));
  return after === undefined ? found : found.map((box) => ({ ...box, after }));
}

export function wantEarlier(read: Reading, seeker: Seeker, subscriptions: [number, Subscription][]): void {
  if (read.loader.immediate) return;
  for (const [, one] of subscriptions) {
    if ("run" in one) wantRun(read, one.run);
    else for (const box of boxesFor(seeker, one.signal, one.key)) read.table("saved").wantRange(box, 1);
  }
}

/** What is there for these subscriptions of a wait, each with its index. */
export function findEarlier(read: Reading, seeker: Seeker, subscriptions: [number, Subscription][]): Findings {
  wantEarlier(read, seeker, subscriptions);
  // One signal satisfies only one entry of a wait.
  const taken = new Set<string>();
  let had: Set<string> | undefined;
  const isFree = (row: SavedRow, box: Box) => {
    const body = savedBody(row);
    // Only a signal that stays where it is can have been taken before.
    if (body.stays || box.queue) had ??= new Set(seeker.had?.().map(nameOfEmit));
    return !taken.has(row.id) && !had?.has(nameOfEmit(body));
  };
  const liveRuns: Run[] = [];
  let found: Earlier[] = [];
  for (const [index, one] of subscriptions) {
    if ("run" in one) {
      const other = findRun(read, one.run);
      if (!other) throw new Fault("unknown-run", `There is no run "${one.run}" to wait for.`);
      if (other.live) liveRuns.push(other);
      else found.push({ index, at: other.row.endedAt as number, ended: other });
      continue;
    }
    const oldest = oldestSaved(read, seeker, one, isFree);
    if (!oldest) continue;
    const { row, box, isMark } = oldest;
    if (!isMark) taken.add(row.id);
    const watched = box.queue && seeker.run.version.handlers.has(one.signal);
    found.push({ index, at: savedBody(row).at, saved: row, watched, isMark });
  }
  const { until, first } = seeker;
  // A time in the future is from a clock that has since been set back.
  if (until !== undefined) found = found.filter(({ at }) => Math.min(at, read.now) < until);
  if (first && found.length > 1) found = [found.reduce((best, other) => (precedes(other, best) ? other : best))];
  return { subscriptions, liveRuns, ...readSome(read, seeker, found) };
}

/** Loads what was found, as far as one value can hold it. */
function readSome(read: Reading, seeker: Seeker, all: Earlier[]): Pick<Findings, "found" | "rest"> {
  const wanted = all.filter(({ isMark }) => !isMark);
  let bytes = 0;
  const fitting = wanted.filter(({ saved, ended }, place) => {
    bytes += largeBytesIn((saved ? savedBody(saved).payload : ended?.body.output) ?? [{}]);
    return place === 0 || bytes <= LIMITS.valueBytes;
  });
  const found = read.loader.map(fitting, (one) => ({
    ...one,
    delivery: one.saved ? readSaved(read, one.saved) : endOf(read, one.ended as Run),
  }));
  if (fitting.length < wanted.length) return { found, rest: { after: seeker.after } };
  const [after] = all.flatMap(({ isMark, saved }) => (isMark && saved ? saved.id : [])).sort();
  return { found, rest: after === undefined ? undefined : { after } };
}

/** The oldest that a subscription can take or, if a slice of others comes before that, the last of those. */
function oldestSaved(
  read: Reading,
  seeker: Seeker,
  { signal, key }: Extract<Subscription, { signal: string }>,
  isFree: (row: SavedRow, box: Box) => boolean,
) {
  const { run, node } = seeker;
  const fits = (saved: SavedRow, box: Box) => {
    if (box.queue) return (saved.key === null || (key !== null && saved.key === indexKey(key))) && isFree(saved, box);
    if ((saved.dueAt !== null && saved.dueAt <= read.now) || !isFree(saved, box)) return false;
    const { node: meant = node, expired } = savedBody(saved);
    return !expired && (meant === node || wasCalled(run.body.moves, node, meant));
  };
  // A side branch must not begin if its wait has what it needs.
  const mayStopAt = ({ id }: SavedRow) =>
    !run.version.graph.hasSideBranch(node) && (read.loader.immediate || id < idBoundAt(read.now - LONGEST_TRANSACTION));
  let oldest: { row: SavedRow; box: Box; isMark: boolean } | undefined;
  for (const box of boxesFor(seeker, signal, key)) {
    let seen = 0;
    const [row] = read
      .table("saved")
      .list(box, 1, (saved) => fits(saved, box) || (++seen >= read.slice.rows && mayStopAt(saved)));
    if (row && (!oldest || row.id < oldest.row.id)) oldest = { row, box, isMark: !fits(row, box) };
  }
  return oldest;
}

/** Saved signals have their order whatever the clock did. Within one millisecond, what a run emitted comes before its end. */
function precedes(one: Earlier, other: Earlier): boolean {
  // A signal that only ends one entry's slice may be the very one that another entry can take.
  if (one.saved && other.saved) return one.saved.id === other.saved.id ? !!other.isMark : one.saved.id < other.saved.id;
  if (one.at !== other.at) return one.at < other.at;
  // What follows a mark may be from that run.
  return !!one.saved && (one.isMark || savedBody(one.saved).by.name === other.ended?.id);
}

/** Gives a wait what was found for it. It returns the subscriptions that are left to wait for. */
export function takeEarlier(write: Writing, wait: Parked<WaitPark>, { subscriptions, found, liveRuns }: Findings) {
  const run = edit(write, wait.run);
  for (const [, one] of subscriptions) if ("signal" in one && one.key !== null) makeFindableByKey(run, one.key);
  for (const { index, delivery, saved, watched } of found) {
    if (saved && watched && "signal" in delivery) {
      watchHandler(write, wait, index, delivery, saved.id);
      continue;
    }
    if (saved && !savedBody(saved).stays) {
      removeSaved(write, saved);
      // A worker that drains saved signals never parks, and yet is in no loop.
      if ("by" in delivery && delivery.by.name !== run.id) run.startAfresh();
    }
    deliver(write, wait, index, delivery);
  }
  if (wait.park.settled) return [];
  // Most runs have no watcher, and are spared looking for one when they end.
  for (const other of liveRuns) if (!other.state.watched) edit(write, other).state.watched = true;
  const arrived = found.length > 0 ? new Set(found.map(({ index }) => index)) : undefined;
  return arrived ? subscriptions.filter(([index]) => !arrived.has(index)) : subscriptions;
}
