import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { indexesOf } from "./indexes.ts";
import { byTable, COLUMNS, type Column } from "./layout.ts";

function define({ name, kind, nullable }: Column) {
  const column = kind === "number" ? integer(name) : text(name);
  if (name === "id") return column.primaryKey();
  return nullable ? column : column.notNull();
}

/** For drizzle-kit. */
export const schema = byTable((table) =>
  sqliteTable(table, Object.fromEntries(COLUMNS[table].map((column) => [column.field, define(column)])), (columns) =>
    indexesOf(table, columns, index),
  ),
);
