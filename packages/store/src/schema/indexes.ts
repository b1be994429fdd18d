import type { TableName } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";
import { COLUMNS, columnName, INDEXES } from "./layout.ts";

interface IndexBuilder<Column, Index> {
  on(first: Column, ...rest: Column[]): Index;
}

/** A table's indexes, made with either dialect's `index`. */
export function indexesOf<Column, Index extends { where(condition: SQL): Index }>(
  table: TableName,
  columns: Record<string, Column>,
  index: (name: string) => IndexBuilder<NoInfer<Column>, Index>,
): Index[] {
  return INDEXES[table].map((fields) => {
    const name = [table, "by", ...fields.filter((field) => field !== "id").map(columnName)].join("_");
    const whole = index(name).on(...(fields.map((field) => columns[field]) as [Column, ...Column[]]));
    const first = COLUMNS[table].find(({ field }) => field === fields[0]);
    return first?.nullable ? whole.where(sql`${sql.identifier(first.name)} is not null`) : whole;
  });
}
