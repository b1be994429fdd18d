import type { Query } from "@signalbox/engine";
import { is, Placeholder, type SQL } from "drizzle-orm";
import { byTable } from "./schema/layout.ts";

interface Dialect {
  sqlToQuery(query: SQL): { sql: string; params: unknown[] };
}

/**
 * Compiles a statement whose placeholders are named after the fields of the object that it is run with. drizzle's own
 * prepared queries inspect each parameter and column again at every call; here that is done once.
 */
export function compile(dialect: Dialect, query: SQL) {
  const { sql: text, params } = dialect.sqlToQuery(query);
  const fields = params.filter((param) => is(param, Placeholder)).map(({ name }) => name);
  if (fields.length < params.length) throw new Error(`Only placeholders can be compiled: ${text}`);
  return { text, valuesOf: (source: object) => fields.map((field) => (source as Record<string, unknown>)[field]) };
}

function shapeOf(query: Query): string {
  if (query.kind === "range") return query.column ?? "range";
  return query.kind === "due" && query.lane !== undefined ? "lane" : query.kind;
}

/** Makes something once for all the queries of one table and one shape. */
export function perShape<Made>(make: (query: Query) => Made): (query: Query) => Made {
  const shapes = byTable(() => new Map<string, Made>());
  return (query) => {
    const shape = shapeOf(query);
    let made = shapes[query.table].get(shape);
    if (!made) {
      made = make(query);
      shapes[query.table].set(shape, made);
    }
    return made;
  };
}
