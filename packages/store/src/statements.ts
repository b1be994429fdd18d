import { type RangeQuery, type TableName, TIMED_TABLES, type TimedTable } from "@signalbox/engine";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { byTable, COLUMNS, type Column, columnName } from "./schema/layout.ts";

/* The statements that both dialects share. An operand is a value, a placeholder or a column of an outer query. */
type Operand = SQLWrapper | string | number;

export const commaSeparated = (parts: SQLWrapper[]): SQL => sql.join(parts, sql`, `);
export const columnList = (columns: Column[]): SQL => sql.raw(columns.map(({ name }) => `"${name}"`).join(", "));

const ROW_COLUMNS = byTable((table) => COLUMNS[table].map(({ name, field }) => `"${name}" as "${field}"`).join(", "));

/** The select list that gives a table's rows as the engine knows them. */
export const rowColumns = (table: TableName): SQL => sql.raw(ROW_COLUMNS[table]);

export const selectRows = (table: TableName): SQL => sql`select ${rowColumns(table)} from ${sql.identifier(table)}`;

export function selectRange(
  { table, column }: Pick<RangeQuery, "table" | "column">,
  { value, after, before, limit }: Record<"value" | "after" | "before" | "limit", Operand>,
): SQL {
  const rows = selectRows(table);
  if (!column) return sql`${rows} where id > ${after} and id < ${before} order by id limit ${limit}`;
  // Said with pairs, this fits only the column's index. With "=", statistics can talk a planner into walking all ids.
  const name = sql.identifier(columnName(column));
  return sql`${rows} where ${name} is not null and (${name}, id) > (${value}, ${after})
    and (${name}, id) < (${value}, ${before}) order by ${name}, id limit ${limit}`;
}

export function selectDue(table: TimedTable, until: Operand, lane: Operand | undefined): SQL {
  const inLane = lane === undefined ? undefined : sql`lane = ${lane} and`;
  return sql`${selectRows(table)} where ${inLane} due_at <= ${until} order by due_at`;
}

export const selectCatalog = (afterRevision: Operand): SQL =>
  sql`${selectRows("catalog")} where revision > ${afterRevision} order by revision`;

/** One look at the start of each index of deadlines. */
export function selectEarliestDue(lanes: readonly Operand[]): SQL {
  const earliest = (table: TimedTable, condition: SQL) =>
    sql`select min(due_at) as due_at from ${sql.identifier(table)} where ${condition}`;
  const parts = TIMED_TABLES.flatMap((table) =>
    table === "calls"
      ? lanes.map((lane) => earliest(table, sql`lane = ${lane}`))
      : [earliest(table, sql`due_at is not null`)],
  );
  return sql`select min(due_at) from (${sql.join(parts, sql` union all `)}) as earliest`;
}
