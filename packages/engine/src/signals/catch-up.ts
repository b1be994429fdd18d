import type { Arrival, Subscription } from "@signalbox/nodes";
import type { Batch } from "../batch/batch.ts";
import { blaming } from "../runs/damaged-run.ts";
import type { LoadedRun } from "../runs/loaded-run.ts";
import { isReadable, readTray } from "../runs/tray.ts";
import type { WaitRow } from "../storage/tables.ts";
import { timeOut } from "./deliver.ts";
import { allEarlier, take, watchRun } from "./earlier.ts";
import { findOpen, type OpenEntry } from "./wait-rows.ts";

/** By park number, when each wait that has caught up would have ended. */
type EndedAt = Map<number, number>;

/** The time from which a wait would have taken nothing: its deadline, or the end of a wait whose side branch it is in. */
function closedFrom({ run, frame, park }: OpenEntry, endedAt: EndedAt): number {
  const frames = run.framesAround(frame);
  const ends = (park.under ?? []).map((number) => {
    if (typeof number === "string") return null;
    const owner = frames.find(({ parks }) => parks[number])?.parks[number];
    // Within one millisecond there is no telling which came first.
    return owner?.kind === "wait" && !owner.settled ? owner.deadline : (endedAt.get(number) ?? 0);
  });
  return Math.min(...[park.deadline, ...ends].map((time) => time ?? Number.POSITIVE_INFINITY));
}

/** Plans for one wait, given as its rows. */
function planCatchUp(batch: Batch, rows: WaitRow[], endedAt: EndedAt): (() => void) | undefined {
  const entries = rows.flatMap(
    (row) => (row.kind !== "delay" && batch.waits.has(row.id) && findOpen(batch, row)) || [],
  );
  const [wait] = entries;
  if (!wait?.run.reachable) return undefined;
  const { run, number, park } = wait;
  const subscriptions: Subscription[] = [];
  for (const { index, body } of entries) {
    subscriptions[index] = body.run ? { run: body.run } : { signal: body.signal as string, key: body.key ?? null };
  }
  const until = closedFrom(wait, endedAt);
  // A tray that is too large to read will fail the wait whatever else it takes.
  const arrivals = (isReadable(park.arrivals) ? readTray(run, number, park.arrivals) : []) as (Arrival | undefined)[];
  const had = arrivals.flatMap((arrival) => (arrival && "signal" in arrival ? arrival : []));
  const asker = { run, node: park.node, under: park.under, catching: !!park.catching, first: park.needs === 1, had };
  // What came in time counts, though the run could not take it then.
  const found = allEarlier(asker, subscriptions).filter(({ at }) => at < until);
  return () => {
    for (const one of found) take(wait, one);
    if (park.settled) endedAt.set(number, Math.max(...found.map(({ at }) => at)));
    else if (
      park.deadline !== null &&
      park.deadline <= batch.now &&
      run.version.node(park.node).targets.has("waiting")
    ) {
      // Left to its timer, it would keep its side branch open beside signals which that must not take.
      timeOut(wait);
      endedAt.set(number, park.deadline);
    }
    for (const { body } of entries) if (body.run) watchRun(batch, body.run);
  };
}

/**
 * Lets a retried run's waits take what was saved or has ended while they were closed. All of them read first, side by
 * side, and then take in the order of their opening, so that none is closed or overtaken while its rows are loading.
 */
export function catchUp({ batch, id }: LoadedRun, waits: WaitRow[][]): void {
  const endedAt: EndedAt = new Map();
  const unread = new Set(waits);
  let done = 0;
  const read = (rows: WaitRow[]) => {
    if (unread.has(rows)) planCatchUp(batch, rows, endedAt);
    unread.delete(rows);
    for (; unread.size === 0 && done < waits.length; done++) {
      planCatchUp(batch, waits[done] as WaitRow[], endedAt)?.();
      batch.loader.checkpoint();
    }
  };
  for (const rows of waits) batch.later(() => blaming(id, () => read(rows)));
}
