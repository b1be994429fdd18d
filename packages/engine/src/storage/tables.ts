import type { EmitOutcome, RunStatus, TaskStatus, WaitKind } from "@signalbox/model";

/*
 * Everything that is stored. Every row has a text `id`, and ids compare byte by byte. Times are milliseconds since
 * 1970. Users' text is only ever inside JSON text (`body`, `state`) or has been through `indexKey`, so every column
 * is safe in any database. Only the engine reads a `body` or `state`: see `views/`.
 */

/** A run's snapshot. Ids only rise, whatever the clock does, so the newest run has the greatest. */
export interface RunRow {
  id: string;
  pipeline: string;
  version: number;
  status: RunStatus;
  parentRunId: string | null;
  /** Of a test run and the runs that it calls: the test run's id, which keeps their signals apart from all others. */
  testRunId: string | null;
  startedAt: number;
  endedAt: number | null;
  /** When it next has work to do with no outside cause. */
  dueAt: number | null;
  /** What the API shows: key, metadata, output, error. */
  body: string;
  /** Where its branches are. Null once it can never move again. */
  state: string | null;
}

/** A run without its snapshot, which can have megabytes and which no list shows. */
export type ListedRun = Omit<RunRow, "state">;

/** One thing that a run awaits. The id begins with `<run id>-`. */
export interface WaitRow {
  id: string;
  /** What delivers to it: see `signalAddress`. Null for a delay. */
  address: string | null;
  /** Its deadline. */
  dueAt: number | null;
  pipeline: string;
  /** A `reminder` is only the timer of a wait for people, and is shown nowhere. */
  kind: WaitKind | "reminder";
  /** As JSON, what its node calls it for people. */
  title: string | null;
  body: string;
}

/** One person's part in a question. Its id follows from the two, so that nobody can have a second: see `taskIdOf`. */
export interface TaskRow {
  id: string;
  question: string;
  /** `indexKey` of the address. Null in a test run, whose tasks are on nobody's list. */
  person: string | null;
  /** One that is `open` can be decided only while its question has a row in `waits`. */
  status: TaskStatus;
  body: string;
}

/** The days on which someone is away. `id` and `deputy` are the `indexKey` of an address. */
export interface AbsenceRow {
  id: string;
  deputy: string;
  body: string;
}

/** A saved signal. The oldest has the least id. */
export interface SavedRow {
  id: string;
  /** Who may take it, and under which signal and key. */
  box: string;
  /** The run that it is kept for, if it is kept for one. */
  runId: string | null;
  /** `indexKey` of the signal's name, and of the key. */
  signal: string;
  key: string | null;
  /** When it expires; null while a handler or a session is bound to take it. */
  dueAt: number | null;
  body: string;
}

/** An outside call that is waiting for its turn, in flight, or waiting to be tried again. The id begins with `<run id>-`. */
export interface CallRow {
  id: string;
  /** The line in which it waits for its turn: see `callLane`. */
  lane: string;
  /** When it may be taken: at once, when its retry is due, or when its lease ends. */
  dueAt: number;
  /** 1 while an instance holds it, 2 while a worker does, else 0. */
  leased: number;
  body: string;
}

/** What the lanes of jobs that wait for a worker begin with. They sort after all others, and have no timer. */
export const QUEUE_LANES = "~";

/** A row of one of the users' tables. See `state/shared.ts` for its id, which is also its lock. */
export interface SharedRow {
  id: string;
  /** When it expires. */
  dueAt: number | null;
  body: string;
}

/** Work that is left for a later batch: a schedule's next time, the rest of a large emit. */
export interface WorkRow {
  id: string;
  dueAt: number;
  body: string;
}

/** Says that a run, a firing or a saved signal needs a large value, or that a run may wait for another. */
export interface HoldRow {
  /** `<holder>-<held>` */
  id: string;
  holder: string;
  held: string;
}

/** Gives a name to the run or firing that has it. */
export interface OwnerRow {
  id: string;
  owner: string;
}

export interface BodyRow {
  id: string;
  body: string;
}

/** The record of one emit. */
export interface FiringRow {
  id: string;
  /** `indexKey` of the signal's name, and of the key. */
  signal: string;
  key: string | null;
  outcome: EmitOutcome;
  /** The run that emitted it, if one did. */
  sender: string | null;
  at: number;
  body: string;
}

/** The published state of a pipeline, a signal or a Model. Every instance keeps all of these in memory. */
export interface CatalogRow {
  id: string;
  /** Greater than any before it, so that an instance can ask for what it has not seen. */
  revision: number;
  /** Null once deleted. */
  body: string | null;
}

/** Something that the server keeps and the engine does not read: a draft, a secret, a token. */
export interface DocumentRow {
  id: string;
  revision: number;
  body: string;
}

/** A person's account. The id is `accountIdOf` the address. */
export interface AccountRow {
  id: string;
  /** In lower case. */
  address: string;
  body: string;
}

/** Puts an enabled account in a group. The id is `groupPrefix` of the group, and then the address. */
export interface MemberRow {
  id: string;
  /** The group's, in lower case. */
  name: string;
  address: string;
}

/** One entry of the audit log. It is never changed or deleted. */
export interface AuditRow {
  id: string;
  /** `indexKey` of the actor's name in lower case, or of its kind if it has no name. */
  actor: string;
  action: string;
  /** `indexKey` of what was acted on. */
  target: string | null;
  body: string;
}

/** A count. Writes add to it. See `tallies.ts` for the ids. */
export interface TallyRow {
  id: string;
  amount: number;
}

export interface Tables {
  runs: RunRow;
  waits: WaitRow;
  /** What one execution of Ask People has asked. It has the id of its wait, which it outlasts. */
  questions: BodyRow;
  tasks: TaskRow;
  absences: AbsenceRow;
  saved: SavedRow;
  calls: CallRow;
  work: WorkRow;
  shared: SharedRow;
  /** The state of one live iteration of a For Each. The id begins with `<run id>-`. */
  frames: BodyRow;
  /** A large value, written once, or a change to one. It lives for as long as anything holds it. */
  blobs: BodyRow;
  /** Writing one twice is allowed. */
  holds: HoldRow;
  /** A piece of a list that is too long for a run's, an emit's or a Throttle's own row. The id begins with that owner's and `-`. */
  pages: BodyRow;
  /** The entries that one commit added to a run's journal. The id is `<run id>-<sortable seq of the last>`. */
  journal: BodyRow;
  /** The idempotency keys and emit ids that have been used, each with the run or firing that it made. */
  seen: OwnerRow;
  /** The live run that has a session's key. */
  sessions: OwnerRow;
  /** The runs that wait for a place under a concurrency limit, in their order, and those that hold one. */
  queue: OwnerRow;
  /** Published pipeline files, and the drafts that test runs use. */
  versions: BodyRow;
  firings: FiringRow;
  /** Finds runs by key or metadata value. See `termPrefix` and `termReminder`. Writing one twice is allowed. */
  terms: { id: string };
  catalog: CatalogRow;
  documents: DocumentRow;
  accounts: AccountRow;
  members: MemberRow;
  audit: AuditRow;
  tallies: TallyRow;
}
export type TableName = keyof Tables;

/** The tables in which a row may be inserted again, with no effect. */
export const REPEATABLE_TABLES: readonly TableName[] = ["terms", "holds"];
/** The tables whose ids show the order in which things happened. */
export const ORDERED_TABLES = ["runs", "firings", "saved"] as const;
export const TIMED_TABLES = ["runs", "waits", "saved", "calls", "work", "shared"] as const;
export type TimedTable = (typeof TIMED_TABLES)[number];
/** Whether a row is guarded by its run's lock. Any other is guarded by its own id. */
export const belongsToRun = (table: TimedTable): boolean => table === "runs" || table === "waits" || table === "calls";

/** The columns other than `id` that the engine looks rows up by. To change one, remove the row and insert it again. */
export interface IndexedColumns {
  runs: "parentRunId";
  waits: "address";
  saved: "box" | "runId";
  holds: "held";
}
