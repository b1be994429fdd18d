import Sqlite from "better-sqlite3";
import MIGRATIONS from "../../migrations/sqlite.json" with { type: "json" };
import type { Page } from "../sql-store.ts";
import { migrate } from "./database.ts";
import { sqliteWriter } from "./writer.ts";

/** Makes an empty file an SQLite database with these rows. Whoever keeps the file syncs it. */
export async function databaseFromPages(file: string, pages: AsyncIterable<Page>): Promise<void> {
  const database = new Sqlite(file);
  try {
    database.pragma("synchronous = OFF");
    database.pragma("journal_mode = MEMORY");
    migrate(database, MIGRATIONS, MIGRATIONS.length);
    const write = sqliteWriter(database);
    for await (const { changes } of pages) write(changes);
  } finally {
    database.close();
  }
}
