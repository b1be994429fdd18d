import type { AnyRow, Changes, TableChanges, TableName } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";
import { byTable, CHANGING_COLUMNS, COLUMNS } from "../schema/layout.ts";
import { columnList, commaSeparated } from "../statements.ts";
import { freeShard } from "./locks.ts";
import { type Statement, template, transpose } from "./statement.ts";

function templatesOf(table: TableName) {
  const name = sql.identifier(table === "tallies" ? "tally_shards" : table);
  const columns = columnList(COLUMNS[table]);
  const lists = COLUMNS[table].map(
    ({ field, kind }) => sql`${sql.placeholder(field)}::${sql.raw(kind === "number" ? "float8" : "text")}[]`,
  );
  const given = sql`unnest(${commaSeparated(lists)}) as given (${columns})`;
  const remove = template(sql`delete from ${name} where id = any(${sql.placeholder("ids")}::text[])`);

  if (table === "tallies") {
    const add = (amount: SQL) =>
      template(sql`insert into ${name} (id, shard, amount) select id, ${freeShard}, ${amount} from ${given}
        on conflict (id, shard) do update set amount = ${name}.amount + excluded.amount`);
    const difference = sql`amount - (select amount from tallies where id = given.id)`;
    return { remove, insert: add(sql`amount`), update: add(difference) };
  }
  const onRepeat = table === "terms" ? sql`on conflict do nothing` : undefined;
  const settings = CHANGING_COLUMNS[table].map((column) => sql.raw(`"${column.name}" = given."${column.name}"`));
  return {
    remove,
    insert: template(sql`insert into ${name} (${columns}) select * from ${given} ${onRepeat}`),
    update:
      settings.length > 0 &&
      template(sql`update ${name} set ${commaSeparated(settings)} from ${given} where ${name}.id = given.id`),
  };
}

const TEMPLATES = byTable(templatesOf);
const FIELDS = byTable((table) => COLUMNS[table].map(({ field }) => field));

/** At most three statements for a table, however many rows change. */
export function planWrites(changes: Changes): Statement[] {
  const statements: Statement[] = [];
  for (const [table, own] of Object.entries(changes) as [TableName, TableChanges<AnyRow>][]) {
    const { remove, update, insert } = TEMPLATES[table];
    if (own.remove.length > 0) statements.push(remove({ ids: own.remove }));
    if (own.update.length > 0 && update) statements.push(update(transpose(own.update, FIELDS[table])));
    if (own.insert.length > 0) statements.push(insert(transpose(own.insert, FIELDS[table])));
  }
  return statements;
}
