import {
  type Changes,
  type NextDue,
  ORDERED_TABLES,
  QUEUE_LANES,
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
export type Writes = [StoredTable, TableWrites][];
export type TableWrites = Partial<TableChanges<object>>;

export const writesOf = (changes: Changes): Writes =>
  Object.entries(changes).map(([name, own]) => [TABLES[name as TableName], own]);

/** Gives a table's rows as the engine knows them. */
export function selectRows(table: TableName): SQL {
  const fields = columnsOf(TABLES[table]).map(({ field, column }) => sql`${column} as ${sql.identifier(field)}`);
  return sql`select ${commaSeparated(fields)} from ${TABLES[table]}`;
}

export function selectRange(
  { table, column, sieve }: Pick<RangeQuery, "table" | "column" | "sieve">,
  { value, after, before, limit, start }: Record<"value" | "after" | "before" | "limit" | "start", Operand>,
): SQL {
  const rows = selectRows(table);
  const sifted = sieve && sql`and substr(${sql.identifier(sieve)}, 1, length(${start})) = ${start}`;
  if (!column) return sql`${rows} where id > ${after} and id < ${before} ${sifted} order by id limit ${limit}`;
  // Said with pairs, this fits only the column's index. With "=", statistics can talk a planner into walking all ids.
  const name = getTableColumns<StoredTable>(TABLES[table])[column];
  return sql`${rows} where ${name} is not null and (${name}, id) > (${value}, ${after})
    and (${name}, id) < (${value}, ${before}) ${sifted} order by ${name}, id limit ${limit}`;
}

export function selectDue(table: TimedTable, until: Operand, lane: Operand | undefined, onlyTimers = false): SQL {
  const inLane = lane === undefined ? undefined : sql`lane = ${lane} and`;
  const isTimer = onlyTimers ? sql`due_at >= 0 and` : undefined;
  return sql`select id, due_at as "dueAt" from ${TABLES[table]} where ${inLane} ${isTimer} due_at <= ${until} order by due_at`;
}

export const selectCatalog = (afterRevision: Operand): SQL =>
  sql`${selectRows("catalog")} where revision > ${afterRevision} order by revision`;

/** One look at the start of each index of deadlines. The lanes of `calls` are found by stepping from one to the next. */
export function selectEarliestDue(): SQL {
  const others = TIMED_TABLES.filter((table) => table !== "calls").map(
    (table) => sql`select min(due_at) as due_at from ${sql.identifier(table)} where due_at is not null`,
  );
  const hasTimer = sql.raw(`lane < '${QUEUE_LANES}'`);
  return sql`with recursive lanes (name) as (
      select min(lane) from calls where ${hasTimer}
      union all select (select min(lane) from calls where lane > name and ${hasTimer}) from lanes where name is not null
    )
    select name as lane, (select min(due_at) from calls where lane = name) as "dueAt" from lanes where name is not null
    union all select null, min(due_at) from (${sql.join(others, sql` union all `)}) as earliest`;
}

export type EarliestDue = { lane: string | null; dueAt: number | null };

export const nextDueOf = (now: number, rows: EarliestDue[]): NextDue => ({
  now,
  dueAt: rows.find(({ lane }) => lane === null)?.dueAt ?? null,
  lanes: rows.flatMap(({ lane, dueAt }) => (lane === null || dueAt === null ? [] : { lane, dueAt })),
});

export const SELECT_LAST_ID = `select max(id) from (${ORDERED_TABLES.map((table) => `select max(id) as id from ${table}`).join(" union all ")}) as last`;
