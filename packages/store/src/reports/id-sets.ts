import type { TableName, Tables } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";
import { columnName } from "../schema/layout.ts";
import { allOf, anyOf, type Bounds, finds, leading, together, within } from "./clauses.ts";

/** The ids that fit one filter. An index can both list them in order and test one, without reading others. */
export interface IdSet {
  /** A query with the one column `id`, falling. */
  newest(bounds: Bounds, limit: number): SQL;
  has(id: SQL): SQL;
}

export const everyRow = (table: TableName): IdSet => ({
  newest: (bounds, limit) =>
    sql`select id from ${sql.identifier(table)} where ${within(bounds)} order by id desc limit ${limit}`,
  has: (id) => finds(table, sql`id = ${id}`),
});

/** The rows with these values. The table must have an index on just these columns, in this order, and then `id`. */
export function rowsWith<Table extends TableName>(
  table: Table,
  values: { [Field in keyof Tables[Table]]?: string },
): IdSet {
  const pairs = Object.entries(values).map(([field, value]) => ({
    column: sql`${sql.identifier(columnName(field))}`,
    value: value as string,
  }));
  const fits = allOf(
    pairs.map(({ column, value }, place) => (place === 0 ? leading(column, value) : sql`${column} = ${value}`)),
  );
  const first = pairs[0]?.column;
  return {
    newest: (bounds, limit) =>
      sql`select id from ${sql.identifier(table)} where ${first} is not null and ${fits} and ${within(bounds)}
        order by ${first} desc, id desc limit ${limit}`,
    has: (id) => finds(table, sql`id = ${id} and ${fits}`),
  };
}

/** The runs that have a term. */
export const runsWithTerm = (prefix: string): IdSet => ({
  newest: ({ after, before }, limit) =>
    sql`select substr(terms.id, ${[...prefix].length + 1}) as id from terms
      where ${within({ after: prefix + after, before: prefix + before })} order by terms.id desc limit ${limit}`,
  has: (id) => finds("terms", sql`id = cast(${prefix} as text) || ${id}`),
});

/** Those of these ids, one at least, that exist. */
export const among = (table: TableName, ids: string[]): IdSet => ({
  newest: (bounds, limit) =>
    sql`select id from (select id from ${sql.identifier(table)} where id in ${ids} limit ${ids.length}) as given
      where ${within(bounds)} order by id desc limit ${limit}`,
  has: (id) => sql`${id} in ${ids}`,
});

export function unionOf(sets: IdSet[]): IdSet {
  if (sets.length === 1) return sets[0] as IdSet;
  return {
    newest: (bounds, limit) =>
      sql`select distinct id from ${together(sets.map((set) => set.newest(bounds, limit)))}
        order by id desc limit ${limit}`,
    has: (id) => anyOf(sets.map((set) => set.has(id))),
  };
}
