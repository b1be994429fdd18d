import type { AnyRow, DueQuery, Query, RangeQuery, RowQuery } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";
import { perShape } from "../compile.ts";
import { selectDue, selectRange, selectRows } from "../statements.ts";
import { claimRow } from "./locks.ts";
import type { Rows } from "./session.ts";
import { type Statement, type Template, template, transpose } from "./statement.ts";

const field = sql.placeholder;

function statementFor(query: Query, claiming: boolean): SQL {
  switch (query.kind) {
    case "row":
      return sql`${selectRows(query.table)} where id = any(${field("id")}::text[])`;
    case "range": {
      const range = {
        value: sql`asked.value`,
        after: sql`asked.low`,
        before: sql`asked.high`,
        limit: sql`asked.most`,
        start: sql`asked.start`,
      };
      return sql`select asked.place, found.* from unnest(
          ${field("value")}::text[], ${field("after")}::text[], ${field("before")}::text[], ${field("limit")}::bigint[],
          ${field("start")}::text[]
        ) with ordinality as asked (value, low, high, most, start, place)
        cross join lateral (${selectRange(query, range)}) as found order by asked.place, found.id`;
    }
    case "due": {
      const due = selectDue(
        query.table,
        field("until"),
        query.lane === undefined ? undefined : field("lane"),
        query.onlyTimers,
      );
      // OFFSET keeps the claim outside the sort, so that only the rows that are returned are locked.
      const claimed = sql`select * from (${due} offset 0) as due where ${claimRow(query.table)}`;
      return sql`${claiming ? claimed : due} limit ${field("limit")}`;
    }
  }
}

const plainTemplate = perShape((query) => template(statementFor(query, false)));
const claimingTemplate = perShape((query) => template(statementFor(query, true)));

/** One statement, and how its rows divide among the queries that it answers. */
interface Read {
  queries: Query[];
  statement: Statement;
  divide(rows: Rows): Rows[];
}

function readRows(queries: RowQuery[], make: Template): Read {
  const divide = (rows: Rows) => {
    const byId = new Map(rows.map((row) => [row.id, [row]]));
    return queries.map(({ id }) => byId.get(id) ?? []);
  };
  return { queries, statement: make(transpose(queries, ["id"])), divide };
}

function readRanges(queries: RangeQuery[], make: Template): Read {
  const divide = (rows: Rows) => {
    const lists = queries.map((): Rows => []);
    for (const { place, ...row } of rows) lists[(place as number) - 1]?.push(row);
    return lists;
  };
  return { queries, statement: make(transpose(queries, ["value", "after", "before", "limit", "start"])), divide };
}

function readDue(query: DueQuery, make: Template): Read {
  return { queries: [query], statement: make({ ...query, until: Math.floor(query.until) }), divide: (rows) => [rows] };
}

/** One statement for all the queries of a table and shape, however many they are. */
export function planReads(queries: Query[], claiming: boolean) {
  const groups = new Map<Template, Query[]>();
  for (const query of queries) {
    const make = (claiming ? claimingTemplate : plainTemplate)(query);
    if (!groups.get(make)?.push(query)) groups.set(make, [query]);
  }
  const reads = [...groups].flatMap(([make, group]) => {
    if (group[0]?.kind === "row") return readRows(group as RowQuery[], make);
    if (group[0]?.kind === "range") return readRanges(group as RangeQuery[], make);
    return group.map((query) => readDue(query as DueQuery, make));
  });
  return {
    statements: reads.map((read) => read.statement),
    /** Takes the statements' results, and gives each query's rows. */
    answers(results: Rows[]): AnyRow[][] {
      const found = new Map<Query, unknown>();
      for (const [index, read] of reads.entries()) {
        const lists = read.divide(results[index] as Rows);
        for (const [place, query] of read.queries.entries()) found.set(query, lists[place]);
      }
      return queries.map((query) => found.get(query) as AnyRow[]);
    },
  };
}
