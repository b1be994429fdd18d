import type { Query } from "@signalbox/engine";
import { is, Placeholder, type SQL, type SQLWrapper } from "drizzle-orm";
import { TypedQueryBuilder } from "drizzle-orm/query-builders/query-builder";

interface Dialect {
  sqlToQuery(query: SQL): { sql: string; params: unknown[] };
}

/**
 * Compiles a statement whose placeholders are named after the fields of the object that it is run with. drizzle's own
 * prepared queries inspect each parameter and column again at every call; here that is done once.
 */
export function compile(dialect: Dialect, query: SQLWrapper) {
  const { sql: text, params } = dialect.sqlToQuery(query.getSQL());
  const names = params.map((param) => (is(param, Placeholder) ? param.name : undefined));
  return {
    text,
    valuesOf: (source: object) =>
      names.map((name, place) => (name === undefined ? params[place] : (source as Record<string, unknown>)[name])),
    /** What a typed query calls its columns, in their order. */
    fields: is(query, TypedQueryBuilder) ? Object.keys(query._.selectedFields as object) : undefined,
  };
}

export function toRow(fields: string[], values: unknown[]): Record<string, unknown> {
  const row: Record<string, unknown> = {};
  for (let column = 0; column < fields.length; column++) row[fields[column] as string] = values[column];
  return row;
}

/** Makes something once for each key. */
export function once<Key, Made>(make: (key: Key) => Made): (key: Key) => Made {
  const made = new Map<Key, Made>();
  return (key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Made);
}

function shapeOf(query: Query): string {
  if (query.kind === "range") return query.sieve ? `${query.column} ${query.sieve}` : (query.column ?? "range");
  return query.kind === "due" ? `due ${query.lane !== undefined} ${!!query.onlyTimers}` : query.kind;
}

/** Makes something once for all the queries of one table and one shape. */
export function perShape<Made>(make: (query: Query) => Made): (query: Query) => Made {
  const shapesOf = once((_table: string) => new Map<string, Made>());
  return (query) => {
    const [shapes, shape] = [shapesOf(query.table), shapeOf(query)];
    return shapes.get(shape) ?? (shapes.set(shape, make(query)).get(shape) as Made);
  };
}
