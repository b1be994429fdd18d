import { indexKey, prefixRange, type TaskRow, tasksPrefix } from "@signalbox/engine";
import type { TaskStatus } from "@signalbox/model";
import { and, desc, eq, inArray, lt, ne, sql } from "drizzle-orm";
import { absences, questions, tasks, waits } from "../schema/tables.ts";
import { select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { finds, leading, ownedBy, within } from "./clauses.ts";
import { type Page, type PageRequest, toPage } from "./page.ts";
import { UNBOUNDED } from "./search.ts";

const isAwaited = finds(waits, eq(waits.id, tasks.question));

/** These people's tasks with these statuses. The `open` ones are only those whose question is still awaited. */
export async function listTasks(
  store: SqlStore,
  { people, statuses }: { people: string[]; statuses: TaskStatus[] },
  { limit, before = UNBOUNDED.before }: PageRequest,
): Promise<Page<TaskRow>> {
  const newest = (person: string, status: TaskStatus) =>
    store.select(
      select()
        .from(tasks)
        .where(
          and(
            sql`${tasks.person} is not null`,
            leading(tasks.person, indexKey(person)),
            eq(tasks.status, status),
            lt(tasks.id, before),
            status === "open" ? isAwaited : undefined,
          ),
        )
        .orderBy(desc(tasks.person), desc(tasks.status), desc(tasks.id))
        .limit(limit + 1),
    );
  const found = await Promise.all(people.flatMap((person) => statuses.map((status) => newest(person, status))));
  return toPage(
    found.flat().sort((a, b) => (a.id < b.id ? 1 : -1)),
    limit,
    ({ id }) => id,
  );
}

/** The absences, past, present or to come, for which this person is the deputy. */
export const listAbsencesCoveredBy = (store: SqlStore, deputy: string) =>
  store.select(
    select()
      .from(absences)
      .where(eq(absences.deputy, indexKey(deputy))),
  );

export async function listQuestionIds(
  store: SqlStore,
  runId: string,
  { limit, before = UNBOUNDED.before }: PageRequest,
) {
  const found = await store.select(
    select({ id: questions.id })
      .from(questions)
      .where(and(ownedBy(questions, runId), lt(questions.id, before)))
      .orderBy(desc(questions.id))
      .limit(limit + 1),
  );
  return toPage(
    found.map(({ id }) => id),
    limit,
    String,
  );
}

/** A question's tasks, those that were decided or handed on first. */
export const tasksOfQuestion = (store: SqlStore, questionId: string, limit: number, onlyDecided = false) =>
  store.select(
    select()
      .from(tasks)
      .where(
        and(
          within(tasks.id, prefixRange(tasksPrefix(questionId))),
          onlyDecided ? inArray(tasks.status, ["approved", "rejected"]) : ne(tasks.status, "stood-in"),
        ),
      )
      .orderBy(inArray(tasks.status, ["open", "closed"]), tasks.id)
      .limit(limit),
  );
