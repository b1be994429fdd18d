import type { AnyRow, Changes, RunRow, TableChanges, TableName } from "@signalbox/engine";
import type { Database } from "better-sqlite3";
import { type SQL, sql } from "drizzle-orm";
import { CHANGING_COLUMNS, COLUMNS } from "../schema/layout.ts";
import { columnList, commaSeparated } from "../statements.ts";
import { prepare } from "./prepare.ts";

const ON_REPEAT: { [Table in TableName]?: SQL } = {
  terms: sql`on conflict do nothing`,
  tallies: sql`on conflict do update set amount = amount + excluded.amount`,
};

function prepareTable(database: Database, table: TableName) {
  const name = sql.identifier(table);
  const byId = sql`where id = ${sql.placeholder("id")}`;
  const values = commaSeparated(COLUMNS[table].map(({ field }) => sql.placeholder(field)));
  const settings = CHANGING_COLUMNS[table].map(
    (column) => sql`${sql.identifier(column.name)} = ${sql.placeholder(column.field)}`,
  );
  const into = sql`into ${name} (${columnList(COLUMNS[table])}) values (${values})`;
  const insert = prepare(database, sql`insert ${into} ${ON_REPEAT[table]}`);
  // An ended run has shed its state. Updated in place, it would leave a gap in its page that no later row fills.
  const replace = table === "runs" && prepare(database, sql`replace ${into}`);
  const update = settings.length > 0 && prepare(database, sql`update ${name} set ${commaSeparated(settings)} ${byId}`);
  const remove = prepare(database, sql`delete from ${name} ${byId}`);

  return (changes: TableChanges<AnyRow>) => {
    for (const id of changes.remove) remove.run({ id });
    if (update)
      for (const row of changes.update) (replace && (row as RunRow).state === null ? replace : update).run(row);
    for (const row of changes.insert) insert.run(row);
  };
}

/** Gives the function that makes changes, all or none, and returns once they are on disk. */
export function sqliteWriter(database: Database): (changes: Changes) => void {
  const tables: { [Table in TableName]?: ReturnType<typeof prepareTable> } = {};
  return database.transaction((changes: Changes) => {
    for (const [table, own] of Object.entries(changes) as [TableName, TableChanges<AnyRow>][]) {
      tables[table] ??= prepareTable(database, table);
      tables[table](own);
    }
  });
}
