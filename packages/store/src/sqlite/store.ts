import { type BeginOptions, type Changes, type Query, StoreUnavailable, type Transaction } from "@signalbox/engine";
import type { Database } from "better-sqlite3";
import type { SQL } from "drizzle-orm";
import { readPages } from "../copies/pages.ts";
import type { SqliteStore } from "../sql-store.ts";
import { WriteTrouble } from "../write-trouble.ts";
import { openDatabase } from "./database.ts";
import { dialect } from "./prepare.ts";
import { SqliteReader } from "./reader.ts";
import { sqliteWriter } from "./writer.ts";

export interface SqliteOptions {
  folder: string;
  /** The clock, in milliseconds. */
  now?: () => number;
}

const isDiskFault = (error: unknown): error is Error & { code: string } =>
  /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test((error as { code?: string }).code ?? "");

export async function openSqliteStore({ folder, now = Date.now }: SqliteOptions): Promise<SqliteStore> {
  const database = await openDatabase(folder);
  try {
    // Only this process can hold a lease, so any that is found belonged to one that has ended.
    database.prepare("update calls set leased = 0, due_at = min(due_at, ?) where leased = 1").run(Math.floor(now()));
  } catch (error) {
    // A full disk must not keep the data from being read, and the leases run out by themselves.
    if (!isDiskFault(error)) throw error;
  }
  return new SoleWriter(database, now);
}

/** One connection is the only reader and writer, so a transaction needs no lock, and SQLite's own only to commit. */
class SoleWriter implements SqliteStore {
  readonly dialect = "sqlite";
  private readonly reader: SqliteReader;
  private readonly write: (changes: Changes) => void;
  private readonly trouble: WriteTrouble;

  constructor(
    private readonly database: Database,
    private readonly now: () => number,
  ) {
    this.reader = new SqliteReader(database);
    this.trouble = new WriteTrouble(now);
    this.write = sqliteWriter(database);
  }

  async begin({ catalogRevision }: BeginOptions): Promise<Transaction> {
    return {
      now: this.now(),
      catalog: this.reader.catalogAfter(catalogRevision),
      load: (queries) => this.read(queries),
      loadNow: (query) => this.reader.rows(query),
      commit: async (changes) => this.commit(changes),
      rollback: async () => {},
    };
  }

  async read(queries: Query[]) {
    return queries.map((query) => this.reader.rows(query));
  }

  async readCatalog(afterRevision: number) {
    return this.reader.catalogAfter(afterRevision);
  }

  async nextDueIn(lanes: readonly string[]) {
    const due = this.reader.earliestDue(lanes);
    return due === null ? null : due - this.now();
  }

  async select<Row>(query: SQL) {
    const { sql, params } = dialect.sqlToQuery(query);
    const statement = this.database.prepare(sql);
    if (!statement.readonly) throw new Error("A report must be read-only.");
    return statement.all(params) as Row[];
  }

  async healthy() {
    return this.database.open && !this.trouble.present;
  }

  pages() {
    return readPages((query) => this.select(query));
  }

  /** SQLite copies in steps, and carries into the copy what this connection commits between them. */
  async copyTo(file: string) {
    await this.database.backup(file);
  }

  async close() {
    this.database.close();
  }

  private commit(changes: Changes): void {
    if (Object.keys(changes).length === 0) return;
    try {
      this.write(changes);
      this.trouble.clear();
    } catch (error) {
      if (!isDiskFault(error)) throw error;
      const { code, message } = error;
      this.trouble.note();
      const cause = code === "SQLITE_FULL" ? "is full" : `cannot be written, and may be full (${message})`;
      throw new StoreUnavailable(`The disk that holds the data folder ${cause}. Work goes on once there is room.`, {
        cause: error,
      });
    }
  }
}
