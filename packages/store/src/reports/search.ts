import { prefixRange, type TableName, type Tables } from "@signalbox/engine";
import { and, count, desc, sql } from "drizzle-orm";
import { type Selection, select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import type { Bounds } from "./clauses.ts";
import type { IdSet } from "./id-sets.ts";
import { type Page, type PageRequest, toPage } from "./page.ts";

/** How many ids of one filter a request tests against the others. */
export const MOST_TESTED = 2500;

export const UNBOUNDED: Bounds = prefixRange("");

/**
 * The set that gets furthest back in time with the ids that one request may test, and the id that it gets to; null
 * if those are all that it has. Which filter is the rare one depends on the values, so no planner is left to guess.
 */
async function sparsest(store: SqlStore, sets: IdSet[], bounds: Bounds) {
  let best: { set: IdSet; reaches: string } | undefined;
  for (const set of sets) {
    const tested = set.newest(bounds, MOST_TESTED).as("tested");
    const [found] = await store.select(select({ size: count(), reaches: sql<string>`min(${tested.id})` }).from(tested));
    if (!found || found.size < MOST_TESTED) return { set, reaches: null };
    if (!best || found.reaches < best.reaches) best = { set, reaches: found.reaches };
  }
  return best as NonNullable<typeof best>;
}

/** The ids that are in all the sets and pass the `checks`, newest first. The work is bounded whatever the sets hold. */
export async function searchIds(
  store: SqlStore,
  sets: IdSet[],
  { limit, before }: PageRequest,
  range = UNBOUNDED,
  checks: Pick<IdSet, "has">[] = [],
): Promise<Page<string>> {
  const bounds = { ...range, before: before !== undefined && before < range.before ? before : range.before };
  let query: Selection<{ id: string }> = (sets[0] as IdSet).newest(bounds, limit + 1);
  let reached: string | null = null;
  if (sets.length + checks.length > 1) {
    const { set, reaches } = await sparsest(store, sets, bounds);
    const tests = [...sets, ...checks].filter((other) => other !== set).map((other) => other.has(sql`tested.id`));
    // Bounded by the id that was reached, so that rows which came or went meanwhile leave no gap before `next`.
    const window = reaches === null ? bounds : { ...bounds, after: reaches };
    const tested = set.newest(window, 2 * MOST_TESTED).as("tested");
    query = select()
      .from(tested)
      .where(and(...tests))
      .orderBy(desc(tested.id))
      .limit(limit + 1);
    // All ids are of one length, so this cursor lets in that id and no greater.
    reached = reaches && `${reaches}-`;
  }
  const ids = (await store.select(query)).map(({ id }) => id);
  return toPage(ids, limit, (id) => id, reached);
}

/** The rows with these ids that still exist, in the same order. */
export async function readRows<Table extends TableName>(store: SqlStore, table: Table, ids: string[]) {
  if (ids.length === 0) return [];
  return (await store.read(ids.map((id) => ({ kind: "row", table, id, lock: null })))).flat() as Tables[Table][];
}
