import { existsSync } from "node:fs";
import { join } from "node:path";
import { DATABASE_FILE, openSqliteStore, type SqliteStore } from "@signalbox/store";

/** Where a server keeps its data, as `serve` is told. */
export interface Installation {
  data: string;
  databaseUrl?: string;
}

/** Opening would make an empty database in a folder that is named by mistake. */
export function openExisting(data: string): Promise<SqliteStore> {
  if (existsSync(join(data, DATABASE_FILE))) return openSqliteStore({ folder: data });
  throw new Error(`There is no Signalbox database in ${data}. Name the data folder with --data.`);
}
