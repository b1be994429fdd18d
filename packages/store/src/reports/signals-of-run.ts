/* The firings and saved signals that hold a run's data. No index leads from a run to all of them, so its journal must. */
import { emitMark, type FiringRow, idBoundAt, indexKey, isOwnId, type ListedRun } from "@signalbox/engine";
import { and, gt, sql } from "drizzle-orm";
import { firings, saved } from "../schema/tables.ts";
import { select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { leading } from "./clauses.ts";
import { readRows } from "./search.ts";

export interface Address {
  signal: string;
  key?: string | null;
}

/** `id` is the sender's own, or else the firing's. */
export interface EmitName extends Address {
  id: string;
}

/** How many saved signals are searched for one that was written at about a known time. */
const MOST_SEARCHED = 20_000;
const FIRINGS_IN_A_PAGE = 500;

/** Pages of the firings with this sender, or with this key. */
export async function* firingsWith(store: SqlStore, field: "sender" | "key", value: string) {
  for (let after = ""; ; ) {
    const rows: FiringRow[] = await store.select(
      select()
        .from(firings)
        .where(and(leading(firings[field], field === "key" ? indexKey(value) : value), gt(firings.id, after)))
        .orderBy(firings[field], firings.id)
        .limit(FIRINGS_IN_A_PAGE),
    );
    yield rows;
    if (rows.length < FIRINGS_IN_A_PAGE) return;
    after = (rows.at(-1) as FiringRow).id;
  }
}

/** The firing of an emit that reached this run, unless retention has deleted it. */
export async function firingOf(store: SqlStore, run: ListedRun, { signal, id }: EmitName): Promise<FiringRow[]> {
  const marks = await readRows(store, "seen", [
    ...new Set([emitMark(signal, id), emitMark(signal, id, run.testRunId)]),
  ]);
  return readRows(store, "firings", marks.length > 0 ? marks.map(({ owner }) => owner) : [id].filter(isOwnId));
}

/** The ids of the saved signals that an emit at this time has left. It can read many rows, so it is for one emit only. */
export async function savedFrom(store: SqlStore, { signal, key, id }: EmitName, time: number): Promise<string[]> {
  const [column, value] = key == null ? [saved.signal, signal] : [saved.key, key];
  const near = select({ id: saved.id, body: saved.body })
    .from(saved)
    .where(and(leading(column, indexKey(value)), gt(saved.id, idBoundAt(time))))
    .orderBy(column, saved.id)
    .limit(MOST_SEARCHED)
    .as("near");
  const namesEmit = sql`replace(${near.body}, cast(${`"id":${JSON.stringify(id)},`} as text), '') <> ${near.body}`;
  // A payload can hold the same text as the fields around it.
  return (await store.select(select().from(near).where(namesEmit))).flatMap((row) => {
    const body = JSON.parse(row.body);
    return body.id === id && body.signal === signal ? row.id : [];
  });
}
