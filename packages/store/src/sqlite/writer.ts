import { REPEATABLE_TABLES, type RunRow } from "@signalbox/engine";
import { getTableName, type SQL, sql } from "drizzle-orm";
import { once } from "../compile.ts";
import type { StoredTable } from "../schema/columns.ts";
import { runs } from "../schema/tables.ts";
import { changingColumns, commaSeparated, type TableWrites, type Writes } from "../statements.ts";
import type { Connection } from "./connection.ts";
import type { Unfiled } from "./unfiled.ts";

const ON_REPEAT: Record<string, SQL> = {
  ...Object.fromEntries(REPEATABLE_TABLES.map((name) => [name, sql`on conflict do nothing`])),
  tallies: sql`on conflict do update set amount = amount + excluded.amount`,
};

function prepareTable(connection: Connection, table: StoredTable) {
  const byId = sql`where id = ${sql.placeholder("id")}`;
  const settings = changingColumns(table).map(
    ({ field, column }) => sql`${sql.identifier(column.name)} = ${sql.placeholder(field)}`,
  );
  // The transaction takes back a failure, so with "or fail" SQLite is spared a journal for each statement.
  const onRepeat = ON_REPEAT[getTableName(table)];
  const insert = connection.prepareWrite(table, (values) => sql`insert or fail into ${table} ${values} ${onRepeat}`);
  const replace = connection.prepareWrite(table, (values) => sql`replace into ${table} ${values}`);
  // An ended run has shed its state. Updated in place, it would leave a gap in its page that no later row fills.
  const hasShrunk = (row: object) => table === runs && (row as RunRow).state === null;
  const update =
    settings.length > 0 && connection.prepare(sql`update ${table} set ${commaSeparated(settings)} ${byId}`);
  const remove = connection.prepare(sql`delete from ${table} ${byId}`);

  return (changes: TableWrites) => {
    for (const id of changes.remove ?? []) remove.run({ id });
    for (const row of changes.update ?? []) {
      if (hasShrunk(row)) replace([row]);
      else if (update) update.run(row);
    }
    insert(changes.insert ?? []);
  };
}

/** Gives the function that makes changes, all or none. */
export function sqliteWriter(connection: Connection, unfiled: Unfiled[] = []): (writes: Writes) => void {
  const writerOf = once((table: StoredTable) => prepareTable(connection, table));
  const writeAll = connection.database.transaction((writes: Writes, diverted: (Unfiled | undefined)[]) => {
    for (const [place, [table, changes]] of writes.entries()) {
      if (diverted[place]) diverted[place].add(changes.insert ?? []);
      else writerOf(table)(changes);
    }
  });
  const divert = ([table, changes]: Writes[number]) =>
    unfiled.find((rows) => rows.table === table && rows.makeWayFor(changes));
  return (writes) => writeAll(writes, writes.map(divert));
}
