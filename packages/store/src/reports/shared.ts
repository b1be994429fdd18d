import { prefixRange, ROW_COUNTS } from "@signalbox/engine";
import { and, gt } from "drizzle-orm";
import { shared, tallies } from "../schema/tables.ts";
import { type Reader, select } from "../select.ts";
import { type Bounds, within } from "./clauses.ts";
import { toPage } from "./page.ts";

export const listSharedRows = (store: Reader, bounds: Bounds, limit: number) =>
  store.select(select().from(shared).where(within(shared.id, bounds)).orderBy(shared.id).limit(limit));

/** The users' tables that have rows, in order of name. */
export async function listRowCounts(store: Reader, { limit, after = "" }: { limit: number; after?: string }) {
  const inRange = within(tallies.id, { ...prefixRange(ROW_COUNTS), after: ROW_COUNTS + after });
  const found = await store.select(
    select()
      .from(tallies)
      .where(and(inRange, gt(tallies.amount, 0)))
      .orderBy(tallies.id)
      .limit(limit + 1),
  );
  const counts = found.map(({ id, amount }) => ({ name: id.slice(ROW_COUNTS.length), rows: amount }));
  return toPage(counts, limit, ({ name }) => name);
}
