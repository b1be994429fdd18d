import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "better-sqlite3";
import type { Migration } from "../migrations/migrations.ts";
import { StoreRefused } from "../sql-store.ts";
import { Connection } from "./connection.ts";
import { openSqlite } from "./driver.ts";
import { migrateSqlite } from "./migrate.ts";

export const DATABASE_FILE = "signalbox.db";

/** A commit logs each page that it touches whole, and a key touches a page of its own in several indexes. */
export const PAGE_BYTES = 2048;
/** Small, since SQLite walks its whole cache at every commit that has split a page. The system's cache is behind it. */
const CACHE_KIBIBYTES = 8 * 1024;
/** A checkpoint holds up every request, for about 5 µs a page. Fewer pages would write the busy ones too often. */
const PAGES_BETWEEN_CHECKPOINTS = 8000;
const MOST_PAGES_IN_MEMORY = 30_000;
const LARGEST_IDLE_LOG = 64 * 2 ** 20;

const SETTINGS = `
  pragma page_size = ${PAGE_BYTES};
  -- The lock is the operating system's, so it ends with the process.
  pragma locking_mode = EXCLUSIVE;
  begin exclusive; rollback;
  -- On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
  pragma fullfsync = ON;
  pragma journal_mode = WAL;
  -- better-sqlite3's default in WAL mode can lose acknowledged commits at a power cut.
  pragma synchronous = FULL;
  -- Zeroes what is deleted. It is in pages that the commit writes anyway, so this adds next to nothing to the log.
  pragma secure_delete = ON;
  pragma cache_size = -${CACHE_KIBIBYTES};
  -- Pages are not logged before their commit, so rows can be filed in memory while the disk is full.
  pragma cache_spill = ${MOST_PAGES_IN_MEMORY};
  pragma wal_autocheckpoint = ${PAGES_BETWEEN_CHECKPOINTS};
  pragma journal_size_limit = ${LARGEST_IDLE_LOG}`;

/** Another process has the data folder. */
export class FolderInUse extends StoreRefused {}

/** Opens the folder's database for this process alone, and brings it up to date. */
export async function openDatabase(folder: string, migrations?: Migration[]): Promise<Connection> {
  const file = join(folder, DATABASE_FILE);
  let database: Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Only its owner can change a folder, and a mounted volume may be root's.
    if (statSync(folder).uid === process.geteuid?.()) chmodSync(folder, 0o700);
    // Closing any handle on a file drops the process's locks on it, so one that exists is left to SQLite.
    if (!existsSync(file)) writeFileSync(file, "", { flag: "a" });
    chmodSync(file, 0o600);
    database = openSqlite(file, { timeout: 0 });
    database.exec(SETTINGS);
    const connection = new Connection(database);
    await migrateSqlite(connection, migrations);
    return connection;
  } catch (error) {
    database?.close();
    throw refusal(error as Error & { code?: string }, folder);
  }
}

function refusal(error: Error & { code?: string }, folder: string): StoreRefused {
  if (error instanceof StoreRefused) return error;
  if (error.code?.startsWith("SQLITE_BUSY")) {
    return new FolderInUse(
      `The data folder ${folder} is already in use by another Signalbox server. Stop that one, or choose another folder with --data.`,
    );
  }
  return new StoreRefused(`Cannot open the database in ${folder}: ${error.message.replace(/\.$/, "")}.`, {
    cause: error,
  });
}
