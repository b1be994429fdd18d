/* Telling people of their tasks: by the node's Notify branch if that is wired, and else by the server's mail. */

import { type Duration, Fault } from "@signalbox/model";
import { endOf } from "@signalbox/model/calendar";
import { findAccounts } from "../state/accounts.ts";
import type { Poll, WaitPark } from "../state/formats.ts";
import type { Writing } from "../state/run.ts";
import { type Change, type EditedRun, findFrame, type Reading, type Run } from "../state/run.ts";
import { deputiesOf, type StoredTask, taskIn } from "../state/tasks.ts";
import type { ChoreOf } from "../waits/closing.ts";
import { editPark, type Parked, parkAt, partsPrefix, placeOf } from "../waits/parks.ts";
import { barsToTakingOver, questionIdOf } from "../waits/polls.ts";
import { canTake, type OpenEntry } from "../waits/rows.ts";
import { beginRound } from "./loops.ts";
import { addMail } from "./mail.ts";

const hasBranch = ({ run, park }: Parked) => run.version.graph.iterationTargets(park.node).length > 0;

/** Has everyone with an open task told or, given a `task`, only its owner. */
export function notify(run: EditedRun, wait: Parked<WaitPark>, about: { reminder: number; task?: string }): void {
  if (!hasBranch(wait) && (run.isTest || !run.write.post.mails)) return;
  run.addChore({ do: "notify", frame: wait.frame.id, park: wait.number, ...about });
  run.wake();
}

/** The owners of these tasks, and the deputies of those who are away. */
function recipientsOf(read: Reading, questionId: string, tasks: StoredTask[], reminder: number) {
  const owners = tasks.map(({ person }) => person);
  const deputies = deputiesOf(read, owners);
  const named = deputies.filter((deputy) => deputy !== undefined);
  const bars = barsToTakingOver(read, questionId, named);
  const able = new Set(named.filter((_, index) => !bars[index]));
  // At the start they have only just been found to be enabled.
  const accounts = reminder > 0 ? findAccounts(read, owners) : [];
  return tasks.flatMap((task, index) => {
    const deputy = deputies[index];
    if (accounts[index]?.disabled) return [];
    return [task.person, ...(deputy !== undefined && able.has(deputy) ? [deputy] : [])].map((to) => ({ task, to }));
  });
}

/** The chore that tells the next slice of people. */
export function notifySlice(read: Reading, run: Run, chore: ChoreOf<"notify">): Change {
  const wait = parkAt(run, findFrame(read, run, chore.frame), chore.park, "wait");
  // A run that is failing sets the branches and the mail aside with all else, so that a retry sends them.
  if (!wait || wait.park.settled) return () => {};
  const { reminder, task, after } = chore;
  const table = read.table("tasks");
  const rows = task
    ? [table.get(task, run.id) ?? []].flat()
    : table.list({ prefix: partsPrefix(run, chore.park), after, lock: run.id }, read.slice.rows);
  const open = rows.filter(({ status }) => status === "open").map(taskIn);
  const recipients = recipientsOf(
    read,
    questionIdOf(wait),
    open.sort((a, b) => a.place - b.place),
    reminder,
  );
  return (write) => {
    const { run: edited, park } = editPark(write, wait);
    if (hasBranch(wait) && recipients.length > 0) {
      const poll = park.poll as Poll;
      const items = recipients.map(({ task: { id, guest, person }, to }) => ({
        person: to,
        url: write.post.urlOf(id, !!guest && to === person && !run.isTest),
        reminder,
      }));
      beginRound(edited, wait, items, poll.notified);
      poll.notified += items.length;
    } else for (const { task, to } of recipients) addMail(write, { task: task.id, to, reminder }, run.id);
    if (!task && rows.length === write.slice.rows) edited.goOnLater({ ...chore, after: rows.at(-1)?.id });
  };
}

function nextReminder({ every, nextAt, after }: { every: number; nextAt: number; after?: Duration }, write: Writing) {
  try {
    const ends = after ? [nextAt, write.now].map((from) => endOf(after, from, write.catalog.calendars)) : [];
    const working = ends.find((end) => end > write.now);
    if (working !== undefined) return working;
  } catch (thrown) {
    // A calendar that has been deleted must not silence the reminders.
    if (!(thrown instanceof Fault)) throw thrown;
  }
  return nextAt + (Math.floor(Math.max(write.now - nextAt, 0) / every) + 1) * every;
}

/** A reminder's timer has fired. Those that were missed while the server was down make only this one. */
export function remind(entry: OpenEntry): Change {
  return (write) => {
    const { run, park } = editPark(write, entry);
    const reminders = park.poll?.reminders;
    if (!reminders || !canTake(entry, write.now)) return write.table("waits").remove(entry.row.id);
    reminders.nextAt = nextReminder(reminders, write);
    reminders.sent++;
    write.table("waits").update({ ...entry.row, dueAt: reminders.nextAt });
    run.record({ kind: "reminded", ...placeOf(entry) });
    run.startAfresh();
    notify(run, entry, { reminder: reminders.sent });
  };
}
