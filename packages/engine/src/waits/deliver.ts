import type { Actor, EndStatus } from "@signalbox/model";
import type { Arrival } from "@signalbox/nodes";
import { blaming } from "../state/damage.ts";
import {
  awaitsChild,
  hasLeftNothing,
  hasUndoneItself,
  isInDoubt,
  noteIfIrreversible,
  tellCallerOfMend,
} from "../state/doubt.ts";
import type { Message, WaitPark } from "../state/formats.ts";
import { gather } from "../state/gathered.ts";
import { type EditedRun, findRun, type Reading, type Run, type Transition, type Writing } from "../state/run.ts";
import { type StoredWork, workRow } from "../state/work.ts";
import { atOnce } from "../storage/keys.ts";
import { tallyIds, WAIT_TIME_BUCKETS } from "../storage/tallies.ts";
import { editPark, type Parked, partId, placeOf, readyPark } from "./parks.ts";
import { runAddress, takers, unsubscribe } from "./rows.ts";

/** What satisfies one subscription: a signal, or the end of a run. */
export type Delivery = (Message & { watched?: boolean }) | Extract<Arrival, { run: string }>;

/**
 * The one way in which a wait gets what it waits for, whether from an emit, an answer, a link, a saved signal or a
 * run's end. The journal's entry, the end of the wait and the wake are all part of the caller's transaction.
 */
export function deliver(write: Writing, wait: Parked<WaitPark>, index: number, delivery: Delivery): void {
  const { run, park } = editPark(write, wait);
  write.spend(1);
  blaming(run.id, () => {
    if ("run" in delivery) {
      gather(run, wait.number, park.arrivals, index, delivery);
      if (awaitsChild(park) && !delivery.leftNothing) noteIfIrreversible(run, wait.frame, park.node, park);
    } else {
      const { signal, id, payload } = delivery;
      gather(run, wait.number, park.arrivals, index, { signal, id, payload });
      // A wait that only watches takes nothing: the handler's entry is the one for this signal.
      if (!delivery.watched) recordEvent(run, placeOf(wait), delivery);
    }
    if (--park.needs === 0) settle(write, wait);
    else if (park.opened) write.table("waits").remove(partId(run, wait.number, index));
  });
}

export function recordEvent(run: EditedRun, place: { node?: string }, message: Message): void {
  const { signal, id: signalId, key, by, payload } = message;
  run.record({ kind: "event", ...place, signal, signalId, key: key ?? undefined, by, output: run.pack({ payload }) });
}

export function timeOut(write: Writing, wait: Parked<WaitPark>, by?: Actor): void {
  const { run, park } = editPark(write, wait);
  park.timedOut = true;
  // A delay that runs its course has not timed out; its step says all there is to say.
  if (park.size > 0 || by) run.record({ kind: park.size > 0 ? "timeout" : "skipped", ...placeOf(wait), by });
  settle(write, wait);
}

export function settle(write: Writing, wait: Parked<WaitPark>): void {
  const { run, park } = editPark(write, wait);
  park.settled = true;
  if (park.poll) run.state.turnedDown = park.poll.outcome !== "approved" || undefined;
  if (park.opened) unsubscribe(run, wait);
  if (park.forSignals) countEnd(run, park);
  // An earlier version may have begun a side branch that this one has not.
  if (park.opened && (run.version.graph.hasSideBranch(park.node) || run.body.moves)) {
    run.addChore({ do: "close-parked", frame: wait.frame.id, wait: wait.number });
  }
  // One that is satisfied as it opens never gave up its turn.
  if (!park.held) readyPark(run, wait, !park.opened);
  run.wake();
}

function countEnd(run: EditedRun, park: WaitPark): void {
  const { now } = run.write;
  const { pipeline } = run.row;
  const took = Math.max(now - park.since, 0);
  const bucket = WAIT_TIME_BUCKETS.findIndex((bound) => took <= bound);
  run.count(tallyIds.hourly(pipeline, now, park.timedOut ? "waits-timed-out" : "waits-answered"), 1);
  run.count(tallyIds.hourly(pipeline, now, "wait-ms"), took);
  run.count(tallyIds.hourly(pipeline, now, `wait-bucket-${bucket < 0 ? WAIT_TIME_BUCKETS.length : bucket}`), 1);
}

export function endOf(read: Reading, run: Run): Delivery {
  const { id, row, body } = run;
  const output = (body.output && read.values.unpack(body.output).output) ?? null;
  const end = { run: id, pipeline: row.pipeline, status: row.status as EndStatus, output, error: body.error ?? null };
  if (isInDoubt(run)) return { ...end, inDoubt: true };
  if (hasLeftNothing(run) && !(hasUndoneItself(body) && body.irreversible)) return { ...end, leftNothing: true };
  return row.status === "completed" ? end : { ...end, halfDone: true };
}

/** Gives a run's end to a slice of the waits for it. */
export const tellEnd =
  (work: Extract<StoredWork, { kind: "tell-end" }>): Transition =>
  (read) => {
    const run = findRun(read, work.run);
    // It has been retried meanwhile, and will tell of its next end.
    if (!run || run.live) return undefined;
    const range = { column: "address" as const, value: runAddress(run.id), after: work.after, lock: run.id };
    const rows = read.table("waits").list(range, read.slice.rows);
    const entries = takers(read, rows);
    const delivery = endOf(read, run);
    return (write) => {
      for (const entry of entries) deliver(write, entry, entry.index, delivery);
      // Its caller may have failed meanwhile, and be about to be taken for one that has not done this work.
      if (rows.length === 0 && run.row.status === "completed") tellCallerOfMend(write, run);
      if (rows.length < write.slice.rows) return;
      write.table("work").insert(workRow(write.newId(), atOnce(write.now), { ...work, after: rows.at(-1)?.id }));
    };
  };
