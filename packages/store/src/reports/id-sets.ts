import { prefixRange, startMark } from "@signalbox/engine";
import { and, type Column, desc, eq, inArray, isNotNull, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { StoredTable } from "../schema/columns.ts";
import { catalog, seen, terms } from "../schema/tables.ts";
import { padded, select, selectDistinct } from "../select.ts";
import { type Bounds, finds, leading, together, within } from "./clauses.ts";

const asId = (id: SQLWrapper) => ({ id: sql<string>`${id}`.as("id") });
const idsIn = (table: StoredTable) => select(asId(table.id)).from(table).$dynamic();

/** The ids that fit one filter. An index can both list them in order and test one, without reading others. */
export interface IdSet {
  /** The greatest ids, falling. */
  newest(bounds: Bounds, limit: number): ReturnType<typeof idsIn>;
  has(id: SQLWrapper): SQL | undefined;
}

/** A condition that no index knows, so it can only be tested on the ids of a set. */
export const rowFits = (table: StoredTable, condition: SQL | undefined): Pick<IdSet, "has"> => ({
  has: (id) => finds(table, and(eq(table.id, id), condition)),
});

export const everyRow = (table: StoredTable): IdSet => ({
  newest: (bounds, limit) => idsIn(table).where(within(table.id, bounds)).orderBy(desc(table.id)).limit(limit),
  ...rowFits(table, undefined),
});

/** The rows with this value, and that fit `rest`. An index must have this column, those of `rest`, and then `id`. */
export function rowsWith(table: StoredTable, column: Column, value: string, rest?: SQL): IdSet {
  const fits = and(leading(column, value), rest);
  return {
    newest: (bounds, limit) =>
      idsIn(table)
        .where(and(isNotNull(column), fits, within(table.id, bounds)))
        .orderBy(desc(column), desc(table.id))
        .limit(limit),
    has: (id) => finds(table, and(eq(table.id, id), fits)),
  };
}

/** The runs that have a term. */
export const runsWithTerm = (prefix: string): IdSet => ({
  newest: ({ after, before }, limit) =>
    select(asId(sql`substr(${terms.id}, ${[...prefix].length + 1})`))
      .from<StoredTable>(terms)
      .$dynamic()
      .where(within(terms.id, { after: prefix + after, before: prefix + before }))
      .orderBy(desc(terms.id))
      .limit(limit),
  has: (id) => finds(terms, sql`${terms.id} = cast(${prefix} as text) || ${id}`),
});

/** Those of these ids that exist. */
export const among = (table: StoredTable, ids: string[]): IdSet => ({
  newest(bounds, limit) {
    const given = idsIn(table)
      .where(inArray(table.id, padded(ids)))
      .limit(ids.length)
      .as("given");
    return select(asId(given.id))
      .from(given)
      .$dynamic()
      .where(within(given.id, bounds))
      .orderBy(desc(given.id))
      .limit(limit);
  },
  has: (id) => inArray(id, padded(ids)),
});

/** The runs that were started with this idempotency key, which is one look-up for each pipeline. */
export function runsStartedWith(key: string): IdSet {
  const [head = "", tail = ""] = startMark("\0", key).split("\0");
  const { after, before } = prefixRange('pipeline "');
  const marks = select({
    mark: sql`cast(${head} as text) || rtrim(substr(${catalog.id}, ${after.length + 1}), '"') || cast(${tail} as text)`,
  })
    .from(catalog)
    .where(within(catalog.id, { after, before }));
  const isMarked = sql`${seen.id} in ${marks}`;
  return {
    newest: (bounds, limit) =>
      select(asId(seen.owner))
        .from<StoredTable>(seen)
        .$dynamic()
        .where(and(isMarked, within(seen.owner, bounds)))
        .orderBy(desc(seen.owner))
        .limit(limit),
    has: (id) => sql`${id} in ${select({ owner: seen.owner }).from(seen).where(isMarked)}`,
  };
}

export function unionOf(sets: IdSet[]): IdSet {
  if (sets.length === 1) return sets[0] as IdSet;
  return {
    newest(bounds, limit) {
      const all = together(sets.map((set) => set.newest(bounds, limit)));
      return selectDistinct(asId(all.id)).from(all).$dynamic().orderBy(desc(all.id)).limit(limit);
    },
    has: (id) => or(...sets.map((set) => set.has(id))),
  };
}
