/*
 * Terms and firings are indexed by users' keys, which come in no order, so each would cost its commit a page of its own.
 * A commit only appends them to a table with no index. They are filed from there by the thousand, and before anything
 * reads or changes their own table, so nobody can tell.
 */
import type { Database } from "better-sqlite3";
import { getTableName, sql } from "drizzle-orm";
import type { StoredTable } from "../schema/columns.ts";
import { firings, terms } from "../schema/tables.ts";
import type { TableWrites } from "../statements.ts";
import type { Connection } from "./connection.ts";
import { isDiskFault } from "./disk-fault.ts";

/** Filing holds up every request, and fewer rows would share too few pages. */
const MOST_UNFILED = 4000;
export const TABLES_FILED_LATER: StoredTable[] = [terms, firings];

const exists = (database: Database, name: string) =>
  database.prepare("select 1 from sqlite_schema where name = ?").get(`unfiled_${name}`) !== undefined;
const filing = (name: string) =>
  `insert or ignore into ${name} select * from unfiled_${name} order by id; delete from unfiled_${name}`;

/** For a migration, which may change their tables' columns. */
export function fileAllForGood(database: Database): void {
  for (const name of TABLES_FILED_LATER.map((table) => getTableName(table)))
    if (exists(database, name)) database.exec(`${filing(name)}; drop table unfiled_${name}`);
}

/** The rows that wait to be filed in one table. */
export class Unfiled {
  readonly name: string;
  /** It also counts those of commits that failed. */
  private count = 0;
  private hasTable: boolean;
  private readonly append: (rows: object[]) => void;

  constructor(
    private readonly connection: Connection,
    readonly table: StoredTable,
  ) {
    const { database } = connection;
    this.name = getTableName(table);
    this.hasTable = exists(database, this.name);
    if (this.hasTable)
      this.count = database.prepare(`select count(*) from unfiled_${this.name}`).pluck().get() as number;
    this.append = connection.prepareWrite(table, (values) => sql`insert into unfiled_${sql.raw(this.name)} ${values}`);
  }

  /** Before a commit's transaction. Says whether `add` may take its rows. */
  makeWayFor({ update = [], remove = [] }: TableWrites): boolean {
    const onlyAdds = update.length + remove.length === 0;
    if (!onlyAdds || this.count >= MOST_UNFILED) this.file();
    if (!this.hasTable)
      this.connection.database.exec(`create table unfiled_${this.name} as select * from ${this.name} where 0`);
    this.hasTable = true;
    return onlyAdds;
  }

  add(rows: object[]): void {
    this.count += rows.length;
    this.append(rows);
  }

  /** It needs no sync: until it is on disk, the rows are where they were. */
  file(): void {
    if (this.count === 0) return;
    const { database } = this.connection;
    database.transaction(() => database.exec(filing(this.name)))();
    // Inside another table's reading on a full disk, it will be taken back.
    if (!database.inTransaction) this.count = 0;
  }

  /** Reads with all rows in their place. On a full disk they are put there only in memory, for as long as that takes. */
  read<Result>(read: () => Result): Result {
    const { database } = this.connection;
    const isInsideAnother = database.inTransaction;
    try {
      this.file();
    } catch (error) {
      if (!isDiskFault(error) || isInsideAnother) throw error;
      // Releasing a savepoint would commit its pages, even after a rollback to it.
      database.exec("begin");
      try {
        database.exec(filing(this.name));
        return read();
      } finally {
        if (database.inTransaction) database.exec("rollback");
      }
    }
    return read();
  }
}
