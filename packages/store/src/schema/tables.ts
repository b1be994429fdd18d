/*
 * The tables of both databases. They are written in drizzle's PostgreSQL form, and `npm run migrations` derives
 * SQLite's from them. The engine's `Tables` says what each field means.
 *
 *   runs ─┬─ waits      what a run awaits, found by address and by deadline
 *         ├─ calls      its outside calls that have no result yet
 *         ├─ frames     the live iterations of its For Each nodes
 *         ├─ questions  what its Ask People nodes have asked
 *         ├─ tasks      each person's part in one of those
 *         ├─ journal    what it has done
 *         └─ pages      pieces of its long lists, and of a long list of emits
 *   terms               finds runs by key and by metadata
 *   firings             every emit, and what came of it
 *   saved               signals that are kept for a wait to come
 *   blobs, holds        large values, and who needs each
 *   work                what is left for later: schedules, and the rest of what was too wide for one commit
 *   shared              the rows of users' tables
 *   seen                idempotency keys and emit ids that have been used
 *   sessions, queue     the run that has each session's key; the runs that wait under a concurrency limit
 *   catalog, versions   what is published, and the pipeline files that runs follow
 *   documents           what only the server reads: drafts, secrets, tokens and settings
 *   accounts, members   people, and who is in each group
 *   audit               who did what; rows are only ever added
 *   absences            who is away, and their deputy
 *   tallies             counts
 *
 * Every row has a text id. One that belongs to a run begins with the run's id and "-", so no table has a foreign key.
 */
import type { TableName, Tables, WaitRow } from "@signalbox/engine";
import type { EmitOutcome, RunStatus, TaskStatus } from "@signalbox/model";
import { sql } from "drizzle-orm";
import { index, pgTable } from "drizzle-orm/pg-core";
import { bytewise, id, sparseIndex, text, whole } from "./columns.ts";

export const runs = pgTable(
  "runs",
  {
    id: id(),
    pipeline: bytewise("pipeline").notNull(),
    version: whole("version").notNull(),
    status: bytewise("status").$type<RunStatus>().notNull(),
    parentRunId: bytewise("parent_run_id"),
    testRunId: bytewise("test_run_id"),
    startedAt: whole("started_at").notNull(),
    endedAt: whole("ended_at"),
    dueAt: whole("due_at"),
    body: text("body").notNull(),
    state: text("state"),
  },
  (run) => [
    sparseIndex("runs_by_due_at", run.dueAt),
    index("runs_by_pipeline_status").on(run.pipeline, run.status, run.id),
    index("runs_by_status").on(run.status, run.id),
    sparseIndex("runs_by_parent_run_id", run.parentRunId, run.id),
  ],
);

export const waits = pgTable(
  "waits",
  {
    id: id(),
    address: bytewise("address"),
    dueAt: whole("due_at"),
    pipeline: bytewise("pipeline").notNull(),
    kind: bytewise("kind").$type<WaitRow["kind"]>().notNull(),
    title: text("title"),
    body: text("body").notNull(),
  },
  (wait) => [
    sparseIndex("waits_by_address", wait.address, wait.id),
    sparseIndex("waits_by_due_at", wait.dueAt),
    index("waits_by_kind_pipeline_due_at").on(wait.kind, wait.pipeline, wait.dueAt, wait.id),
    index("waits_with_title").on(wait.dueAt, wait.id).where(sql`"title" is not null`),
  ],
);

export const questions = pgTable("questions", { id: id(), body: text("body").notNull() });

export const tasks = pgTable(
  "tasks",
  {
    id: id(),
    question: bytewise("question").notNull(),
    person: bytewise("person"),
    status: bytewise("status").$type<TaskStatus>().notNull(),
    body: text("body").notNull(),
  },
  (task) => [sparseIndex("tasks_by_person_status", task.person, task.status, task.id)],
);

export const absences = pgTable(
  "absences",
  { id: id(), deputy: bytewise("deputy").notNull(), body: text("body").notNull() },
  (absence) => [index("absences_by_deputy").on(absence.deputy, absence.id)],
);

export const saved = pgTable(
  "saved",
  {
    id: id(),
    box: bytewise("box").notNull(),
    runId: bytewise("run_id"),
    signal: bytewise("signal").notNull(),
    key: bytewise("key"),
    dueAt: whole("due_at"),
    body: text("body").notNull(),
  },
  (signal) => [
    index("saved_by_box").on(signal.box, signal.id),
    sparseIndex("saved_by_run_id", signal.runId, signal.id),
    sparseIndex("saved_by_due_at", signal.dueAt),
    index("saved_by_signal").on(signal.signal, signal.id),
    sparseIndex("saved_by_key", signal.key, signal.id),
  ],
);

export const calls = pgTable(
  "calls",
  {
    id: id(),
    lane: bytewise("lane").notNull(),
    dueAt: whole("due_at").notNull(),
    leased: whole("leased").notNull(),
    body: text("body").notNull(),
  },
  (call) => [index("calls_by_lane_due_at").on(call.lane, call.dueAt)],
);

export const work = pgTable(
  "work",
  { id: id(), dueAt: whole("due_at").notNull(), body: text("body").notNull() },
  (row) => [index("work_by_due_at").on(row.dueAt)],
);

export const shared = pgTable("shared", { id: id(), dueAt: whole("due_at"), body: text("body").notNull() }, (row) => [
  sparseIndex("shared_by_due_at", row.dueAt),
]);

export const holds = pgTable(
  "holds",
  { id: id(), holder: bytewise("holder").notNull(), held: bytewise("held").notNull() },
  (hold) => [index("holds_by_held").on(hold.held, hold.id)],
);

export const seen = pgTable("seen", { id: id(), owner: bytewise("owner").notNull() });
export const sessions = pgTable("sessions", { id: id(), owner: bytewise("owner").notNull() });
export const queue = pgTable("queue", { id: id(), owner: bytewise("owner").notNull() });

export const pages = pgTable("pages", { id: id(), body: text("body").notNull() });
export const frames = pgTable("frames", { id: id(), body: text("body").notNull() });
export const blobs = pgTable("blobs", { id: id(), body: text("body").notNull() });
export const journal = pgTable("journal", { id: id(), body: text("body").notNull() });
export const versions = pgTable("versions", { id: id(), body: text("body").notNull() });

export const firings = pgTable(
  "firings",
  {
    id: id(),
    signal: bytewise("signal").notNull(),
    key: bytewise("key"),
    outcome: bytewise("outcome").$type<EmitOutcome>().notNull(),
    sender: bytewise("sender"),
    at: whole("at").notNull(),
    body: text("body").notNull(),
  },
  (firing) => [
    index("firings_by_signal").on(firing.signal, firing.id),
    sparseIndex("firings_by_key", firing.key, firing.id),
    index("firings_by_outcome").on(firing.outcome, firing.id),
    sparseIndex("firings_by_sender", firing.sender, firing.id),
  ],
);

export const terms = pgTable("terms", { id: id() });

export const catalog = pgTable(
  "catalog",
  { id: id(), revision: whole("revision").notNull(), body: text("body") },
  (entry) => [index("catalog_by_revision").on(entry.revision)],
);

export const documents = pgTable("documents", {
  id: id(),
  revision: whole("revision").notNull(),
  body: text("body").notNull(),
});

export const accounts = pgTable(
  "accounts",
  { id: id(), address: bytewise("address").notNull(), body: text("body").notNull() },
  (account) => [index("accounts_by_address").on(account.address)],
);

export const members = pgTable("members", {
  id: id(),
  name: bytewise("name").notNull(),
  address: bytewise("address").notNull(),
});

export const audit = pgTable(
  "audit",
  {
    id: id(),
    actor: bytewise("actor").notNull(),
    action: bytewise("action").notNull(),
    target: bytewise("target"),
    body: text("body").notNull(),
  },
  (entry) => [
    index("audit_by_actor").on(entry.actor, entry.id),
    index("audit_by_action").on(entry.action, entry.id),
    sparseIndex("audit_by_target", entry.target, entry.id),
  ],
);

/** On PostgreSQL this is a view, which sums `tallyShards`. */
export const tallies = pgTable("tallies", { id: id(), amount: whole("amount").notNull() });

export const TABLES = {
  runs,
  waits,
  questions,
  tasks,
  absences,
  saved,
  calls,
  work,
  shared,
  holds,
  seen,
  sessions,
  queue,
  pages,
  frames,
  blobs,
  journal,
  versions,
  firings,
  terms,
  catalog,
  documents,
  accounts,
  members,
  audit,
  tallies,
};
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

type Rows = { [Name in keyof typeof TABLES]: (typeof TABLES)[Name]["$inferSelect"] };
type Fitting<Given extends Wanted, Wanted> = Given;
/** Does not compile if a table, a field or its type differs between these tables and the engine's rows. */
export type SameRows = [Fitting<Rows, Tables>, Fitting<Tables, Rows>];

/** These never change once a row is written. An update that named them would make SQLite rewrite their indexes. */
export const FIXED_COLUMNS: readonly object[] = [waits.title, saved.box, saved.runId];
