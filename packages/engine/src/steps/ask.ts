/* Opening a wait for people: who is asked, and their tasks. */
import { Fault, LIMITS } from "@signalbox/model";
import type { Question } from "@signalbox/nodes";
import { OVERTIME } from "../batch/batch.ts";
import { findAccounts, membersOf } from "../state/accounts.ts";
import { parsed } from "../state/damage.ts";
import type { Packed, WaitPark } from "../state/formats.ts";
import { type Change, type EditedRun, edit, type Reading, type Run } from "../state/run.ts";
import { type QuestionBody, type TaskBody, taskIdOf, taskRow } from "../state/tasks.ts";
import { shortHash, sortable, storedTitle } from "../storage/keys.ts";
import type { ChoreOf } from "../waits/closing.ts";
import { type Parked, parkId } from "../waits/parks.ts";
import { questionIdOf } from "../waits/polls.ts";
import { notify } from "./notify.ts";
import type { Step } from "./step.ts";

const isAddress = (name: string) => name.includes("@");
const pagesPrefix = (run: Run, park: number) => `${parkId(run, park)}!`;

function expand(read: Reading, names: string[]): Set<string> {
  const people = new Set<string>();
  for (const name of new Set(names)) {
    for (const person of isAddress(name) ? [name] : membersOf(read, name, LIMITS.peopleAsked + 1)) people.add(person);
    if (people.size > LIMITS.peopleAsked)
      throw new Fault("too-many-people", "Ask People can name at most 10,000 people, with its groups expanded.");
  }
  return people;
}

const STANDING = { enabled: "e", disabled: "d", noAccount: "n" };

const standingsOf = (read: Reading, addresses: string[]): string =>
  findAccounts(read, addresses)
    .map((account) => (!account ? STANDING.noAccount : account.disabled ? STANDING.disabled : STANDING.enabled))
    .join("");

/** A group lists only enabled accounts, so only these need to be looked up. */
const addressesIn = ({ people }: Question): string[] => [...new Set(people.filter(isAddress))];

const lookedUpBy = ({ branch }: Step) => (branch.at === "node" ? branch.lookedUp : undefined);

/** Looks up a slice of a long list, while more than one is left. The branch stays first in line, and its step begins again. */
export function lookUpAhead(read: Reading, step: Step, question: Question): Change | undefined {
  const addresses = addressesIn(question);
  const most = read.slice.rows * OVERTIME;
  if (step.branch.at !== "node" || step.frame.loop?.toolCall || addresses.length > LIMITS.peopleAsked) return undefined;
  const before = lookedUpBy(step);
  const from = before?.standings.length ?? 0;
  if (addresses.length - from <= most) return undefined;
  const standings = (before?.standings ?? "") + standingsOf(read, addresses.slice(from, from + most));
  const list = shortHash(addresses);
  // One that comes out differently each time has to be looked up at once.
  if (before && before.list !== list) return undefined;
  return (write) => {
    edit(write, step.run).tired = true;
    Object.assign(step.branch, { lookedUp: { standings, list } });
  };
}

function choosePeople(read: Reading, step: Step, question: Question): TaskBody[] {
  const { people, except, guests } = question;
  const [named, excepted] = [expand(read, people), expand(read, except)];
  const [addresses, before] = [addressesIn(question), lookedUpBy(step)];
  const known = before && before.list === shortHash(addresses) ? before.standings : "";
  const letters = known + standingsOf(read, addresses.slice(known.length));
  const standings = new Map(addresses.map((address, index) => [address, letters[index]]));
  return [...named]
    .filter((person) => !excepted.has(person) && standings.get(person) !== STANDING.disabled)
    .map((person, place) => ({
      person,
      place,
      guest: (guests && standings.get(person) === STANDING.noAccount) || undefined,
    }));
}

function notEnoughPeople({ people }: Question, needs: number, found: number): Fault {
  const names =
    people.length > 0 ? `Of ${people.slice(0, 5).join(", ")}${people.length > 5 ? " and the rest" : ""}` : "";
  const who = found === 0 ? "nobody" : found === 1 ? "only 1 person" : `only ${found} people`;
  const cause = names ? `${names}, ${who} can be asked` : "People names nobody";
  return new Fault(
    "not-enough-people",
    `${cause}, and ${needs} must approve. Disabled accounts and those in Except do not count.`,
  );
}

/** Finds the people, and gives what makes a new wait one for them. That says who they are, for the journal. */
export function planPoll(
  read: Reading,
  step: Step,
  question: Question,
): (run: EditedRun, wait: Parked<WaitPark>) => Packed {
  const { title, message, fields, except, remindEvery, remindAfter: after } = question;
  const tasks = choosePeople(read, step, question);
  const people = tasks.length;
  const needs = question.needs === "all" ? Math.max(people, 1) : question.needs;
  if (people < needs) throw notEnoughPeople(question, needs, people);
  // One more rejection than there are people to spare puts approval out of reach.
  const rejections = Math.min(question.rejections, people - needs + 1);
  return (run, wait) => {
    const { write } = run;
    Object.assign(wait.park, {
      size: remindEvery ? 2 : 1,
      forSignals: true,
      poll: {
        ...{ title: storedTitle(title), needs, rejections, approved: 0, rejected: 0, notified: 0 },
        reminders: remindEvery ? { every: remindEvery, sent: 0, nextAt: write.now + remindEvery, after } : undefined,
      },
    } satisfies Partial<WaitPark>);
    const about = { pipeline: run.row.pipeline, at: write.now, test: run.isTest || undefined };
    const body: QuestionBody = { ...about, title, message, fields, people, needs, except };
    write.table("questions").insert({ id: questionIdOf(wait), body: JSON.stringify(body) });
    for (let from = 0; from < people; from += write.slice.rows) {
      const page = JSON.stringify(tasks.slice(from, from + write.slice.rows));
      write.table("pages").insert({ id: pagesPrefix(run, wait.number) + sortable(from), body: page });
    }
    run.state.acted ||= "to-no-effect";
    run.addChore({ do: "give-tasks", park: wait.number });
    notify(run, wait, { reminder: 0 });
    return run.pack({ people: tasks.map(({ person }) => person) });
  };
}

/** The chore that makes the next page of a question's tasks. */
export function giveTasks(read: Reading, run: Run, chore: ChoreOf<"give-tasks">): Change {
  const [page, more] = read.table("pages").list({ prefix: pagesPrefix(run, chore.park), lock: run.id }, 2);
  const question = questionIdOf({ run, number: chore.park });
  const tasks = page ? parsed<TaskBody[]>(page) : [];
  return (write) => {
    if (page) write.table("pages").remove(page.id);
    for (const task of tasks) {
      const id = taskIdOf(question, task.person);
      write.table("tasks").insert(taskRow({ ...task, id, question, status: "open" }, run.isTest));
    }
    if (more) edit(write, run).goOnLater(chore);
  };
}
