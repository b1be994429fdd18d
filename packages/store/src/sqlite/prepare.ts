import type { Database } from "better-sqlite3";
import { is, Placeholder, type SQL } from "drizzle-orm";
import { SQLiteSyncDialect } from "drizzle-orm/sqlite-core";

export const dialect = new SQLiteSyncDialect();

/**
 * Prepares a statement whose placeholders are named after the fields of the object that it is run with. drizzle's own
 * prepared queries inspect each parameter and column again at every call; here that is done once.
 */
export function prepare(database: Database, query: SQL) {
  const { sql: text, params } = dialect.sqlToQuery(query);
  const statement = database.prepare(text);
  const fields = params.filter((param) => is(param, Placeholder)).map(({ name }) => name);
  const valuesOf = (source: object) => fields.map((field) => (source as Record<string, unknown>)[field]);
  return {
    run: (source: object) => void statement.run(...valuesOf(source)),
    all: <Row>(source: object) => statement.all(...valuesOf(source)) as Row[],
  };
}

export type Prepared = ReturnType<typeof prepare>;
