import { signalAddress, type WaitRow } from "@signalbox/engine";
import { and, asc, desc, eq, type SQL, sql } from "drizzle-orm";
import { waits } from "../schema/tables.ts";
import { select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { leading, together } from "./clauses.ts";
import { BEFORE_ALL, follows, type Place } from "./inbox-order.ts";
import { readRows } from "./search.ts";

/* The open waits of real runs for one signal. */

const SAMPLED = 20;
const MOST_SCANNED = 50_000;
const COUNTED_AT_ONCE = 2000;
const MOST_ALIKE = 100;

/** A key follows the signal in an address, and begins with a quote unless it is hashed. */
function onAnyKey(signal: string): SQL {
  const prefix = signalAddress(signal, null);
  return sql`address is not null and address > ${prefix} and address < ${`${prefix}$`}`;
}

/** One wait for each of these signals and keys that has any. */
export async function waitsAt(store: SqlStore, places: { signal: string; key: string | null }[]): Promise<WaitRow[]> {
  const range = { kind: "range", table: "waits", column: "address", after: "", before: "~", limit: 1 } as const;
  const queries = places.map(({ signal, key }) => ({ ...range, value: signalAddress(signal, key), lock: null }));
  return queries.length === 0 ? [] : ((await store.read(queries)).flat() as WaitRow[]);
}

/** How many branches of a pipeline are parked on a signal. It reads all the pipeline's waits for signals, in slices. */
export async function countParksOn(store: SqlStore, pipeline: string, signal: string): Promise<number> {
  const prefix = signalAddress(signal, null);
  let [parks, lastPark] = [0, ""];
  for (let after: Place | undefined = BEFORE_ALL; after; ) {
    const rows: (Place & Pick<WaitRow, "address">)[] = await store.select(
      select({ dueAt: waits.dueAt, id: waits.id, address: waits.address })
        .from(waits)
        .where(and(leading(waits.kind, "signal"), eq(waits.pipeline, pipeline), follows("signal", after)))
        .orderBy(waits.kind, waits.dueAt, waits.id)
        .limit(COUNTED_AT_ONCE),
    );
    for (const { id } of rows.filter(({ address }) => address?.startsWith(prefix))) {
      // The waits of one park have one deadline, and so lie together.
      const park = id.slice(0, id.lastIndexOf("-"));
      if (park !== lastPark) parks++;
      lastPark = park;
    }
    after = rows[COUNTED_AT_ONCE - 1];
  }
  return parks;
}

/** A few keyed waits from each end of the order of keys, which show what the signal's keys look like. */
export function sampleWaits(store: SqlStore, signal: string): Promise<WaitRow[]> {
  const ends = [asc, desc].map((way) =>
    select().from(waits).where(onAnyKey(signal)).orderBy(way(waits.address)).limit(SAMPLED),
  );
  return store.select(select().from(together(ends)));
}

/** Waits whose key holds this run of ASCII letters and digits, in any case. Of very many, it searches only the first. */
export async function waitsContaining(store: SqlStore, signal: string, word: string): Promise<WaitRow[]> {
  const keyStart = [...signalAddress(signal, null)].length + 1;
  const scanned = select({ id: waits.id, address: waits.address })
    .from(waits)
    .where(onAnyKey(signal))
    .orderBy(waits.address)
    .limit(MOST_SCANNED)
    .as("scanned");
  const holdsWord = sql`lower(substr(${scanned.address}, ${keyStart})) like ${`%${word.toLowerCase()}%`}`;
  const found = await store.select(select({ id: scanned.id }).from(scanned).where(holdsWord).limit(MOST_ALIKE));
  const ids = found.map(({ id }) => id);
  return readRows(store, "waits", ids);
}
