/*
 * The storage floor: what a store must do for the engine. A store loads rows by id, by range and by due time, and
 * commits a set of changes whole or not at all. It holds no rule about runs or signals.
 */
import type { CatalogRow, IndexedColumns, TableName, Tables, TimedTable } from "./tables.ts";

/** One row by its id. */
export interface RowQuery {
  kind: "row";
  table: TableName;
  id: string;
  lock: Lock;
}

/** Up to `limit` rows with `after < id < before`, and `column = value` if there is a column, in order of id. */
export interface RangeQuery {
  kind: "range";
  table: TableName;
  column: IndexedColumns[keyof IndexedColumns] | null;
  value: string;
  after: string;
  before: string;
  limit: number;
  lock: Lock;
  /** Leaves out the rows in which this column does not begin with `start`. No index helps, but they are not loaded. */
  sieve?: "address" | "pipeline";
  start?: string;
}

/**
 * Up to `limit` rows with `dueAt <= until`, earliest first, passing over those that another transaction is working
 * on. Only their `id` and `dueAt` need be given: the engine reads each row that it has room for under its lock.
 */
export interface DueQuery {
  kind: "due";
  table: TimedTable;
  /** For `calls`. */
  lane?: string;
  /** Leaves out the rows that are due at once, whose `dueAt` is negative. */
  onlyTimers?: boolean;
  until: number;
  limit: number;
}

export type Query = RowQuery | RangeQuery | DueQuery;

/**
 * A name that the transaction must hold alone, from before the read until its end. The engine takes the same name
 * wherever two transactions must see each other: a run's id for all that belongs to the run, an address for a wait
 * that opens and an emit. Null for rows that never change. A store with a single writer ignores it.
 */
export type Lock = string | null;

export type AnyRow = Tables[TableName];

export interface TableChanges<Row> {
  /** Rows known to be new. In `REPEATABLE_TABLES` a repeat is ignored; in `tallies` the amount is added to what is there. */
  insert: Row[];
  /** Whole rows that exist. */
  update: Row[];
  /** Ids, which need not exist. */
  remove: string[];
}

/** An id appears at most once in a table's changes, so they can be applied in any order. */
export type Changes = { [Table in TableName]?: TableChanges<Tables[Table]> };

export interface Transaction {
  /** The store's clock, in milliseconds; it may have a fraction. */
  readonly now: number;
  /** The same clock, as read when the last lock had been taken. A store that has no locks need not offer it. */
  timeOfLastLock?(): number;
  /** The greatest id in `ORDERED_TABLES`. A store with one writer need give it only to its first transaction. */
  readonly lastId?: string | null;
  /** The catalog rows past the revision that `begin` was given. The catalog cannot change before this one ends. */
  readonly catalog: CatalogRow[];
  /** One list of rows for each query. */
  load(queries: Query[]): Promise<AnyRow[][]>;
  /** A store that can answer without waiting offers this, which spares the engine a second try. */
  loadNow?(query: Query): AnyRow[];
  /** Resolves once the changes are on disk. After it, resolved or not, the transaction is over. */
  commit(changes: Changes): Promise<void>;
  rollback(): Promise<void>;
}

export interface BeginOptions {
  /** The greatest catalog revision that the engine has seen. */
  catalogRevision: number;
  /** No other transaction may run beside this one. Asked for to change the catalog, and after repeated conflicts. */
  exclusive: boolean;
}

/** A hint about what a commit did. Losing one only delays. */
export interface Notice {
  /** Runs that changed. */
  runs: string[];
  /** Those of them that ended or responded, which is what callers wait for. */
  settled: string[];
  /** Outside calls that nobody wants any more. */
  abortedCalls: string[];
  /** Queues on which jobs were put. */
  queues: string[];
  /** The other tables that changed, for live pages. */
  tables: TableName[];
  /** The earliest `dueAt` that was written. */
  dueAt: number | null;
}

/** When the store next has something due, by its own clock. */
export interface NextDue {
  now: number;
  /** The earliest `dueAt` outside `calls`. */
  dueAt: number | null;
  /** The earliest in each lane of `calls`, but for the `QUEUE_LANES`. */
  lanes: { lane: string; dueAt: number }[];
}

export interface Store {
  /** The engine has at most one transaction open at a time. */
  begin(options: BeginOptions): Promise<Transaction>;
  /** Reads committed rows, all as of one moment, and takes no lock. */
  read(queries: Query[]): Promise<AnyRow[][]>;
  readCatalog(afterRevision: number): Promise<CatalogRow[]>;
  nextDue(): Promise<NextDue>;
  /** Present if other instances write to the same store. */
  peers?: {
    /** Tells the other instances, outside any transaction. */
    announce(notice: Notice): void;
    listen(listener: (notice: Notice) => void): void;
  };
  close(): Promise<void>;
}

/** The transaction lost a lock to another and nothing was written. The engine runs the batch again. */
export class StoreConflict extends Error {
  constructor(
    message?: string,
    /** It would fail again unless it ran alone. */
    readonly needsExclusive = false,
  ) {
    super(message);
  }
}

/**
 * The store cannot be reached or written now (a lost connection, a full disk). If `commit` throws this, the changes
 * may or may not have been made, so the engine never repeats the batch by itself.
 */
export class StoreUnavailable extends Error {}
