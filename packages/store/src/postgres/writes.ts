import { type Changes, REPEATABLE_TABLES, type TableName } from "@signalbox/engine";
import { getTableName, type SQL, sql } from "drizzle-orm";
import { once } from "../compile.ts";
import { columnsOf, type StoredTable } from "../schema/columns.ts";
import { tallyShards } from "../schema/tally-shards.ts";
import { changingColumns, columnList, commaSeparated, type Writes, writesOf } from "../statements.ts";
import { freeShard } from "./locks.ts";
import type { Session } from "./session.ts";
import { type Statement, type Template, template } from "./statement.ts";
import { textArray } from "./text-array.ts";

type Field = [name: string, type: "float8" | "text"];

/** For each field, the list of its values in all the rows: what `unnest` turns back into rows. */
function listsOf(rows: object[], fields: Field[]): object {
  const lists = fields.map(([name, type]) => {
    const values = rows.map((row) => (row as Record<string, string | null>)[name]);
    return [name, type === "text" ? { toPostgres: () => textArray(values) } : values];
  });
  return Object.fromEntries(lists);
}

const templatesOf = once((table: StoredTable) => {
  const name = getTableName(table) === "tallies" ? tallyShards : table;
  const columns = columnList(table);
  const fields = columnsOf(table).map(
    ({ field, column }): Field => [field, column.dataType === "number" ? "float8" : "text"],
  );
  const lists = fields.map(([field, type]) => sql`${sql.placeholder(field)}::${sql.raw(type)}[]`);
  const given = sql`unnest(${commaSeparated(lists)}) as given (${columns})`;
  const remove = template(sql`delete from ${name} where id = any(${sql.placeholder("id")}::text[])`);

  if (name === tallyShards) {
    const add = (amount: SQL) =>
      template(sql`insert into ${name} (id, shard, amount) select id, ${freeShard}, ${amount} from ${given}
        on conflict (id, shard) do update set amount = ${name}.amount + excluded.amount`);
    const difference = sql`amount - (select amount from tallies where id = given.id)`;
    return { fields, remove, insert: add(sql`amount`), update: add(difference) };
  }
  const onRepeat = REPEATABLE_TABLES.includes(getTableName(table) as TableName)
    ? sql`on conflict do nothing`
    : undefined;
  const settings = changingColumns(table).map(({ column }) => sql.raw(`"${column.name}" = given."${column.name}"`));
  return {
    fields,
    remove,
    insert: template(sql`insert into ${name} (${columns}) select * from ${given} ${onRepeat}`),
    update:
      settings.length > 0 &&
      // The second condition holds any plan to these rows, also one that was made for an empty table.
      template(sql`update ${name} set ${commaSeparated(settings)} from ${given}
        where ${name}.id = given.id and ${name}.id = any(${sql.placeholder("id")}::text[])`),
  };
});

/** In characters. A column's values are sent as one, and neither side should be busy with it for long. */
export const LARGEST_STATEMENT = 4 * 2 ** 20;
/** What a row costs beside its text, so that a statement holds at most about 10,000. */
const ROW_SIZE = 400;

function sizeOf(row: object): number {
  let size = ROW_SIZE;
  for (const value of Object.values(row)) if (typeof value === "string") size += value.length;
  return size;
}

/** One statement that does what these do. Their order is not kept. */
function asOne(writes: Statement[]): Statement {
  const values: unknown[] = [];
  const parts = writes.map((write, index) => {
    const text = write.text.replace(/\$(\d+)/g, (_, place) => `$${values.length + Number(place)}`);
    values.push(...(write.values ?? []));
    return `write${index} as (${text})`;
  });
  return { text: `with ${parts.join(", ")} select`, values };
}

/** The changes as one statement, or as several if they are large. */
export function planWrites(changes: Writes): Statement[] {
  const statements: Statement[] = [];
  let writes: Statement[] = [];
  let size = 0;

  function add(write: Template, rows: object[], fields: Field[]): void {
    let from = 0;
    for (const [index, row] of rows.entries()) {
      size += sizeOf(row);
      if (size < LARGEST_STATEMENT && index < rows.length - 1) continue;
      writes.push(write(listsOf(rows.slice(from, index + 1), fields)));
      from = index + 1;
      if (size < LARGEST_STATEMENT) continue;
      statements.push(asOne(writes));
      [writes, size] = [[], 0];
    }
  }

  for (const [table, own] of changes) {
    const { fields, remove, update, insert } = templatesOf(table);
    add(remove, own.remove?.map((id) => ({ id })) ?? [], [["id", "text"]]);
    if (update) add(update, own.update ?? [], fields);
    add(insert, own.insert ?? [], fields);
  }
  return writes.length > 0 ? [...statements, asOne(writes)] : statements;
}

/** PostgreSQL's own compression takes a quarter of a second over 8 MB, and the next commit waits for it. */
const QUICK_COMPRESSION: Statement = {
  text: `select set_config(name, 'lz4', true) from pg_settings
    where name = 'default_toast_compression' and 'lz4' = any(enumvals)`,
};

/**
 * Whole or absent, whatever fails. COMMIT travels behind a lone statement: if that fails in the database, COMMIT rolls
 * back, and if the driver never sends it, there is nothing to commit. Behind several it waits until all have succeeded.
 */
export async function commitChanges(session: Session, changes: Changes): Promise<void> {
  try {
    const statements = planWrites(writesOf(changes));
    if (statements.length > 1)
      for (const statement of [QUICK_COMPRESSION, ...statements.splice(0)]) await session.send([statement]);
    await session.finish([...statements, { text: "commit" }]);
  } finally {
    await session.rollBack();
  }
}
