import { and, eq, isNotNull, lte, type SQL, sql } from "drizzle-orm";
import { waits } from "../schema/tables.ts";
import { padded, select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { leading, together } from "./clauses.ts";

/** A wait's place in the inbox: waits for signals and for people by deadline, then budget pauses, which have none. */
export interface Place {
  dueAt: number | null;
  id: string;
}

export const BEFORE_ALL: Place = { dueAt: -1, id: "" };
const PIPELINES_IN_A_QUERY = 64;

export function comparePlaces(a: Place, b: Place): number {
  if (a.dueAt !== b.dueAt) return (a.dueAt ?? Number.POSITIVE_INFINITY) - (b.dueAt ?? Number.POSITIVE_INFINITY);
  return a.id < b.id ? -1 : Number(a.id > b.id);
}

type Kind = "signal" | "people" | "budget";

/** The pipelines that have a wait of this kind, by hopping along the index from one to the next. */
async function pipelinesWith(store: SqlStore, kind: Kind): Promise<string[]> {
  const next = (after: SQL) =>
    sql`(select pipeline from waits where ${leading(waits.kind, kind)} and pipeline > ${after}
      order by kind, pipeline limit 1)`;
  const named = sql`(with recursive hops (name) as (
    select ${next(sql`''`)} union all select ${next(sql`hops.name`)} from hops where name is not null
  ) select name from hops where name is not null) as named`;
  const found = await store.select(select({ name: sql<string>`name` }).from(named));
  return found.map(({ name }) => name);
}

export function follows(kind: Kind, { dueAt, id }: Place): SQL {
  if (kind !== "budget") return sql`(due_at, id) > (${dueAt}, ${id})`;
  return sql`due_at is null and id > ${dueAt === null ? id : ""}`;
}

async function placesOfKind(store: SqlStore, kind: Kind, pipelines: string[], after: Place, limit: number) {
  let places: Place[] = [];
  for (let from = 0; from < pipelines.length; from += PIPELINES_IN_A_QUERY) {
    const latest = places[limit - 1]?.dueAt;
    const inTime = typeof latest === "number" ? lte(waits.dueAt, latest) : undefined;
    const ofEach = together(
      padded(pipelines.slice(from, from + PIPELINES_IN_A_QUERY)).map((pipeline) =>
        select({ dueAt: waits.dueAt, id: waits.id })
          .from(waits)
          .where(and(leading(waits.kind, kind), eq(waits.pipeline, pipeline), follows(kind, after), inTime))
          .orderBy(waits.kind, waits.dueAt, waits.id)
          .limit(limit),
      ),
    );
    const found = await store.select(select().from(ofEach).orderBy(ofEach.dueAt, ofEach.id).limit(limit));
    places = [...places, ...found].sort(comparePlaces).slice(0, limit);
  }
  return places;
}

export interface Narrowing {
  pipeline?: string;
  /** Only the waits that have a title. */
  titled?: boolean;
}

function titledPlaces(store: SqlStore, after: Place, limit: number, pipeline?: string): Promise<Place[]> {
  const ofPipeline = pipeline === undefined ? undefined : eq(waits.pipeline, pipeline);
  return store.select(
    select({ dueAt: waits.dueAt, id: waits.id })
      .from(waits)
      .where(and(isNotNull(waits.title), follows("signal", after), ofPipeline))
      .orderBy(waits.dueAt, waits.id)
      .limit(limit),
  );
}

/** The inbox from a place on. One index serves it with or without a pipeline, since each costs every wait a write. */
export async function placesAfter(store: SqlStore, after: Place, limit: number, { pipeline, titled }: Narrowing) {
  if (titled) return after.dueAt === null ? [] : titledPlaces(store, after, limit, pipeline);
  const ofKind = async (kind: Kind, most: number) =>
    placesOfKind(store, kind, pipeline === undefined ? await pipelinesWith(store, kind) : [pipeline], after, most);
  const timed = after.dueAt === null ? [] : await Promise.all([ofKind("signal", limit), ofKind("people", limit)]);
  const places = timed.flat().sort(comparePlaces).slice(0, limit);
  return places.length === limit ? places : [...places, ...(await ofKind("budget", limit - places.length))];
}
