import type { Actor, EndStatus, Json } from "@signalbox/model";
import type { Arrival } from "@signalbox/nodes";
import { schedule } from "../runs/advance.ts";
import { blaming } from "../runs/damaged-run.ts";
import type { LoadedRun } from "../runs/loaded-run.ts";
import { type Parked, partId, placeOf, readyPark, removeWaitRows } from "../runs/parks.ts";
import { closeSideParks } from "../runs/side-branches.ts";
import type { Message, WaitPark } from "../runs/state.ts";
import { addToTray } from "../runs/tray.ts";
import { tallyIds, WAIT_TIME_BUCKETS } from "../storage/tallies.ts";
import { runAddress, takers } from "./wait-rows.ts";

/** What satisfies one subscription: a signal, or the end of a run. */
export type Delivery = (Message & { payload: Json; watched?: boolean }) | Extract<Arrival, { run: string }>;

/**
 * The one way in which a wait gets what it waits for, whether from an emit, an answer, a link, a saved signal or a
 * run's end. The journal's entry, the end of the wait and the wake are all part of the caller's transaction.
 */
export function deliver(wait: Parked<WaitPark>, index: number, delivery: Delivery): void {
  const { run, number, park } = wait;
  blaming(run.id, () => {
    if ("run" in delivery) {
      addToTray(run, number, park.arrivals, index, delivery);
      run.touch();
    } else {
      const { signal, id, payload } = delivery;
      addToTray(run, number, park.arrivals, index, { signal, id, payload });
      // A wait that only watches takes nothing: the handler's entry is the one for this signal.
      if (!delivery.watched) recordEvent(run, placeOf(wait), delivery);
    }
    if (--park.needs === 0) settle(wait);
    else if (park.opened) run.batch.waits.remove(partId(run, number, index));
  });
}

export function recordEvent(run: LoadedRun, place: { node?: string }, message: Message & { payload: Json }): void {
  const { signal, id: signalId, key, by, payload } = message;
  run.record({
    kind: "event",
    ...place,
    signal,
    signalId,
    key: key ?? undefined,
    by,
    output: run.values.pack({ payload }),
  });
}

export function timeOut(wait: Parked<WaitPark>, by?: Actor): void {
  const { run, park } = wait;
  park.timedOut = true;
  // A delay that runs its course has not timed out; its step says all there is to say.
  if (park.size > 0 || by) run.record({ kind: "timeout", ...placeOf(wait), by });
  settle(wait);
}

function settle(wait: Parked<WaitPark>): void {
  const { run, park } = wait;
  park.settled = true;
  run.touch();
  if (park.opened) removeWaitRows(wait);
  if (park.forSignals) countEnd(wait);
  // Its own step would close them too, but a handler or the budget can hold that back.
  if (park.opened && run.version.node(park.node).targets.has("waiting")) run.batch.later(() => closeSideParks(wait));
  if (park.held) return;
  // One that is satisfied as it opens never gave up its turn.
  readyPark(wait, !park.opened);
  schedule(run);
}

function countEnd({ run, park }: Parked<WaitPark>): void {
  const { now } = run.batch;
  const { pipeline } = run.row;
  const took = Math.max(now - park.since, 0);
  const bucket = WAIT_TIME_BUCKETS.findIndex((bound) => took <= bound);
  run.count(tallyIds.hourly(pipeline, now, park.timedOut ? "waits-timed-out" : "waits-answered"), 1);
  run.count(tallyIds.hourly(pipeline, now, "wait-ms"), took);
  run.count(tallyIds.hourly(pipeline, now, `wait-bucket-${bucket < 0 ? WAIT_TIME_BUCKETS.length : bucket}`), 1);
}

export function endOf({ id, row, body, values }: LoadedRun): Delivery {
  const output = (body.output && values.unpack(body.output).output) ?? null;
  return { run: id, pipeline: row.pipeline, status: row.status as EndStatus, output, error: body.error ?? null };
}

export function deliverEnd(run: LoadedRun): void {
  const { batch } = run;
  const range = { column: "address" as const, value: runAddress(run.id), lock: run.id };
  const delivery = endOf(run);
  for (const entry of takers(batch, batch.waits.list(range))) deliver(entry, entry.index, delivery);
}
