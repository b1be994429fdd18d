/*
 * A wait for people. It has no subscription, so no signal, answer or link can reach it: only a vote can. Its tasks are
 * open for as long as its row in `waits` is there, so they all close, or are set aside, in one commit with that row.
 */
import { type Account, type Actor, groupsOf } from "@signalbox/model";
import type { Vote } from "@signalbox/nodes";
import { findAccounts } from "../state/accounts.ts";
import { Damage, parsed } from "../state/damage.ts";
import type { Poll, WaitPark } from "../state/formats.ts";
import { gather } from "../state/gathered.ts";
import { type Change, edit, type Reading, type Run, type Writing } from "../state/run.ts";
import { type QuestionBody, taskIdOf } from "../state/tasks.ts";
import { ownerOf } from "../storage/keys.ts";
import type { ChoreOf } from "./closing.ts";
import { settle } from "./deliver.ts";
import { editPark, type Parked, partId, partsPrefix, placeOf } from "./parks.ts";

export const questionIdOf = ({ run, number }: Pick<Parked, "run" | "number">): string => partId(run, number, 0);

export function readQuestion(read: Reading, id: string): QuestionBody {
  const row = read.table("questions").get(id, ownerOf(id));
  if (!row) throw new Damage(`The question ${id} is missing.`);
  return parsed<QuestionBody>(row);
}

export function castVote(write: Writing, wait: Parked<WaitPark>, vote: Vote, by: Actor): void {
  const { run, park } = editPark(write, wait);
  const poll = park.poll as Poll;
  gather(run, wait.number, park.arrivals, poll.approved + poll.rejected, vote);
  poll[vote.approved ? "approved" : "rejected"]++;
  run.record({ kind: "decision", ...placeOf(wait), by, output: run.pack(vote) });
  if (poll.approved >= poll.needs) poll.outcome = "approved";
  else if (poll.rejected >= poll.rejections) poll.outcome = "rejected";
  if (poll.outcome) settle(write, wait);
}

export const isExcepted = ({ except }: Pick<QuestionBody, "except">, account: Account): boolean =>
  [account.email, ...groupsOf(account)].some((name) => except.includes(name));

/** For each of these people, why they cannot take over somebody's task in this question, if they cannot. */
export function barsToTakingOver(read: Reading, questionId: string, people: string[]) {
  const lock = ownerOf(questionId);
  const ids = people.map((person) => taskIdOf(questionId, person));
  for (const id of ids) read.table("tasks").want(id, lock);
  return findAccounts(read, people).map((account, index) => {
    if (!account || account.disabled) return "no-account";
    if (isExcepted(readQuestion(read, questionId), account)) return "excepted";
    return read.table("tasks").get(ids[index] as string, lock) ? "already-asked" : undefined;
  });
}

/** The chore that notes how a question has ended, and takes its open tasks out of the index of people's lists. */
export function closeTasks(read: Reading, run: Run, chore: ChoreOf<"close-tasks">): Change {
  const id = questionIdOf({ run, number: chore.park });
  read.table("questions").want(id, run.id);
  const range = { prefix: partsPrefix(run, chore.park), after: chore.after, lock: run.id };
  const rows = read.table("tasks").list(range, read.slice.rows);
  const question = chore.after === undefined ? readQuestion(read, id) : undefined;
  return (write) => {
    if (question)
      write.table("questions").update({ id, body: JSON.stringify({ ...question, outcome: chore.outcome }) });
    for (const row of rows) if (row.status === "open") write.table("tasks").update({ ...row, status: "closed" });
    if (rows.length === write.slice.rows) edit(write, run).goOnLater({ ...chore, after: rows.at(-1)?.id });
  };
}
