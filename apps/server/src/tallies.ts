import { prefixRange, type RangeQuery, type Store, type TallyRow } from "@signalbox/engine";

/** The counts with these ids, as of one moment. */
export async function readTallies(store: Store, ids: string[]): Promise<(id: string) => number> {
  const found = await store.read(ids.map((id) => ({ kind: "row", table: "tallies", id, lock: null })));
  const amounts = new Map((found.flat() as TallyRow[]).map(({ id, amount }) => [id, amount]));
  return (id) => amounts.get(id) ?? 0;
}

/** Asks for all the counts whose ids begin so. */
export const tallyRange = (prefix: string): RangeQuery => ({
  ...{ kind: "range", table: "tallies", column: null, value: "", limit: 2 ** 31 - 1, lock: null },
  ...prefixRange(prefix),
});
