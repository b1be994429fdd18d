/* What retention may delete. */
import { idBoundAt } from "@signalbox/engine";
import { and, eq, inArray, isNotNull, isNull, lt, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { firings, holds, runs } from "../schema/tables.ts";
import { padded, select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { finds, within } from "./clauses.ts";
import { widenedBound } from "./id-lead.ts";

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
 * Those of the runs that ended before a time, and that no other needs. A run that can still move, if only by a retry,
 * needs the runs that it started and those that it holds; the runs of a test need those that they came from.
 */
export async function expiredAmong(store: SqlStore, ids: string[], endedBefore: number): Promise<string[]> {
  if (ids.length === 0) return [];
  const ended = alias(runs, "ended");
  const parentCanMove = finds(runs, and(eq(runs.id, ended.parentRunId), isNotNull(runs.state)));
  // A version holds for good. Failed runs that are due to go themselves must not keep one another.
  const hasLetGo = finds(runs, and(eq(runs.id, holds.holder), or(isNull(runs.state), lt(runs.endedAt, endedBefore))));
  const isHeld = finds(holds, and(eq(holds.held, ended.id), sql`not (${hasLetGo})`));
  const rows = await store.select(
    select({ id: ended.id, testRunId: ended.testRunId })
      .from(ended)
      .where(
        and(
          inArray(ended.id, padded(ids)),
          lt(ended.endedAt, endedBefore),
          sql`not (${parentCanMove}) and not (${isHeld})`,
        ),
      ),
  );
  const expired: string[] = [];
  for (const { id, testRunId } of rows) {
    if (testRunId === null || !(await hasLaterDescendant(store, id, endedBefore))) expired.push(id);
  }
  return expired;
}

/** The oldest firings after an id that were recorded before a time. */
export async function firingsBefore(store: SqlStore, time: number, after: string, limit: number): Promise<string[]> {
  const before = (await widenedBound(store, time)) ?? idBoundAt(time);
  const rows = await store.select(
    select({ id: firings.id })
      .from(firings)
      .where(and(within(firings.id, { after, before }), lt(firings.at, time)))
      .orderBy(firings.id)
      .limit(limit),
  );
  return rows.map(({ id }) => id);
}
