import type { Database } from "better-sqlite3";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import { compile, once, toRow } from "../compile.ts";
import { columnsOf, type StoredTable } from "../schema/columns.ts";
import type { Reader, Selection } from "../select.ts";
import { columnList } from "../statements.ts";

const dialect = new SQLiteSyncDialect();
const ROWS_IN_A_STATEMENT = 8;

/** A database and its statements, each of which is prepared once. */
export class Connection implements Reader {
  private readonly statementOf = once((text: string) => this.database.prepare<unknown[], unknown[]>(text));

  constructor(readonly database: Database) {}

  prepare(query: SQLWrapper) {
    const { text, valuesOf, fields } = compile(dialect, query);
    const statement = this.statementOf(text);
    // The driver takes several times as long as `toRow` to make objects.
    if (statement.reader) statement.raw();
    const names = fields ?? (statement.reader ? statement.columns().map(({ name }) => name) : []);
    return {
      readonly: statement.readonly,
      run: (source: object) => void statement.run(...valuesOf(source)),
      all: <Row>(source: object) => statement.all(...valuesOf(source)).map((values) => toRow(names, values)) as Row[],
    };
  }

  /** Gives the function that writes rows to a table. Several to a statement take a third less time than one by one. */
  prepareWrite(table: StoredTable, statementFor: (values: SQL) => SQL): (rows: object[]) => void {
    const fields = columnsOf(table).map(({ field }) => field);
    const statementOf = once((rows: number) => {
      const values = sql.raw(
        Array(rows)
          .fill(`(${fields.map(() => "?")})`)
          .join(),
      );
      return this.statementOf(compile(dialect, statementFor(sql`(${columnList(table)}) values ${values}`)).text);
    });
    return (rows) => {
      for (let from = 0; from < rows.length; from += ROWS_IN_A_STATEMENT) {
        const some = rows.slice(from, from + ROWS_IN_A_STATEMENT) as Record<string, unknown>[];
        const values: unknown[] = [];
        for (const row of some) for (const field of fields) values.push(row[field]);
        statementOf(some.length).run(...values);
      }
    };
  }

  async select<Row>(query: Selection<Row>): Promise<Row[]> {
    const prepared = this.prepare(query);
    if (!prepared.readonly) throw new Error("A report must be read-only.");
    return prepared.all({});
  }
}

export type Prepared = ReturnType<Connection["prepare"]>;
