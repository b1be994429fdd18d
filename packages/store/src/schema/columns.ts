import { getTableColumns, sql } from "drizzle-orm";
import { bigint, customType, type ExtraConfigColumn, index, type PgColumn, type PgTable } from "drizzle-orm/pg-core";

/* A column is `bytewise`, `whole` or `text`, which both databases store alike. */

/** For large values, such as JSON, that are never compared. */
export { text } from "drizzle-orm/pg-core";

/** Text that is compared and ordered byte by byte, whatever the database's language. */
export const bytewise = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

/** A whole number. A time is in milliseconds since 1970. */
export const whole = (name: string) => bigint(name, { mode: "number" });

export const id = () => bytewise("id").primaryKey();

/** An index that leaves out the rows in which its first column is null. */
export const sparseIndex = (name: string, first: ExtraConfigColumn, ...rest: ExtraConfigColumn[]) =>
  index(name)
    .on(first, ...rest)
    .where(sql`${sql.identifier(first.name)} is not null`);

export type StoredTable = PgTable & { id: PgColumn };

/** A table's columns, each with its name in a row. */
export const columnsOf = (table: StoredTable): { field: string; column: PgColumn }[] =>
  Object.entries(getTableColumns(table)).map(([field, column]) => ({ field, column }));
