import type { Store, TallyRow } from "@signalbox/engine";

/** The counts with these ids, as of one moment. */
export async function readTallies(store: Store, ids: string[]): Promise<(id: string) => number> {
  const found = await store.read(ids.map((id) => ({ kind: "row", table: "tallies", id, lock: null })));
  const amounts = new Map((found.flat() as TallyRow[]).map(({ id, amount }) => [id, amount]));
  return (id) => amounts.get(id) ?? 0;
}
