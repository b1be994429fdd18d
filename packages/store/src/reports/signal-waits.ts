import { signalAddress, type WaitRow } from "@signalbox/engine";
import { and, asc, desc, eq, type SQL, sql } from "drizzle-orm";
import { waits } from "../schema/tables.ts";
import { select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { together } from "./clauses.ts";
import { readRows } from "./search.ts";

/* The open waits of real runs for one signal. */

const SAMPLED = 20;
const MOST_SCANNED = 50_000;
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

/** How many branches of a pipeline are parked on a signal. It reads every wait for that signal. */
export async function countParksOn(store: SqlStore, pipeline: string, signal: string): Promise<number> {
  const prefix = signalAddress(signal, null);
  // Without its last part, a wait's id is its park's.
  const parks = sql`count(distinct rtrim(${waits.id}, '0123456789abcdefghijklmnopqrstuvwxyz'))`.mapWith(Number);
  const onSignal = sql`address is not null and address >= ${prefix} and address < ${`${prefix}$`}`;
  const [found] = await store.select(
    select({ parks })
      .from(waits)
      .where(and(onSignal, eq(waits.pipeline, pipeline))),
  );
  return Number(found?.parks ?? 0);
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
