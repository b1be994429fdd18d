import type { AnyRow, Changes, Query, RangeQuery, Store, TableName, Tables } from "@signalbox/engine";
import { columnsOf } from "../schema/columns.ts";
import { TABLES } from "../schema/tables.ts";

/* Rows, queries and changes for the stores' tests. */

export const SHARED = { catalogRevision: 0, exclusive: false };
export const EXCLUSIVE = { catalogRevision: 0, exclusive: true };

/** A row with these fields, and null or a plain value in the others. */
export function rowOf<Table extends TableName>(table: Table, fields: Partial<Tables[Table]>): Tables[Table] {
  const plain = columnsOf(TABLES[table]).map(({ field, column }) => [
    field,
    !column.notNull ? null : column.dataType === "number" ? 0 : "x",
  ]);
  return { ...Object.fromEntries(plain), ...fields };
}

export function inserting<Table extends TableName>(table: Table, ...rows: Partial<Tables[Table]>[]): Changes {
  return { [table]: { insert: rows.map((fields) => rowOf(table, fields)), update: [], remove: [] } };
}

export const byId = (table: TableName, id: string, lock: string | null = null): Query => ({
  kind: "row",
  table,
  id,
  lock,
});

export const range = (table: TableName, bounds: Partial<RangeQuery> = {}): Query => ({
  ...{ kind: "range", table, column: null, value: "", after: "", before: "\u{10ffff}", limit: 100_000, lock: null },
  ...bounds,
});

export const idsOf = (lists: AnyRow[][]): string[][] => lists.map((rows) => rows.map(({ id }) => id));

export async function commit(store: Store, changes: Changes): Promise<void> {
  await (await store.begin(SHARED)).commit(changes);
}
