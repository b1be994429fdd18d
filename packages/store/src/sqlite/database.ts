import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import MIGRATIONS from "../../migrations/sqlite.json" with { type: "json" };
import { pendingMigrations, StoreRefused } from "../sql-store.ts";
import { writeWhole } from "./whole-file.ts";

export const DATABASE_FILE = "signalbox.db";

/** A commit logs each page that it touches whole, and a key touches a page of its own in several indexes. */
const PAGE_BYTES = 2048;
/** Small, since SQLite walks its whole cache at every commit that has split a page. The system's cache is behind it. */
const CACHE_KIBIBYTES = 4 * 1024;
const PAGES_BETWEEN_CHECKPOINTS = 16_000;
const LARGEST_IDLE_LOG = 64 * 2 ** 20;

/** Another process has the data folder. */
export class FolderInUse extends StoreRefused {}

/** Opens the folder's database for this process alone, and brings it up to date. */
export async function openDatabase(folder: string, migrations: string[][] = MIGRATIONS): Promise<Database> {
  const file = join(folder, DATABASE_FILE);
  let database: Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
    // Closing any handle on a file drops the process's locks on it, so one that exists is left to SQLite.
    if (!existsSync(file)) writeFileSync(file, "", { flag: "a" });
    chmodSync(file, 0o600);
    database = new Sqlite(file, { timeout: 0 });
    database.pragma(`page_size = ${PAGE_BYTES}`);
    // The lock is the operating system's, so it ends with the process.
    database.pragma("locking_mode = EXCLUSIVE");
    database.exec("begin exclusive; rollback");
    const version = database.pragma("user_version", { simple: true }) as number;
    const pending = pendingMigrations(migrations, version);
    configure(database);
    if (version > 0 && pending.length > 0) await backUp(database, `${file}.before-format-${migrations.length}`);
    if (pending.length > 0) migrate(database, pending, migrations.length);
    return database;
  } catch (error) {
    database?.close();
    throw refusal(error as Error & { code?: string }, folder);
  }
}

function configure(database: Database): void {
  database.pragma("journal_mode = WAL");
  // better-sqlite3's default in WAL mode can lose acknowledged commits at a power cut.
  database.pragma("synchronous = FULL");
  database.pragma(`cache_size = -${CACHE_KIBIBYTES}`);
  database.pragma(`wal_autocheckpoint = ${PAGES_BETWEEN_CHECKPOINTS}`);
  database.pragma(`journal_size_limit = ${LARGEST_IDLE_LOG}`);
}

export function migrate(database: Database, pending: string[][], version: number): void {
  database.transaction(() => {
    for (const statement of pending.flat()) database.exec(statement);
    database.pragma(`user_version = ${version}`);
  })();
}

function backUp(database: Database, file: string): Promise<void> {
  return writeWhole(file, async (partial) => void (await database.backup(partial)));
}

function refusal(error: Error & { code?: string }, folder: string): StoreRefused {
  if (error instanceof StoreRefused) return error;
  if (error.code?.startsWith("SQLITE_BUSY")) {
    return new FolderInUse(
      `The data folder ${folder} is already in use by another Signalbox server. Stop that one, or choose another folder with --data.`,
    );
  }
  return new StoreRefused(`Cannot open the database in ${folder}: ${error.message}.`, { cause: error });
}
