import type { AnyRow, CatalogRow, Query } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";
import { perShape } from "../compile.ts";
import type { Selection } from "../select.ts";
import {
  type EarliestDue,
  SELECT_LAST_ID,
  selectCatalog,
  selectDue,
  selectEarliestDue,
  selectRange,
  selectRows,
} from "../statements.ts";
import type { Connection, Prepared } from "./connection.ts";
import type { Unfiled } from "./unfiled.ts";

const field = sql.placeholder;
// SQLite prepares a statement anew whenever a bare LIMIT parameter is bound, but not if it is inside an expression.
const limit = sql`${field("limit")} + 0`;

function statementFor(query: Query): SQL {
  switch (query.kind) {
    case "row":
      return sql`${selectRows(query.table)} where id = ${field("id")}`;
    case "range":
      return selectRange(query, {
        value: field("value"),
        after: field("after"),
        before: field("before"),
        limit,
        start: field("start"),
      });
    case "due":
      return sql`${selectDue(query.table, field("until"), query.lane === undefined ? undefined : field("lane"), query.onlyTimers)} limit ${limit}`;
  }
}

export class SqliteReader {
  private readonly statementOf = perShape((query) => this.connection.prepare(statementFor(query)));
  private readonly earliest: Prepared;
  private readonly catalog: Prepared;

  constructor(
    private readonly connection: Connection,
    private readonly unfiled: Unfiled[],
  ) {
    this.earliest = connection.prepare(selectEarliestDue());
    this.catalog = connection.prepare(selectCatalog(field("revision")));
  }

  rows(query: Query): AnyRow[] {
    const statement = this.statementOf(query);
    const unfiled = this.unfiled.find(({ name }) => name === query.table);
    return unfiled ? unfiled.read(() => statement.all(query)) : statement.all(query);
  }

  select<Row>(query: Selection<Row>): Promise<Row[]> {
    return this.withAllFiled(() => this.connection.select(query));
  }

  catalogAfter(revision: number): CatalogRow[] {
    return this.catalog.all({ revision });
  }

  earliestDue(): EarliestDue[] {
    return this.earliest.all({});
  }

  lastId(): string | null | undefined {
    const statement = this.connection.prepare(sql.raw(`select (${SELECT_LAST_ID}) as id`));
    return this.withAllFiled(() => statement.all<{ id: string | null }>({}))[0]?.id;
  }

  private withAllFiled<Result>(read: () => Result, [first, ...others] = this.unfiled): Result {
    return first ? first.read(() => this.withAllFiled(read, others)) : read();
  }
}
