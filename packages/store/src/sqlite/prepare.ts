import type { Database } from "better-sqlite3";
import type { SQL } from "drizzle-orm";
import { SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import { compile } from "../compile.ts";

export const dialect = new SQLiteSyncDialect();

export function prepare(database: Database, query: SQL) {
  const { text, valuesOf } = compile(dialect, query);
  const statement = database.prepare(text);
  const names = statement.reader
    ? statement
        .raw()
        .columns()
        .map(({ name }) => name)
    : [];
  // The driver takes several times as long to make these objects.
  const toRow = (values: unknown) => {
    const row: Record<string, unknown> = {};
    for (let column = 0; column < names.length; column++) row[names[column] as string] = (values as unknown[])[column];
    return row;
  };
  return {
    run: (source: object) => void statement.run(...valuesOf(source)),
    all: <Row>(source: object) => statement.all(...valuesOf(source)).map(toRow) as Row[],
  };
}

export type Prepared = ReturnType<typeof prepare>;
