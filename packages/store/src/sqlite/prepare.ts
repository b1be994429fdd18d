import type { Database } from "better-sqlite3";
import type { SQL } from "drizzle-orm";
import { SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import { compile } from "../compile.ts";

export const dialect = new SQLiteSyncDialect();

export function prepare(database: Database, query: SQL) {
  const { text, valuesOf } = compile(dialect, query);
  const statement = database.prepare(text);
  return {
    run: (source: object) => void statement.run(...valuesOf(source)),
    all: <Row>(source: object) => statement.all(...valuesOf(source)) as Row[],
  };
}

export type Prepared = ReturnType<typeof prepare>;
