import { indexKey, isTestRun, ownerOf, type WaitRow } from "@signalbox/engine";
import { sql } from "drizzle-orm";
import type { SqlStore } from "../sql-store.ts";
import { ownedBy, together } from "./clauses.ts";
import { BEFORE_ALL, comparePlaces, type Place, placesAfter } from "./inbox-order.ts";
import { type Page, toPage } from "./page.ts";
import { findRunIds, runsFoundBy, spellingsOf } from "./runs.ts";
import { readRows } from "./search.ts";

export interface InboxFilter {
  q?: string;
  pipeline?: string;
  /** False leaves out the waits of test runs. */
  tests?: boolean;
}

/** A search that finds no more runs and waits than this sorts them. A broader one goes through the inbox in order. */
const MOST_SORTED = { runs: 100, waits: 25_000 };
const MOST_WALKED = 1000;

/** The form of the inbox's cursors. */
export const INBOX_CURSOR = /^\d{0,15}_[\da-z-]{1,64}$/;
const cursorOf = ({ dueAt, id }: Place) => `${dueAt ?? ""}_${id}`;

function placeOf(cursor: string): Place {
  const [dueAt = "", id = ""] = cursor.split("_");
  return { dueAt: dueAt === "" ? null : Number(dueAt), id };
}

/** All the waits that a search finds, if they are few. Of a run that waits on the key sought, only those waits count. */
async function fewFound(store: SqlStore, q: string, pipeline: string | undefined): Promise<Place[] | undefined> {
  const runs = await findRunIds(store, { q, pipeline, statuses: ["waiting", "running"] }, { limit: MOST_SORTED.runs });
  if (runs.next !== null) return undefined;
  if (runs.rows.length === 0) return [];
  const ofEach = runs.rows.map((id) => sql`select id, due_at, address, kind from waits where ${ownedBy(id)}`);
  const waits = await store.select<Place & Pick<WaitRow, "address" | "kind">>(
    sql`select id, due_at as "dueAt", address, kind from ${together(ofEach)} limit ${MOST_SORTED.waits}`,
  );
  if (waits.length === MOST_SORTED.waits) return undefined;
  const keys = spellingsOf(q).map(indexKey);
  const isOnKey = ({ address }: Pick<WaitRow, "address">) => keys.some((key) => address?.endsWith(key));
  const waitingOnKey = new Set(waits.filter(isOnKey).map(({ id }) => ownerOf(id)));
  return waits.filter(
    (wait) =>
      wait.kind === "budget" || (wait.kind === "signal" && (!waitingOnKey.has(ownerOf(wait.id)) || isOnKey(wait))),
  );
}

async function pageOfPlaces(store: SqlStore, { q, pipeline }: InboxFilter, after: Place, limit: number) {
  if (q === undefined) return toPage(await placesAfter(store, after, limit + 1, pipeline), limit, cursorOf);
  const few = await fewFound(store, q, pipeline);
  if (few) return toPage(few.filter((place) => comparePlaces(place, after) > 0).sort(comparePlaces), limit, cursorOf);

  const walked = toPage(await placesAfter(store, after, MOST_WALKED + 1, pipeline), MOST_WALKED, cursorOf);
  if (walked.rows.length === 0) return walked;
  const owners = [...new Set(walked.rows.map(({ id }) => ownerOf(id)))];
  const found = await store.select<{ id: string }>(
    sql`select id from runs as tested where id in ${owners} and ${runsFoundBy(q).has(sql`tested.id`)}`,
  );
  const fitting = new Set(found.map(({ id }) => id));
  const places = walked.rows.filter(({ id }) => fitting.has(ownerOf(id)));
  return toPage(places, limit, cursorOf, walked.next);
}

/** The test runs among the owners of these waits. */
async function testRunsOf(store: SqlStore, places: Place[]): Promise<Set<string>> {
  if (places.length === 0) return new Set();
  const runs = await store.select<{ id: string; body: string }>(
    sql`select id, body from runs where id in ${[...new Set(places.map(({ id }) => ownerOf(id)))]}`,
  );
  return new Set(runs.filter(isTestRun).map(({ id }) => id));
}

/** No index tells test runs apart. A page that they have thinned out is filled from one further stretch of the inbox. */
async function pageOfRealPlaces(store: SqlStore, filter: InboxFilter, after: Place, limit: number) {
  async function realAmong(from: Place, count: number): Promise<Page<Place>> {
    const { rows, next } = await pageOfPlaces(store, filter, from, count);
    const tests = await testRunsOf(store, rows);
    return { rows: rows.filter(({ id }) => !tests.has(ownerOf(id))), next };
  }
  const first = await realAmong(after, limit);
  if (first.next === null || first.rows.length === limit) return first;
  const further = await realAmong(placeOf(first.next), MOST_WALKED);
  return toPage([...first.rows, ...further.rows], limit, cursorOf, further.next);
}

/** The open waits that a person can answer, nearest deadline first. */
export async function listInbox(
  store: SqlStore,
  filter: InboxFilter,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<Page<WaitRow & { test: boolean }>> {
  const onlyReal = filter.tests === false;
  const after = cursor ? placeOf(cursor) : BEFORE_ALL;
  const { rows: places, next } = await (onlyReal ? pageOfRealPlaces : pageOfPlaces)(store, filter, after, limit);
  const ids = places.map(({ id }) => id);
  if (ids.length === 0) return { rows: [], next };
  const [waits, tests] = await Promise.all([readRows(store, "waits", ids), testRunsOf(store, onlyReal ? [] : places)]);
  return { rows: waits.map((wait) => ({ ...wait, test: tests.has(ownerOf(wait.id)) })), next };
}
