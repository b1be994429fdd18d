import { indexKey, ownerOf, type WaitRow } from "@signalbox/engine";
import { and, inArray } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { runs, waits } from "../schema/tables.ts";
import { padded, select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { ownedBy, together } from "./clauses.ts";
import { BEFORE_ALL, comparePlaces, type Narrowing, type Place, placesAfter } from "./inbox-order.ts";
import { type Page, toPage } from "./page.ts";
import { findRunIds, runsFoundBy, spellingsOf } from "./runs.ts";
import { readRows } from "./search.ts";

export interface InboxFilter extends Narrowing {
  q?: string;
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

const ownersOf = (places: Place[]) => padded([...new Set(places.map(({ id }) => ownerOf(id)))]);

/** All the waits that a search finds, if they are few. Of a run that waits on the key sought, only those waits count. */
async function fewFound(store: SqlStore, q: string, { pipeline, titled }: Narrowing): Promise<Place[] | undefined> {
  const owners = await findRunIds(
    store,
    { q, pipeline, statuses: ["waiting", "running"] },
    { limit: MOST_SORTED.runs },
  );
  if (owners.next !== null) return undefined;
  if (owners.rows.length === 0) return [];
  const fields = { id: waits.id, dueAt: waits.dueAt, address: waits.address, kind: waits.kind, title: waits.title };
  const ofEach = together(padded(owners.rows).map((id) => select(fields).from(waits).where(ownedBy(waits, id))));
  const found = await store.select(select().from(ofEach).limit(MOST_SORTED.waits));
  if (found.length === MOST_SORTED.waits) return undefined;
  const keys = spellingsOf(q).map(indexKey);
  const isOnKey = ({ address }: Pick<WaitRow, "address">) => keys.some((key) => address?.endsWith(key));
  const waitingOnKey = new Set(found.filter(isOnKey).map(({ id }) => ownerOf(id)));
  return found
    .filter((wait) => !titled || wait.title !== null)
    .filter(
      (wait) =>
        wait.kind === "budget" ||
        ((wait.kind === "signal" || wait.kind === "people") && (!waitingOnKey.has(ownerOf(wait.id)) || isOnKey(wait))),
    );
}

async function pageOfPlaces(store: SqlStore, { q, ...narrowing }: InboxFilter, after: Place, limit: number) {
  if (q === undefined) return toPage(await placesAfter(store, after, limit + 1, narrowing), limit, cursorOf);
  const few = await fewFound(store, q, narrowing);
  if (few) return toPage(few.filter((place) => comparePlaces(place, after) > 0).sort(comparePlaces), limit, cursorOf);

  const walked = toPage(await placesAfter(store, after, MOST_WALKED + 1, narrowing), MOST_WALKED, cursorOf);
  if (walked.rows.length === 0) return walked;
  const tested = alias(runs, "tested");
  const found = await store.select(
    select({ id: tested.id })
      .from(tested)
      .where(and(inArray(tested.id, ownersOf(walked.rows)), runsFoundBy(q).has(tested.id))),
  );
  const fitting = new Set(found.map(({ id }) => id));
  const places = walked.rows.filter(({ id }) => fitting.has(ownerOf(id)));
  return toPage(places, limit, cursorOf, walked.next);
}

/** The test runs among the owners of these waits. */
async function testRunsOf(store: SqlStore, places: Place[]): Promise<Set<string>> {
  if (places.length === 0) return new Set();
  const owners = await store.select(
    select({ id: runs.id, testRunId: runs.testRunId })
      .from(runs)
      .where(inArray(runs.id, ownersOf(places))),
  );
  return new Set(owners.filter(({ testRunId }) => testRunId !== null).map(({ id }) => id));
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
  const [rows, tests] = await Promise.all([readRows(store, "waits", ids), testRunsOf(store, onlyReal ? [] : places)]);
  return { rows: rows.map((wait) => ({ ...wait, test: tests.has(ownerOf(wait.id)) })), next };
}
