import { prefixRange } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";

/** Ids that lie strictly between these two. */
export interface Bounds {
  after: string;
  before: string;
}

export const within = ({ after, before }: Bounds): SQL => sql`id > ${after} and id < ${before}`;

/** A run's rows in a table of parts, from an id on. */
export function ownedBy(runId: string, after = ""): SQL {
  const range = prefixRange(`${runId}-`);
  return within(after > range.after ? { ...range, after } : range);
}

/**
 * Equality on the first column of an index, said so that a planner cannot take the column for a constant. Ordering by
 * that column then fits this index alone, whatever statistics say of walking another until enough rows have turned up.
 */
export const leading = (column: SQL, value: string): SQL => sql`${column} in (${value}, ${value})`;

export const allOf = (conditions: SQL[]): SQL => sql`(${sql.join(conditions, sql` and `)})`;
export const anyOf = (conditions: SQL[]): SQL => sql`(${sql.join(conditions, sql` or `)})`;

/** The rows of all the queries, each of which may have its own order and limit. SQLite takes 500 at most. */
export const together = (queries: SQL[]): SQL =>
  sql`(${sql.join(
    queries.map((query) => sql`select * from (${query}) as branch`),
    sql` union all `,
  )}) as branches`;

/** Like EXISTS, but always one look-up for each outer row: no planner turns it into a join over the whole table. */
export const finds = (table: string, condition: SQL): SQL =>
  sql`(select 1 from ${sql.identifier(table)} where ${condition} limit 1) is not null`;
