import { Fault } from "@signalbox/model";
import type { Subscription } from "@signalbox/nodes";
import type { Batch } from "../batch/batch.ts";
import { findRun, type LoadedRun, wantRun } from "../runs/loaded-run.ts";
import type { Parked } from "../runs/parks.ts";
import type { Under, WaitPark } from "../runs/state.ts";
import { signalAddress } from "../storage/keys.ts";
import type { SavedRow } from "../storage/tables.ts";
import { type Delivery, deliver, endOf } from "./deliver.ts";
import { waitsForBranch, watchHandler } from "./handlers.ts";
import { type Box, boxes, isSessionTrigger, readSaved, removeSaved, savedBody } from "./mail.ts";

/* What a wait finds already there as it opens: saved signals, signals that a handler has yet to finish, ended runs. */

export interface Asker {
  run: LoadedRun;
  node: string;
  under: Under | undefined;
  catching: boolean;
  /** It wants only the earliest. */
  first: boolean;
  /** The signals that it has already taken, which may still be saved. */
  had?: { signal: string; id: string }[];
}

export interface Earlier {
  index: number;
  at: number;
  delivery: Delivery;
  saved?: SavedRow;
  watched?: boolean;
}

const nameOfEmit = ({ signal, id }: { signal: string; id: string }) => JSON.stringify([signal, id]);

function boxesFor({ run, under, catching }: Asker, signal: string, key: string | null): Box[] {
  const found: Box[] = [];
  const handled = run.version.handlers.has(signal);
  // A branch cannot wait for a handler that waits for it.
  if (handled && !waitsForBranch(run, signal, under)) found.push(boxes.handler(run, signal));
  if (!catching) return found;
  if (!handled && isSessionTrigger(run, signal)) found.push(boxes.session(run, signal));
  if (run.state.hasMail) found.push(boxes.run(run, signal, key), boxes.run(run, signal, undefined));
  if (run.realm === "") found.push(boxes.pipeline(run.row.pipeline, signalAddress(signal, key)));
  return found;
}

function wantEarlier(asker: Asker, subscription: Subscription): void {
  const { batch } = asker.run;
  if ("run" in subscription) wantRun(batch, subscription.run);
  else for (const box of boxesFor(asker, subscription.signal, subscription.key)) batch.saved.wantRange(box, 1);
}

/** What is there for each subscription of a wait. A gap in the list is one that it no longer needs. */
export function allEarlier(asker: Asker, subscriptions: Subscription[]): Earlier[] {
  if (!asker.run.batch.loader.immediate) for (const one of subscriptions) if (one) wantEarlier(asker, one);
  // One signal satisfies only one entry of a wait.
  const taken = new Set(asker.had?.map(nameOfEmit));
  const found = subscriptions.flatMap((one, index) => findEarlier(asker, one, index, taken) ?? []);
  if (!asker.first || found.length < 2) return found;
  return [found.reduce((earliest, other) => (precedes(other, earliest) ? other : earliest))];
}

/** Within one millisecond, saved signals have their order, and what a run emitted comes before its end. */
function precedes(one: Earlier, other: Earlier): boolean {
  if (one.at !== other.at) return one.at < other.at;
  if (one.saved && other.saved) return one.saved.id < other.saved.id;
  return "by" in one.delivery && "run" in other.delivery && one.delivery.by.name === other.delivery.run;
}

function findEarlier(asker: Asker, subscription: Subscription, index: number, taken: Set<string>): Earlier | undefined {
  const { run, node } = asker;
  const { batch } = run;
  if ("run" in subscription) {
    const other = findRun(batch, subscription.run);
    if (!other) throw new Fault("unknown-run", `There is no run "${subscription.run}" to wait for.`);
    return other.live ? undefined : { index, at: other.row.endedAt as number, delivery: endOf(other) };
  }
  const { signal, key } = subscription;
  let oldest: { row: SavedRow; box: Box } | undefined;
  for (const box of boxesFor(asker, signal, key)) {
    const [row] = batch.saved.list(box, 1, (saved) => {
      if (taken.has(saved.id) || (saved.dueAt !== null && saved.dueAt <= batch.now)) return false;
      const body = savedBody(saved);
      if (taken.has(nameOfEmit(body))) return false;
      return box.queue ? body.key === null || body.key === key : body.node === undefined || body.node === node;
    });
    if (row && (!oldest || row.id < oldest.row.id)) oldest = { row, box };
  }
  if (!oldest) return undefined;
  const { row, box } = oldest;
  taken.add(row.id);
  const watched = box.queue && run.version.handlers.has(signal);
  return { index, at: savedBody(row).at, delivery: readSaved(batch, row), saved: row, watched };
}

export function take(wait: Parked<WaitPark>, { index, delivery, saved, watched }: Earlier): void {
  if (saved && watched && "signal" in delivery) {
    watchHandler(wait, index, delivery, saved.id);
    return;
  }
  if (saved && !savedBody(saved).stays) removeSaved(wait.run.batch, saved);
  deliver(wait, index, delivery);
}

/** Has a loaded run tell its watchers when it ends. Most runs have none, and are spared looking. */
export function watchRun(batch: Batch, runId: string): void {
  const run = findRun(batch, runId);
  if (!run?.live || run.state.watched) return;
  run.state.watched = true;
  run.touch();
}
