/*
 * Throttles. Each name and key has one row in `work`, which holds its recent passes and is its timer, and a line of
 * places in `pages`. The row's id is the lock for both, and the row goes once it has nothing left to remember.
 *
 * Only a step that passes is counted, at the moment that it does, so no slot is ever held and none can leak. When there
 * is room, the timer wakes the first in line. They keep their places until they pass. A place whose branch has gone is
 * dropped when it comes up, and a branch that is retried before that finds it again.
 */
import { type Pace, toMilliseconds } from "@signalbox/model";
import { blaming, parsed } from "../state/damage.ts";
import type { Turn } from "../state/formats.ts";
import { addPass, noPasses, onItsClock, roomAt, roomFrom } from "../state/passes.ts";
import { findFrame, findRun, type Reading, type Transition, type Writing } from "../state/run.ts";
import { type ParkPlace, type Place, type ThrottleWork, workIn, workRow } from "../state/work.ts";
import { atOnce, shortHash } from "../storage/keys.ts";
import { settle } from "./deliver.ts";
import { parkAt, partId } from "./parks.ts";
import { canTake } from "./rows.ts";

/** A test run has Throttles of its own. */
export const throttleId = ({ name, key }: Pace, testRunId: string | null): string =>
  `throttle ${shortHash([name, key ?? null, testRunId])}`;

const lineOf = (id: string) => ({ prefix: `${id}-`, lock: id });
const placeId = ({ throttle, ticket }: Turn) => `${throttle}-${ticket}`;

function readThrottle(read: Reading, id: string) {
  const row = read.table("work").get(id, id);
  const now = read.timeOfLastLock;
  const stored: ThrottleWork = row ? (workIn(row) as ThrottleWork) : { kind: "throttle", ...noPasses(now) };
  return { work: onItsClock(stored, now), dueAt: row?.dueAt, isSetBack: now + stored.ahead < stored.seenAt };
}

/** Gives what counts a branch as passed, if it may pass now. One that has waited brings its `turn`. */
export function tryToPass(read: Reading, id: string, pace: Pace, turn?: Turn): ((write: Writing) => void) | undefined {
  const pages = read.table("pages");
  pages.wantRange(lineOf(id), 1);
  if (turn) pages.want(placeId(turn), id);
  const { work, dueAt, isSetBack } = readThrottle(read, id);
  const per = toMilliseconds(pace.per);
  const own = turn && pages.get(placeId(turn), id);
  const [first] = own ? [] : pages.list(lineOf(id), 1);
  if (roomAt(work, pace.limit, per) <= 0 || (first && !(turn && placeId(turn) < first.id))) return undefined;
  return (write) => {
    if (own) write.table("pages").remove(own.id);
    const next = isSetBack ? atOnce(write.now) : (dueAt ?? write.now + per);
    write.table("work").insert(workRow(id, next, addPass(work, per)));
  };
}

/** Gives a branch that has parked its place in line. */
export const lineUp =
  (turn: Turn, place: Place): Transition =>
  (read) => {
    const { throttle: id, ticket } = turn;
    read.table("pages").want(placeId(turn), id);
    const { work, dueAt = Number.POSITIVE_INFINITY } = readThrottle(read, id);
    // It may still have its place, which is then written over.
    read.table("pages").get(placeId(turn), id);
    const keep = Math.max(work.keep, place.per);
    const lastTicket = ticket > (work.lastTicket ?? "") ? ticket : work.lastTicket;
    return (write) => {
      write.table("pages").insert({ id: placeId(turn), body: JSON.stringify(place) });
      const next = Math.min(dueAt, timeOfRoom(work, place, write.now));
      write.table("work").insert(workRow(id, next, { ...work, keep, lastTicket }));
    };
  };

/** Gives a ticket that comes after all others, whatever the clocks of their instances said. */
export function nextTicket(read: Reading, id: string): (write: Writing) => string {
  const { lastTicket } = readThrottle(read, id).work;
  return (write) => {
    if (lastTicket) write.ids.pass(lastTicket);
    return write.newId();
  };
}

function timeOfRoom(work: ThrottleWork, { limit, per }: Place, now: number): number {
  const time = roomFrom(work, limit, per) - work.ahead;
  return time > now ? time : atOnce(now);
}

/** The wait behind a place, unless its branch has gone. */
export function findWaiter(read: Reading, place: ParkPlace) {
  const run = findRun(read, place.run);
  if (!run?.live || run.row.status === "queued") return undefined;
  return blaming(run.id, () => {
    const wait = parkAt(run, findFrame(read, run, place.frame), place.park, "wait");
    if (!wait || !canTake(wait, read.now)) return undefined;
    // A retried run's wait may not have been opened again yet. It lines up anew when it is.
    return wait.park.settled || read.table("waits").get(partId(run, place.park, 0), run.id) ? wait : undefined;
  });
}

/** The timer: wakes as many as there is room for, and sets itself for when there will be more. */
export const wakeLine =
  (id: string): Transition =>
  (read) => {
    const { work } = readThrottle(read, id);
    const line = read
      .table("pages")
      .list(lineOf(id), read.slice.rows)
      .map((row) => ({ id: row.id, place: parsed<Place>(row) }));
    const firstLeft = line.findIndex(({ place }, ahead) => roomAt(work, place.limit, place.per) <= ahead);
    const front = firstLeft < 0 ? line : line.slice(0, firstLeft);
    const waiters = read.loader.map(front, ({ id: row, place }) => ({ row, wait: findWaiter(read, place) }));
    return (write) => {
      for (const { row, wait } of waiters) {
        // A run that stands still must hold nobody up. It asks again, with its ticket, when it next moves.
        const { pausedAt, hold } = wait?.run.state ?? {};
        if (!wait || pausedAt !== undefined || hold) write.table("pages").remove(row);
        // It may have been woken before, and not have had its turn yet.
        if (wait && !wait.park.settled) blaming(wait.run.id, () => settle(write, wait));
      }
      const [head] = line;
      const forgetsAt = (work.passes.at(-1)?.[0] ?? Number.NEGATIVE_INFINITY) + work.keep - work.ahead;
      const next = head ? timeOfRoom(work, head.place, write.now) : forgetsAt;
      if (head || next > write.now) write.table("work").insert(workRow(id, next, work));
      else write.table("work").remove(id);
    };
  };
