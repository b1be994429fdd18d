import { idBoundAt, isTestRun, type Part } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";
import type { SqlStore } from "../sql-store.ts";
import { finds, ownedBy, together } from "./clauses.ts";

/* What retention reads. */

/** The rows that a slice takes. Its first is taken however large it is. */
const SLICE = { rows: 1000, bytes: 16 * 2 ** 20 };

function fitting<Row extends { size: number }>(rows: Row[]): Row[] {
  let bytes = 0;
  const end = rows.findIndex(({ size }, index) => {
    bytes += size;
    return index === SLICE.rows || (index > 0 && bytes > SLICE.bytes);
  });
  return end < 0 ? rows : rows.slice(0, end);
}

/** Whether a run that this one started, directly or through others, is alive or ended at this time or later. */
async function hasLaterDescendant(store: SqlStore, runId: string, time: number): Promise<boolean> {
  const found = await store.select(
    sql`with recursive family (id, ended_at) as (
      select id, ended_at from runs where id = ${runId}
      union all select runs.id, runs.ended_at from family join runs on runs.parent_run_id = family.id
    ) select id from family where ended_at is null or ended_at >= ${time} limit 1`,
  );
  return found.length > 0;
}

/**
 * Those of the runs that ended before a time, and that no relative needs. A run that can still move, if only by a
 * retry, needs the runs that it started; the runs of a test need those that they came from.
 */
export async function expiredAmong(store: SqlStore, ids: string[], endedBefore: number): Promise<string[]> {
  if (ids.length === 0) return [];
  const parentCanMove = finds("runs", sql`id = ended.parent_run_id and state is not null`);
  const hasChildren = finds("runs", sql`parent_run_id = ended.id`);
  const rows = await store.select<{ id: string; body: string | null }>(
    sql`select id, case when ${hasChildren} then body end as body from runs as ended
      where id in ${ids} and ended_at < ${endedBefore} and not (${parentCanMove})`,
  );
  const expired: string[] = [];
  for (const { id, body } of rows) {
    const needed = body !== null && isTestRun({ body }) && (await hasLaterDescendant(store, id, endedBefore));
    if (!needed) expired.push(id);
  }
  return expired;
}

/** The oldest firings after an id that were recorded before a time, as many as make a slice. */
export async function firingsBefore(store: SqlStore, time: number, after: string, limit: number): Promise<string[]> {
  const rows = await store.select<{ id: string; size: number }>(
    sql`select id, coalesce((select sum(octet_length(body)) from blobs
        where id > firings.id || '-' and id < firings.id || '.'), 0) as size
      from firings where id > ${after} and id < ${idBoundAt(time)} order by id limit ${limit}`,
  );
  return fitting(rows).map(({ id }) => id);
}

/** A slice of the rows that belong to these runs, in order of id, and whether there are more. Their bodies stay unread. */
export async function partsOf(store: SqlStore, table: Part["table"], runIds: string[], after = "") {
  const belongs = (runId: string): SQL =>
    table === "saved" ? sql`run_id = ${runId} and id > ${after}` : ownedBy(runId, after);
  const size = table === "terms" ? sql`0` : sql`octet_length(body)`;
  const ofEach = runIds.map(
    (runId) => sql`select id, ${size} as size from ${sql.identifier(table)} where ${belongs(runId)}
      order by id limit ${SLICE.rows + 1}`,
  );
  const rows = await store.select<{ id: string; size: number }>(
    sql`select * from ${together(ofEach)} order by id limit ${SLICE.rows + 1}`,
  );
  const taken = fitting(rows);
  return { ids: taken.map(({ id }) => id), more: taken.length < rows.length };
}
