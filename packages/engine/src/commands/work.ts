/*
 * The commands floor: the only way in. A command is a transition that a caller waits for. This file holds what nobody
 * waits for: the work that the floors below put on the batch's list or store for later, and whatever is due.
 */

import { OVERTIME } from "../batch/batch.ts";
import { admit } from "../signals/admission.ts";
import { continueEmit } from "../signals/emit.ts";
import { close, emptyBox, startGathered } from "../signals/gathering.ts";
import { admitAll, rekey } from "../signals/requeue.ts";
import { findSaved, removeSaved } from "../signals/saved.ts";
import { LEASE_MILLISECONDS } from "../state/call.ts";
import { blaming, DAMAGED_RUN, salvage } from "../state/damage.ts";
import { countWork } from "../state/doubt.ts";
import type { CallBody } from "../state/formats.ts";
import { JOB_TIMERS, jobIn } from "../state/jobs.ts";
import { forget } from "../state/memory.ts";
import { type Change, edit, findRun, type Reading, type Transition, wantRun } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { expireRow } from "../state/shared.ts";
import { type Gathering, type StoredWork, type ThrottleWork, type Work, workIn, workRow } from "../state/work.ts";
import { advance } from "../steps/advance.ts";
import { claimDueCall } from "../steps/calls.ts";
import { dropJob, offerDueJob, timeOutJob } from "../steps/jobs.ts";
import { alert, noteMendedBeneath, stopRun } from "../steps/life.ts";
import { claimDueMail, isMailId } from "../steps/mail.ts";
import { remind } from "../steps/notify.ts";
import { stopChildren } from "../steps/stop-children.ts";
import { atOnce, ownerOf } from "../storage/keys.ts";
import type { DueQuery } from "../storage/store.ts";
import type { CallRow, TimedTable, WorkRow } from "../storage/tables.ts";
import { awaitTurn, giveWay } from "../waits/conversations.ts";
import { tellEnd, timeOut } from "../waits/deliver.ts";
import { isOrphaned } from "../waits/parks.ts";
import { findOpen, isClearingUp } from "../waits/rows.ts";
import { lineUp, wakeLine } from "../waits/throttles.ts";
import { continueList } from "./emit-list.ts";
import { type DueRow, endPause } from "./pauses.ts";
import { free, purgeParts } from "./purge.ts";
import { fireSchedule, nextTime } from "./schedules.ts";
import { clearAway, clearAwayId } from "./trouble.ts";

export function perform(work: Work): Transition {
  switch (work.kind) {
    case "advance":
      return advance(work.runId, work.moves);
    case "cancel":
    case "dismiss":
      return stopRun(work);
    case "stop-children":
      return stopChildren(work);
    case "mended-beneath":
      return noteMendedBeneath(work.runId);
    case "count-work":
      return countWork(work.runId, work.change);
    case "admit":
      return admit(work.pipeline, work.hash);
    case "line-up":
      return lineUp(work.turn, work.place);
    case "await-turn":
      return awaitTurn(work.id, work.place);
    case "give-way":
      return giveWay(work.id, work.speaker);
    case "forget":
      return forget(work.id, work.run);
    case "start-gathered":
      return startGathered(work.id, work.gathering, work.byTime);
    case "tell-end":
      return tellEnd(work);
    case "alert":
      return alert(work);
    case "purge":
      return purgeParts(work.run);
    case "free":
      return free(work.blob);
    case "drop-job":
      return dropJob(work.id);
    case "job-timeout":
      return timeOutJob(work.id);
    case "stored":
      return (read) => takeStored(read, work.id, Number.POSITIVE_INFINITY);
  }
}

function performStored(row: WorkRow, work: Exclude<StoredWork, ThrottleWork | Gathering>): Transition {
  switch (work.kind) {
    case "emit":
      return (read) => continueEmit(read, work);
    case "emit-list":
      return continueList(row.id, work);
    case "schedule":
      return (read) => fireSchedule(read, row, work);
    case "empty-box":
      return emptyBox(work);
    case "rekey":
      return rekey(work);
    case "admit-all":
      return admitAll(work);
    case "pause":
      return (read) => endPause(read, work);
    case "clear-away":
      return clearAway(work);
    case "reset-times":
      return resetTimes(work.table, work.after, false);
    default:
      return perform(work);
  }
}

/** Removes the row and does a slice of its work, which stores whatever is then left. */
function takeStored(read: Reading, id: string, until = read.now): Change | undefined {
  const row = read.table("work").get(id, id);
  if (!row || row.dueAt > until || read.workBegun.has(id)) return undefined;
  const work = workIn(row);
  // Others read these two rows, and must never find them missing halfway.
  if (work.kind === "throttle") return wakeLine(id)(read);
  if (work.kind === "gathering") return (write) => close(write, id, work, true);
  return (write) => {
    write.workBegun.add(id);
    write.table("work").remove(id);
    return performStored(row, work);
  };
}

/** For a caller who waits for stored work: takes it a slice further, and says whether there was any left. */
export const pushWork =
  (id: string): Command<boolean> =>
  (read) => {
    const isLeft = read.workBegun.has(id) || read.table("work").get(id, id) !== undefined;
    return (write) => {
      if (isLeft) write.later({ kind: "stored", id });
      return isLeft;
    };
  };

function timeOutIfDue(read: Reading, id: string): Change | undefined {
  wantRun(read, ownerOf(id));
  const row = read.table("waits").get(id, ownerOf(id));
  if (!row || row.dueAt === null || row.dueAt > read.now) return undefined;
  const entry = findOpen(read, row);
  // A row without an open wait behind it would otherwise stay due for ever.
  if (!entry) return (write) => write.table("waits").remove(id);
  const { run, frame, park } = entry;
  const { ending, deadline = Number.POSITIVE_INFINITY, chores = [] } = run.state;
  // A chore is about to close this wait, to move its deadline, or to give it what came in time.
  const isOvertaken = chores.some(
    (chore) => ["set-deadline", "open", "move", "watch"].includes(chore.do) || isOrphaned(run, frame, park.within),
  );
  if (ending || isOvertaken || Math.min(row.dueAt, park.deadline ?? row.dueAt) >= deadline)
    return (write) => edit(write, run).wake();
  if (row.kind === "reminder") return remind(entry);
  return (write) => blaming(run.id, () => timeOut(write, entry));
}

/** A call's row stays due until its run has removed it. If that work has been put off, the timer would find it without end. */
function hastenClosing(read: Reading, runId: string): Change | undefined {
  const run = findRun(read, runId);
  if (run?.body.error?.code === DAMAGED_RUN) return (write) => write.later({ kind: "stored", id: clearAwayId(runId) });
  return run?.live && (!run.reachable || isClearingUp(run)) ? (write) => edit(write, run).wake() : undefined;
}

const WHEN_DUE: Record<TimedTable, (read: Reading, id: string, lane?: string) => Change | undefined> = {
  runs(read, id) {
    const run = findRun(read, id);
    return run?.live ? (write) => edit(write, run).wake() : undefined;
  },
  waits: timeOutIfDue,
  saved(read, id) {
    const row = findSaved(read, id);
    return row && ((write) => removeSaved(write, row));
  },
  calls(read, id, lane) {
    const take = lane === JOB_TIMERS ? offerDueJob : isMailId(id) ? claimDueMail : claimDueCall;
    return take(read, id) ?? hastenClosing(read, ownerOf(id));
  },
  work: (read, id) => takeStored(read, id),
  shared: expireRow,
};

/** What is due at once sorts before every timer, and would keep them waiting for as long as there is any. */
const timersFirst = (query: DueQuery): DueQuery[] => [
  { ...query, onlyTimers: true },
  { ...query, until: -1 },
];

/** Finds a slice of what is due, with the calls of these lanes as far as there is room for them. */
export function findDue(read: Reading, lanes: readonly string[]): DueRow[] {
  const slice = { kind: "due" as const, until: read.now, limit: read.slice.rows };
  const inTables = (["waits", "runs", "work", "saved", "shared"] as const).flatMap((table) =>
    table === "runs" || table === "work" ? timersFirst({ ...slice, table }) : { ...slice, table },
  );
  const inLanes = lanes
    .map((lane) => ({
      ...slice,
      table: "calls" as const,
      lane,
      limit: Math.min(read.callRoom.roomIn(lane), slice.limit),
    }))
    .filter(({ limit }) => limit > 0)
    .flatMap(timersFirst);
  const queries: DueQuery[] = [...inTables, ...inLanes];
  const found = read.due(queries);
  return queries.flatMap(({ table, lane, onlyTimers, limit }, index): DueRow[] => {
    const ids = found[index] as string[];
    if (lane === undefined) return ids.map((id) => ({ table, onlyTimers, id }));
    // Another try has stood in line once already. The calls that have had none get the room that is left.
    const taken = onlyTimers ? 0 : (found[index - 1] as string[]).length;
    return ids.slice(0, Math.max(limit - taken, 0)).map((id) => ({ table, lane, id }));
  });
}

/** Takes on rows that are due, as far as the batch has room, and says whether there were any. */
export const doWhatIsDue =
  (find: (read: Reading) => DueRow[]): Command<boolean> =>
  (read) => {
    const rows = find(read);
    return (write) => {
      for (const [index, { table, id, lane, onlyTimers }] of rows.entries()) {
        // The first of each kind goes even in a full batch, so that no load stops the timers.
        const isFirst = rows[index - 1]?.table !== table || rows[index - 1]?.onlyTimers !== onlyTimers;
        write.add((read) => (isFirst || !read.isPast(OVERTIME) ? WHEN_DUE[table](read, id, lane) : undefined));
      }
      return rows.length > 0;
    };
  };

/** The latest time at which a row could be due if that were set now. */
function timeFromNow(read: Reading, row: WorkRow): number | null {
  const work = row.dueAt > read.now ? workIn(row) : undefined;
  if (work?.kind === "schedule") return nextTime(read, work);
  if (work?.kind === "gathering" || work?.kind === "pause") return read.now + work.lasts;
  return work?.kind === "throttle" && work.seenAt > read.now + work.ahead ? read.now : null;
}

/** The same for a call: the end of its lease or pause, or its place in line. */
function timeOfCallFromNow({ now }: Reading, row: CallRow): number | null {
  const { leased, dueAt, body } = row;
  if (!leased && dueAt < 0) return atOnce(now);
  const lasts = leased
    ? (jobIn(row)?.leaseMs ?? LEASE_MILLISECONDS)
    : dueAt > now
      ? salvage<CallBody>(body).pause
      : undefined;
  return lasts === undefined ? null : now + lasts;
}

/** The one row by which a reset goes on. It sorts before all that the reset looks at. */
const RESET = "!";
const AFTER_RESET = "#";

/**
 * Timers and leases that a clock which was ahead has set would otherwise stay silent until it has caught up, and the calls
 * and jobs that it has put in line would be overtaken by all new ones.
 *
 * A new reset takes the place of one that is under way, so that a server which keeps restarting does not pile them up.
 */
export const resetTimes =
  (table: "work" | "calls", after = AFTER_RESET, isNew = true): Transition =>
  (read) => {
    read.table("work").want(RESET, RESET);
    const found = read.table(table).list({ after, lock: null }, read.slice.rows);
    if (read.table("work").get(RESET, RESET) && !isNew) return undefined;
    const late = found.flatMap((row) => {
      const dueAt = "leased" in row ? timeOfCallFromNow(read, row) : timeFromNow(read, row);
      return dueAt && dueAt < row.dueAt ? { id: row.id, dueAt, was: row.dueAt } : [];
    });
    const rows = read.loader.map(late, ({ id, dueAt, was }) => {
      const row = read.table(table).confirm(id, table === "work" ? id : ownerOf(id));
      return row?.dueAt === was ? { ...row, dueAt } : undefined;
    });
    return (write) => {
      for (const row of rows) if (row) write.table(table).update(row);
      if (found.length < write.slice.rows)
        return table === "work" ? resetTimes("calls", AFTER_RESET, isNew) : undefined;
      const rest: StoredWork = { kind: "reset-times", table, after: found.at(-1)?.id };
      write.table("work").insert(workRow(RESET, atOnce(write.now), rest));
    };
  };
