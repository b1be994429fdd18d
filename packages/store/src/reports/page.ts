import { type SQL, sql } from "drizzle-orm";

/** Lists go newest first, which is by falling id. `before` is the last id of the page before. */
export interface PageRequest {
  limit: number;
  before?: string;
}

export interface Page<Row> {
  rows: Row[];
  next: string | null;
}

type Condition = SQL | undefined;

export const equals = (column: string, value: string | undefined): Condition =>
  value === undefined ? undefined : sql`${sql.identifier(column)} = ${value}`;

export function where(conditions: Condition[]): SQL | undefined {
  const given = conditions.filter((condition) => condition !== undefined);
  return given.length === 0 ? undefined : sql`where ${sql.join(given, sql` and `)}`;
}

/** The end of a page's query. It asks for one row more than the page holds, which tells whether another follows. */
export const newestFirst = (conditions: Condition[], { limit, before }: PageRequest): SQL =>
  sql`${where([...conditions, before === undefined ? undefined : sql`id < ${before}`])} order by id desc limit ${limit + 1}`;

export function toPage<Row extends { id: string }>(found: Row[], { limit }: PageRequest): Page<Row> {
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? (rows.at(-1) as Row).id : null };
}
