import { idBoundAt, isTestRun, type Part } from "@signalbox/engine";
import { and, eq, gt, inArray, isNotNull, lt, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { StoredTable } from "../schema/columns.ts";
import { firings, runs, saved, TABLES } from "../schema/tables.ts";
import { padded, select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { finds, ownedBy, together, within } from "./clauses.ts";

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
  const later = sql`(with recursive family (id, ended_at) as (
    select id, ended_at from runs where id = ${runId}
    union all select runs.id, runs.ended_at from family join runs on runs.parent_run_id = family.id
  ) select id from family where ended_at is null or ended_at >= ${time} limit 1) as later`;
  const found = await store.select(select({ id: sql`id` }).from(later));
  return found.length > 0;
}

/**
 * Those of the runs that ended before a time, and that no relative needs. A run that can still move, if only by a
 * retry, needs the runs that it started; the runs of a test need those that they came from.
 */
export async function expiredAmong(store: SqlStore, ids: string[], endedBefore: number): Promise<string[]> {
  if (ids.length === 0) return [];
  const ended = alias(runs, "ended");
  const parentCanMove = finds(runs, and(eq(runs.id, ended.parentRunId), isNotNull(runs.state)));
  const hasChildren = finds(runs, eq(runs.parentRunId, ended.id));
  const rows = await store.select(
    select({ id: ended.id, body: sql<string | null>`case when ${hasChildren} then ${ended.body} end` })
      .from(ended)
      .where(and(inArray(ended.id, padded(ids)), lt(ended.endedAt, endedBefore), sql`not (${parentCanMove})`)),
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
  const size = sql<number>`coalesce((select sum(octet_length(body)) from blobs
    where id > firings.id || '-' and id < firings.id || '.'), 0)`;
  const rows = await store.select(
    select({ id: firings.id, size })
      .from(firings)
      .where(within(firings.id, { after, before: idBoundAt(time) }))
      .orderBy(firings.id)
      .limit(limit),
  );
  return fitting(rows).map(({ id }) => id);
}

/** A slice of the rows that belong to these runs, in order of id, and whether there are more. Their bodies stay unread. */
export async function partsOf(store: SqlStore, name: Part["table"], runIds: string[], after = "") {
  const table: StoredTable = TABLES[name];
  const size = name === "terms" ? sql<number>`0` : sql<number>`octet_length(body)`;
  const parts = together(
    padded(runIds).map((runId) =>
      select({ id: sql<string>`${table.id}`.as("id"), size: size.as("size") })
        .from(table)
        .where(table === saved ? and(eq(saved.runId, runId), gt(saved.id, after)) : ownedBy(table, runId, after))
        .orderBy(table.id)
        .limit(SLICE.rows + 1),
    ),
  );
  const rows = await store.select(
    select()
      .from(parts)
      .orderBy(sql`${parts.id}`)
      .limit(SLICE.rows + 1),
  );
  const taken = fitting(rows);
  return { ids: taken.map(({ id }) => id), more: taken.length < rows.length };
}
