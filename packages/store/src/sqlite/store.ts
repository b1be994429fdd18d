import { close, closeSync, openSync, renameSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import {
  type BeginOptions,
  type Changes,
  FIRST_IN_LINE,
  QUEUE_LANES,
  type Query,
  StoreUnavailable,
  type Transaction,
} from "@signalbox/engine";
import { sql } from "drizzle-orm";
import pLimit from "p-limit";
import { readPages } from "../copies/pages.ts";
import type { Selection } from "../select.ts";
import type { Scrubbing, SqliteStore } from "../sql-store.ts";
import { nextDueOf, type Writes, writesOf } from "../statements.ts";
import { WriteTrouble } from "../write-trouble.ts";
import type { Connection } from "./connection.ts";
import { openDatabase } from "./database.ts";
import { isDiskFault } from "./disk-fault.ts";
import { LogSync } from "./log-sync.ts";
import { SqliteReader } from "./reader.ts";
import { REWRITE_SUFFIX, Rewrite } from "./rewrite.ts";
import { dropCopies } from "./scrub.ts";
import { TABLES_FILED_LATER, Unfiled } from "./unfiled.ts";
import { syncFolder } from "./whole-file.ts";
import { sqliteWriter } from "./writer.ts";

export interface SqliteOptions {
  folder: string;
  /** The clock, in milliseconds. */
  now?: () => number;
  /** Syncs each commit on this thread, so that none waits for the event loop. It is for a caller that orders all events itself. */
  syncsInPlace?: boolean;
}

const LONGEST_ROW_OF_REPORTS_MS = 10;
const ROWS_OF_A_LONE_CALLER = 24;
const rowsIn = (writes: Writes) =>
  writes.reduce(
    (sum, [, { insert = [], update = [], remove = [] }]) => sum + insert.length + update.length + remove.length,
    0,
  );

export async function openSqliteStore({
  folder,
  now = Date.now,
  syncsInPlace = false,
}: SqliteOptions): Promise<SqliteStore> {
  const connection = await openDatabase(folder);
  try {
    // Only this process can hold such a lease, so any that is found belonged to one that has ended.
    connection
      .prepare(sql`update calls set due_at = ${FIRST_IN_LINE} where lane < ${QUEUE_LANES} and leased = 1`)
      .run({});
  } catch (error) {
    // A full disk must not keep the data from being read, and the leases run out by themselves.
    if (!isDiskFault(error)) throw error;
  }
  return new SoleWriter(connection, now, syncsInPlace);
}

/** One connection is the only reader and writer, so a transaction needs no lock, and SQLite's own only to commit. */
class SoleWriter implements SqliteStore {
  readonly dialect = "sqlite";
  private connection!: Connection;
  private reader!: SqliteReader;
  private write!: (writes: Writes) => void;
  private log!: LogSync;
  private readonly lastIdAtOpening: string | null | undefined;
  private readonly trouble: WriteTrouble;
  private rewrite: Rewrite | undefined;
  /** Until it is, a power cut could bring back the file that a rewrite has replaced. */
  private isNameOnDisk = true;
  /** When the first report of this turn of the event loop began, and the next turn. */
  private turn: { began: number; next: Promise<unknown> } | undefined;
  /** A copy must not have its file replaced, so copies and rewrites take turns. */
  private readonly afterOtherCopies = pLimit(1);

  constructor(
    connection: Connection,
    private readonly now: () => number,
    private readonly syncsInPlace: boolean,
  ) {
    this.use(connection);
    this.lastIdAtOpening = this.reader.lastId();
    this.trouble = new WriteTrouble(now);
  }

  async begin({ catalogRevision }: BeginOptions): Promise<Transaction> {
    return {
      now: this.now(),
      lastId: this.lastIdAtOpening,
      catalog: this.reader.catalogAfter(catalogRevision),
      load: (queries) => this.read(queries),
      loadNow: (query) => this.reader.rows(query),
      commit: (changes) => this.commit(changes),
      rollback: async () => {},
    };
  }

  async read(queries: Query[]) {
    if (this.log.pending) await this.log.pending;
    return queries.map((query) => this.reader.rows(query));
  }

  async readCatalog(afterRevision: number) {
    await this.log.pending;
    return this.reader.catalogAfter(afterRevision);
  }

  async nextDue() {
    return nextDueOf(this.now(), this.reader.earliestDue());
  }

  async select<Row>(query: Selection<Row>) {
    await this.giveWay();
    await this.log.pending;
    return this.reader.select(query);
  }

  async healthy() {
    return this.connection.database.open && !this.trouble.present;
  }

  pages() {
    return readPages(this);
  }

  /** SQLite copies in steps, and carries into the copy what this connection commits between them. */
  async copyTo(file: string) {
    await this.afterOtherCopies(() => this.connection.database.backup(file));
  }

  async scrub({ rewriteUpTo, dropsCopy }: Scrubbing) {
    try {
      await this.afterOtherCopies(async () => {
        const { database } = this.connection;
        const setting = (pragma: string) => database.pragma(pragma, { simple: true }) as number;
        await dropCopies(database.name, dropsCopy);
        database.exec("pragma wal_checkpoint(truncate)");
        if (setting("page_count") * setting("page_size") <= rewriteUpTo) await this.writeAnew(database.name);
      });
    } catch (error) {
      if (!isDiskFault(error)) throw error;
      const advice = "That needs room for the database once more in the data folder";
      throw new StoreUnavailable(`The rows are deleted, but the database could not be rewritten. ${advice}.`, {
        cause: error,
      });
    }
  }

  async close() {
    await this.log.pending;
    if (this.connection.database.open) this.log.close();
    this.connection.database.close();
  }

  /** A report is answered at once, so a long row of them would otherwise keep everything else waiting. */
  private async giveWay(): Promise<void> {
    while (this.turn && performance.now() - this.turn.began > LONGEST_ROW_OF_REPORTS_MS) await this.turn.next;
    this.turn ??= { began: performance.now(), next: setImmediate().then(() => (this.turn = undefined)) };
  }

  private use(connection: Connection): void {
    this.connection = connection;
    const unfiled = TABLES_FILED_LATER.map((table) => new Unfiled(connection, table));
    this.reader = new SqliteReader(connection, unfiled);
    this.write = sqliteWriter(connection, unfiled);
    this.log = new LogSync(connection.database);
  }

  private async writeAnew(file: string): Promise<void> {
    const fresh = file + REWRITE_SUFFIX;
    this.rewrite = new Rewrite(this);
    try {
      await this.rewrite.writeTo(fresh);
      await this.log.pending;
      // The old file's log must never be played into the new one, after a power cut either.
      this.connection.database.exec("pragma wal_checkpoint(truncate)");
      await this.log.sync(true);
      this.isNameOnDisk = false;
      await this.switchFile(fresh, file);
      await this.syncName();
    } finally {
      this.rewrite.end();
      this.rewrite = undefined;
      await rm(fresh, { force: true });
    }
  }

  private async syncName(): Promise<void> {
    await syncFolder(dirname(this.connection.database.name));
    this.isNameOnDisk = true;
  }

  /** It waits for no input or output, so no read comes between the closing and the opening. */
  private async switchFile(fresh: string, file: string): Promise<void> {
    this.log.close();
    this.connection.database.close();
    // Freeing a large file takes long. A handle, which Windows does not allow, leaves that to another thread.
    const old = process.platform === "win32" ? undefined : openSync(file, "r");
    try {
      renameSync(fresh, file);
      if (old !== undefined) close(old, () => {});
    } catch (error) {
      if (old !== undefined) closeSync(old);
      throw error;
    } finally {
      this.use(await openDatabase(dirname(file)));
    }
  }

  private async commit(changes: Changes): Promise<void> {
    if (Object.keys(changes).length === 0) return;
    try {
      while (this.rewrite?.hold || !this.isNameOnDisk) await (this.rewrite?.hold ?? this.syncName());
      const writes = writesOf(changes);
      this.log.mend();
      this.write(writes);
      this.rewrite?.noteCommit(changes);
      await this.log.sync(this.syncsInPlace || rowsIn(writes) <= ROWS_OF_A_LONE_CALLER);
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
