import { prefixRange } from "@signalbox/engine";
import { type Column, type SQL, type SQLWrapper, Subquery, sql } from "drizzle-orm";
import { SelectionProxyHandler } from "drizzle-orm/selection-proxy";
import type { StoredTable } from "../schema/columns.ts";
import type { Selection } from "../select.ts";

/** Ids that lie strictly between these two. */
export interface Bounds {
  after: string;
  before: string;
}

export const within = (id: SQLWrapper, { after, before }: Bounds): SQL => sql`${id} > ${after} and ${id} < ${before}`;

/** A run's rows in a table of parts, from an id on. */
export function ownedBy(table: StoredTable, runId: string, after = ""): SQL {
  const range = prefixRange(`${runId}-`);
  return within(table.id, after > range.after ? { ...range, after } : range);
}

/**
 * Equality on the first column of an index, said so that a planner cannot take the column for a constant. Ordering by
 * that column then fits this index alone, whatever statistics say of walking another until enough rows have turned up.
 */
export const leading = (column: Column, value: string): SQL => sql`${column} in (${value}, ${value})`;

/** The rows of all the queries, to select from. Each may have its own order and limit. SQLite takes 500 at most. */
export function together<Query extends Selection<unknown> & { as(alias: string): unknown }>(queries: Query[]) {
  const union = sql.join(
    queries.map((query) => sql`select * from ${query} as branch`),
    sql` union all `,
  );
  const alias = "branches";
  // What a query's own `as` does.
  return new Proxy(
    new Subquery(union, (queries[0] as Query)._.selectedFields, alias),
    new SelectionProxyHandler({ alias, sqlAliasedBehavior: "alias", sqlBehavior: "error" }),
  ) as ReturnType<Query["as"]>;
}

/** Like EXISTS, but always one look-up for each outer row: no planner turns it into a join over the whole table. */
export const finds = (table: StoredTable, condition: SQL | undefined): SQL =>
  sql`(select 1 from ${table} where ${condition} limit 1) is not null`;
