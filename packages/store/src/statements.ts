import {
  type Changes,
  type RangeQuery,
  type TableChanges,
  type TableName,
  TIMED_TABLES,
  type TimedTable,
} from "@signalbox/engine";
import { getTableColumns, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { columnsOf, type StoredTable } from "./schema/columns.ts";
import { FIXED_COLUMNS, TABLES } from "./schema/tables.ts";

/* The parts of the commit path's statements that both dialects share. */

/** A value, a placeholder or a column of an outer query. */
type Operand = SQLWrapper | string | number;

export const commaSeparated = (parts: SQLWrapper[]): SQL => sql.join(parts, sql`, `);
export const columnList = (table: StoredTable): SQL =>
  commaSeparated(columnsOf(table).map(({ column }) => sql.identifier(column.name)));

/** What an update sets. */
export const changingColumns = (table: StoredTable) =>
  columnsOf(table).filter(({ column }) => column !== table.id && !FIXED_COLUMNS.includes(column));

/** Changes by table. A migration writes to tables of its own description. */
export type Writes = [StoredTable, Partial<TableChanges<object>>][];

export const writesOf = (changes: Changes): Writes =>
  Object.entries(changes).map(([name, own]) => [TABLES[name as TableName], own]);

/** Gives a table's rows as the engine knows them. */
export function selectRows(table: TableName): SQL {
  const fields = columnsOf(TABLES[table]).map(({ field, column }) => sql`${column} as ${sql.identifier(field)}`);
  return sql`select ${commaSeparated(fields)} from ${TABLES[table]}`;
}

export function selectRange(
  { table, column }: Pick<RangeQuery, "table" | "column">,
  { value, after, before, limit }: Record<"value" | "after" | "before" | "limit", Operand>,
): SQL {
  const rows = selectRows(table);
  if (!column) return sql`${rows} where id > ${after} and id < ${before} order by id limit ${limit}`;
  // Said with pairs, this fits only the column's index. With "=", statistics can talk a planner into walking all ids.
  const name = getTableColumns<StoredTable>(TABLES[table])[column];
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
