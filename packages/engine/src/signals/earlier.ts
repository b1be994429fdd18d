/* What a wait finds already there as it opens: saved signals, signals that a handler has yet to finish, ended runs. */

import { Fault } from "@signalbox/model";
import type { Subscription } from "@signalbox/nodes";
import type { WaitPark, Within } from "../state/formats.ts";
import { wasCalled } from "../state/node-names.ts";
import { edit, findRun, type Reading, type Run, type Writing, wantRun } from "../state/run.ts";
import { signalAddress } from "../storage/keys.ts";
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
  /** The signals that it has already taken, which may still be saved. */
  had?(): { signal: string; id: string }[];
}

interface Earlier {
  index: number;
  at: number;
  delivery: Delivery;
  saved?: SavedRow;
  watched?: boolean;
}

export interface Findings {
  subscriptions: [number, Subscription][];
  found: Earlier[];
  /** The awaited runs that have not ended. */
  liveRuns: Run[];
}

const nameOfEmit = ({ signal, id }: { signal: string; id: string }) => JSON.stringify([signal, id]);

function boxesFor({ run, within, catching }: Seeker, signal: string, key: string | null): Box[] {
  const found: Box[] = [];
  const handled = run.version.handlers.has(signal);
  // A branch cannot wait for a handler that waits for it, nor for one that has been stopped.
  if (handled && !run.state.undoing && !waitsForBranch(run, signal, within)) found.push(boxes.handler(run, signal));
  if (!catching) return found;
  if (!handled && isSessionTrigger(run, signal)) found.push(boxes.session(run, signal));
  if (run.state.hasSaved) found.push(boxes.run(run, signal, key), boxes.run(run, signal, undefined));
  if (!run.isTest) found.push(boxes.pipeline(run.row.pipeline, signalAddress(signal, key)));
  return found;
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
      else found.push({ index, at: other.row.endedAt as number, delivery: endOf(read, other) });
      continue;
    }
    const oldest = oldestSaved(read, seeker, one, isFree);
    if (!oldest) continue;
    const { row, box } = oldest;
    taken.add(row.id);
    const watched = box.queue && seeker.run.version.handlers.has(one.signal);
    found.push({ index, at: savedBody(row).at, delivery: readSaved(read, row), saved: row, watched });
  }
  const { until, first } = seeker;
  // A time in the future is from a clock that has since been set back.
  if (until !== undefined) found = found.filter(({ at }) => Math.min(at, read.now) < until);
  if (first && found.length > 1) found = [found.reduce((best, other) => (precedes(other, best) ? other : best))];
  return { subscriptions, found, liveRuns };
}

function oldestSaved(
  read: Reading,
  seeker: Seeker,
  { signal, key }: Extract<Subscription, { signal: string }>,
  isFree: (row: SavedRow, box: Box) => boolean,
) {
  let oldest: { row: SavedRow; box: Box } | undefined;
  for (const box of boxesFor(seeker, signal, key)) {
    const [row] = read.table("saved").list(box, 1, (saved) => {
      if ((saved.dueAt !== null && saved.dueAt <= read.now) || !isFree(saved, box)) return false;
      const body = savedBody(saved);
      if (box.queue) return body.key === null || body.key === key;
      return (
        body.node === undefined || body.node === seeker.node || wasCalled(seeker.run.body.moves, seeker.node, body.node)
      );
    });
    if (row && (!oldest || row.id < oldest.row.id)) oldest = { row, box };
  }
  return oldest;
}

/** Saved signals have their order whatever the clock did. Within one millisecond, what a run emitted comes before its end. */
function precedes(one: Earlier, other: Earlier): boolean {
  if (one.saved && other.saved) return one.saved.id < other.saved.id;
  if (one.at !== other.at) return one.at < other.at;
  return "by" in one.delivery && "run" in other.delivery && one.delivery.by.name === other.delivery.run;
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
