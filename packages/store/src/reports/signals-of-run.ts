/* The firings and saved signals that hold a run's data. No index leads from a run to all of them, so its journal must. */
import { emitMark, type FiringRow, idBoundAt, indexKey, isOwnId, type RunRow } from "@signalbox/engine";
import { and, asc, desc, eq, gt, lt, type SQL, sql } from "drizzle-orm";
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

/** How many rows of one signal are searched for one that was written at about a known time. A list of emits fits. */
const MOST_SEARCHED = 20_000;
const FIRINGS_IN_A_PAGE = 500;

const contains = (body: unknown, text: string) => sql`replace(${body}, cast(${text} as text), '') <> ${body}`;
const namesEmit = (id: string) => `"id":${JSON.stringify(id)},`;

/** Those of the first rows at an address, from a bound on, whose body holds a text. */
function search(store: SqlStore, table: typeof firings | typeof saved, at: Address, terms: Search) {
  const { bound, order = asc, text, limit = MOST_SEARCHED } = terms;
  const [column, value] = at.key == null ? [table.signal, at.signal] : [table.key, at.key];
  const near = select({ id: table.id, body: table.body })
    .from(table)
    .where(and(leading(column, indexKey(value)), bound))
    .orderBy(order(column), order(table.id))
    .limit(MOST_SEARCHED)
    .as("near");
  return store.select(select().from(near).where(contains(near.body, text)).limit(limit));
}

interface Search {
  bound: SQL | undefined;
  order?: typeof asc;
  text: string;
  limit?: number;
}

/** A payload can hold the same text as the fields around it. */
const idsOfEmit = (rows: { id: string; body: string }[], { signal, id }: EmitName) =>
  rows.flatMap((row) => {
    const body = JSON.parse(row.body);
    return body.id === id && body.signal === signal ? row.id : [];
  });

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

export async function firingThatStarted(store: SqlStore, run: RunRow, at: Address): Promise<FiringRow[]> {
  const terms = { bound: lt(firings.id, run.id), order: desc, text: JSON.stringify(run.id), limit: 1 };
  const ids = (await search(store, firings, at, terms)).map(({ id }) => id);
  return readRows(store, "firings", ids);
}

/** The firing of an emit that reached this run, unless retention has deleted it. */
export async function firingOf(store: SqlStore, run: RunRow, { signal, id }: EmitName): Promise<FiringRow[]> {
  const marks = await readRows(store, "seen", [
    ...new Set([emitMark(signal, id), emitMark(signal, id, run.testRunId)]),
  ]);
  return readRows(store, "firings", marks.length > 0 ? marks.map(({ owner }) => owner) : [id].filter(isOwnId));
}

/** The ids of the firings that repeated this one, and so have its payload. */
export async function repeatsOf(store: SqlStore, emit: EmitName, firingId: string): Promise<string[]> {
  if (emit.id === firingId) return [];
  const bound = and(eq(firings.outcome, "duplicate"), gt(firings.id, firingId));
  return idsOfEmit(await search(store, firings, emit, { bound, text: namesEmit(emit.id) }), emit);
}

/** The ids of the saved signals that an emit at this time, or soon after it, has left. */
export async function savedFrom(store: SqlStore, emit: EmitName, time: number): Promise<string[]> {
  const terms = { bound: gt(saved.id, idBoundAt(time)), text: namesEmit(emit.id) };
  return idsOfEmit(await search(store, saved, emit, terms), emit);
}
