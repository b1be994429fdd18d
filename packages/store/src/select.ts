import type { Column, DrizzleTypeError, SQL } from "drizzle-orm";
import { QueryBuilder } from "drizzle-orm/pg-core";
import type { TypedQueryBuilder } from "drizzle-orm/query-builders/query-builder";

/*
 * Typed queries, written once for both databases:
 *
 *   await store.select(select({ id: runs.id }).from(runs).where(eq(runs.status, "failed")).limit(10));
 *
 * SQLite keeps one prepared statement for each text, for good. So values go in as parameters, and a list whose length
 * varies goes through `padded`. For a union take `together` (reports/clauses.ts), as drizzle's is PostgreSQL's only.
 */
const builder = new QueryBuilder();
export const select = builder.select.bind(builder);
export const selectDistinct = builder.selectDistinct.bind(builder);

/** A query whose rows are flat. The last kind of field is drizzle's type for an expression that has no alias. */
export type Selection<Row> = TypedQueryBuilder<Record<string, Column | SQL.Aliased | DrizzleTypeError<string>>, Row[]>;

export interface Reader {
  /** Runs a query that only reads. */
  select<Row>(query: Selection<Row>): Promise<Row[]>;
}

/** Fills a list up to a power of two, so that lists of any length share a few statements. No id or name is empty. */
export function padded(values: readonly string[], filler = ""): string[] {
  const length = 2 ** Math.ceil(Math.log2(values.length || 1));
  return Array.from({ length }, (_, index) => values[index] ?? filler);
}
