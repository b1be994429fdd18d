/* Which runs and firings may be deleted. Retention and erasure both ask here, and the engine deletes what they name. */
import { and, type Column, eq, inArray, isNotNull, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { firings, holds, runs } from "../schema/tables.ts";
import { padded, select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { finds, within } from "./clauses.ts";
import { boundBefore } from "./id-lead.ts";

const judged = alias(runs, "judged");

const isRun = (id: Column, condition: SQL | undefined) => finds(runs, and(eq(runs.id, id), condition));

/** A run is needed by the run that started it, and by whatever holds its id, if these count. */
const isNeeded = (parentCounts: SQL | undefined, holderCounts: SQL) =>
  sql`(${isRun(judged.parentRunId, parentCounts)} or ${finds(holds, and(eq(holds.held, judged.id), holderCounts))})`;

const selectAmong = (store: SqlStore, ids: string[], condition: SQL | undefined) =>
  store.select(
    select({ id: judged.id, testRunId: judged.testRunId })
      .from(judged)
      .where(and(inArray(judged.id, padded(ids)), condition)),
  );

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
 * For retention: those of the runs that ended before a time, and that are not needed by a run that can still move, if
 * only by a retry. The runs of a test also need those that they came from.
 */
export async function expiredAmong(store: SqlStore, ids: string[], endedBefore: number): Promise<string[]> {
  if (ids.length === 0) return [];
  // A version holds for good. Failed runs that are due to go themselves must not keep one another.
  const hasLetGo = isRun(holds.holder, or(isNull(runs.state), lt(runs.endedAt, endedBefore)));
  const needed = isNeeded(isNotNull(runs.state), sql`not (${hasLetGo})`);
  const rows = await selectAmong(store, ids, and(lt(judged.endedAt, endedBefore), sql`not ${needed}`));
  const expired: string[] = [];
  for (const { id, testRunId } of rows) {
    if (testRunId === null || !(await hasLaterDescendant(store, id, endedBefore))) expired.push(id);
  }
  return expired;
}

/** For erasure, which someone has asked for: those of the runs that are live, or that a live run needs. */
export async function inUseAmong(store: SqlStore, ids: string[]): Promise<string[]> {
  const lives = isNull(runs.endedAt);
  const rows = await selectAmong(store, ids, or(isNull(judged.endedAt), isNeeded(lives, isRun(holds.holder, lives))));
  return rows.map(({ id }) => id);
}

/** The oldest firings after an id that were recorded before a time. */
export async function firingsBefore(store: SqlStore, time: number, after: string, limit: number): Promise<string[]> {
  const before = await boundBefore(store, time);
  const rows = await store.select(
    select({ id: firings.id })
      .from(firings)
      .where(and(within(firings.id, { after, before }), lt(firings.at, time)))
      .orderBy(firings.id)
      .limit(limit),
  );
  return rows.map(({ id }) => id);
}
