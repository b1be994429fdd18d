/* What is stored for Ask People beside its park: the question, each person's task, and who is away. */
import type { Absence, Param, QuestionOutcome, TaskDecision, TaskStatus } from "@signalbox/model";
import { indexKey } from "../storage/keys.ts";
import type { AbsenceRow, TaskRow } from "../storage/tables.ts";
import { accountIdOf } from "./accounts.ts";
import { parsed } from "./damage.ts";
import type { Reading } from "./run.ts";

/** The body of a row in `questions`. */
export interface QuestionBody {
  pipeline: string;
  title: string;
  message: string;
  fields: Param[];
  /** How many people were asked, and how many of them must approve. */
  people: number;
  needs: number;
  /** Addresses and groups. */
  except: string[];
  at: number;
  test?: boolean;
  outcome?: QuestionOutcome;
}

/** The body of a row in `tasks`. */
export interface TaskBody {
  person: string;
  /** Its place among those who were asked. A task that is handed on passes its place to the next. */
  place: number;
  guest?: boolean;
  handedFrom?: string;
  handedTo?: string;
  decision?: TaskDecision;
  /** Why the server gave up mailing it. */
  mailError?: string;
}

export interface StoredTask extends TaskBody {
  id: string;
  question: string;
  status: TaskStatus;
}

const PERSON_DIGITS = 24;

/** What the ids of a question's tasks begin with: the id of its park. */
export const tasksPrefix = (questionId: string): string => questionId.slice(0, questionId.lastIndexOf("-") + 1);

export const taskIdOf = (questionId: string, address: string): string =>
  tasksPrefix(questionId) + accountIdOf(address).slice(0, PERSON_DIGITS);

/** As opposed to the id of a wait. */
export const isTaskId = (id: string): boolean => id.length - tasksPrefix(id).length === PERSON_DIGITS;

export const taskIn = (row: TaskRow): StoredTask => ({
  ...parsed<TaskBody>(row),
  id: row.id,
  question: row.question,
  status: row.status,
});

export const taskRow = ({ id, question, status, ...body }: StoredTask, isTest: boolean): TaskRow => ({
  id,
  question,
  person: isTest ? null : indexKey(body.person),
  status,
  body: JSON.stringify(body),
});

export interface StoredAbsence extends Absence {
  person: string;
}

export const absenceIn = (row: AbsenceRow): StoredAbsence => parsed<StoredAbsence>(row);

export const isAway = ({ from, until }: Absence, now: number): boolean =>
  Date.parse(from) <= now && now < Date.parse(until);

/** For each of these people who is away now, their deputy. */
export function deputiesOf(read: Reading, people: string[]): (string | undefined)[] {
  const ids = people.map(indexKey);
  for (const id of ids) read.table("absences").want(id, null);
  return ids.map((id) => {
    const row = read.table("absences").get(id, null);
    const absence = row && absenceIn(row);
    return absence && isAway(absence, read.now) ? absence.deputy : undefined;
  });
}
