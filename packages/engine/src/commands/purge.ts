/*
 * Deleting runs and firings. Whoever asks has seen that nothing needs them (the store's `reports/expiry.ts`).
 * A run's row goes first, so that it is gone at
 * once for every reader and command. Its parts, which may be many, then go in slices.
 */

import { LIMITS } from "@signalbox/model";
import { OVERTIME } from "../batch/batch.ts";
import { findSaved, isBoundToRun, removeSaved } from "../signals/saved.ts";
import { salvage } from "../state/damage.ts";
import type { FiringBody, RunBody } from "../state/formats.ts";
import { conversationNotedBy } from "../state/memory.ts";
import { searchableValues } from "../state/metadata.ts";
import type { Reading, Transition, Writing } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { eraseMark, forgetMark } from "../state/seen.ts";
import { baseOf, blobIdsIn, bytesIn, patchesPrefix } from "../state/values.ts";
import { workRow } from "../state/work.ts";
import { atOnce, ownerOf, termPrefix } from "../storage/keys.ts";
import type { RunRow } from "../storage/tables.ts";
import { type DocumentCondition, requireRevision } from "./documents.ts";

export const purgeId = (runId: string): string => `purge ${runId}`;

/** Of these ids in `seen`, those that still name their owner. */
function stillOwned(read: Reading, candidates: { mark: string | undefined; id: string }[]): string[] {
  const seen = read.table("seen");
  for (const { mark } of candidates) if (mark !== undefined) seen.want(mark, mark);
  return candidates.flatMap(({ mark, id }) => (mark !== undefined && seen.get(mark, mark)?.owner === id ? [mark] : []));
}

function termsOf({ key, waitKey, metadata = {}, form }: RunBody): string[] {
  const keys = [key, waitKey].filter((text) => text !== undefined);
  return [
    ...keys.map((text) => termPrefix("key", text)),
    ...searchableValues(metadata).map((text) => termPrefix("metadata", text)),
    ...(form?.sender ? [termPrefix("sender", form.sender)] : []),
  ];
}

/** Deletes those of the runs that ended before a time, and replies with their ids. */
export const purgeRuns =
  (ids: string[], endedBefore: number, condition?: DocumentCondition, dropMark = forgetMark): Command<string[]> =>
  (read) => {
    for (const id of ids) read.table("runs").want(id, id);
    if (condition) requireRevision(read, condition);
    // A run that another command of this batch has loaded may just have been retried.
    const isExpired = (row: RunRow | undefined): row is RunRow =>
      row !== undefined && row.endedAt !== null && row.endedAt < endedBefore && !read.loadedRuns.has(row.id);
    const runs = ids
      .map((id) => read.table("runs").get(id, id))
      .filter(isExpired)
      .map(({ id, body }) => ({ id, body: salvage<RunBody>(body) }));
    const marks = stillOwned(
      read,
      runs.map(({ id, body }) => ({ id, mark: body.startMark })),
    );
    return (write) => {
      for (const mark of marks) dropMark(write, mark);
      for (const { id, body } of runs) {
        write.table("runs").remove(id);
        for (const term of termsOf(body)) write.table("terms").remove(term + id);
        write.later({ kind: "purge", run: id });
      }
      return runs.map(({ id }) => id);
    };
  };

/** The rows that an ended run has in `calls` are mail about its tasks. */
const PART_TABLES = [
  "journal",
  "pages",
  "frames",
  "versions",
  "terms",
  "tasks",
  "questions",
  "shared",
  "calls",
] as const;

function purgeLater(write: Writing, runId: string): void {
  write.table("work").insert(workRow(purgeId(runId), atOnce(write.now), { kind: "purge", run: runId }));
}

/** Deletes a slice of what belonged to a run. What that leads to is counted before it is loaded, for the next run to see. */
export const purgeParts =
  (runId: string): Transition =>
  (read) => {
    const [firstWork] = read.workBegun;
    if (firstWork !== purgeId(runId) && read.isPast(OVERTIME)) return (write) => purgeLater(write, runId);
    const own = { prefix: `${runId}-`, lock: runId };
    const savedFor = { column: "runId" as const, value: runId, lock: runId };
    // One row of a journal holds up to 256 entries.
    const limit = Math.ceil(read.slice.rows / 8);
    for (const table of [...PART_TABLES, "holds"] as const) read.table(table).wantRange(own, limit);
    read.table("saved").wantRange(savedFor, limit);
    const parts = PART_TABLES.map((table) => ({ table, rows: read.table(table).list(own, limit) }));
    const holds = read.table("holds").list(own, limit);
    const saved = read
      .table("saved")
      .list(savedFor, limit)
      .flatMap(({ id }) => findSaved(read, id) ?? []);
    return (write) => {
      for (const { table, rows } of parts) {
        for (const { id } of rows) {
          write.table(table).remove(id);
          const conversation = table === "shared" ? conversationNotedBy(id) : undefined;
          if (conversation) {
            write.spend(0, LIMITS.memoryCharacters);
            write.later({ kind: "forget", id: conversation, run: runId });
          }
          // See `termReminder`.
          if (table === "terms") write.table("terms").remove(id.slice(runId.length + 1) + runId);
        }
      }
      for (const { held } of holds) {
        // Only a value's first holder writes patches to it, and those are what `free` loads.
        if (ownerOf(held) === runId) write.spend(0, bytesIn(held));
        write.values.release(runId, held);
      }
      for (const row of saved) removeSaved(write, row);
      write.spend(1);
      if ([holds, saved, ...parts.map(({ rows }) => rows)].some(({ length }) => length >= limit))
        purgeLater(write, runId);
    };
  };

/** Deletes firings, with the memory of their ids, and says how many. An unfinished emit's stays. */
export const purgeFirings =
  (ids: string[], condition?: DocumentCondition, dropMark = forgetMark): Command<number> =>
  (read) => {
    const [firings, work] = [read.table("firings"), read.table("work")];
    for (const id of ids) for (const table of [firings, work]) table.want(id, id);
    if (condition) requireRevision(read, condition);
    const finished = ids.flatMap((id) => {
      const row = firings.get(id, id);
      return row && !work.get(id, id) && !read.workBegun.has(id)
        ? [{ mark: undefined, ...salvage<FiringBody>(row.body), id }]
        : [];
    });
    const marks = stillOwned(read, finished);
    return (write) => {
      for (const mark of marks) dropMark(write, mark);
      for (const { id, payload } of finished) {
        write.table("firings").remove(id);
        for (const blob of payload ? blobIdsIn(payload) : []) write.values.release(id, baseOf(blob));
      }
      return finished.length;
    };
  };

const purgeSaved =
  (ids: string[]): Command<void> =>
  (read) => {
    const rows = read.loader.map(ids, (id) => findSaved(read, id));
    return (write) => {
      for (const row of rows) if (row && !isBoundToRun(row)) removeSaved(write, row);
    };
  };

/** Deletes as retention does, whatever the age, but an idempotency key or an emit's id stays used. */
export const ERASURES = {
  runs: (ids: string[]) => purgeRuns(ids, Number.POSITIVE_INFINITY, undefined, eraseMark),
  firings: (ids: string[]) => purgeFirings(ids, undefined, eraseMark),
  saved: purgeSaved,
};

/** Deletes a large value with its patches, unless something holds it. The lock makes the last two holders take turns. */
export const free =
  (blob: string): Transition =>
  (read) => {
    const patches = { prefix: patchesPrefix(blob), lock: null };
    read.table("blobs").wantRange(patches, Number.POSITIVE_INFINITY);
    if (read.table("holds").list({ column: "held", value: blob, lock: blob }, 1).length > 0) return undefined;
    const rows = read.table("blobs").list(patches);
    return (write) => {
      for (const id of [blob, ...rows.map((row) => row.id)]) write.table("blobs").remove(id);
      write.values.forget(blob);
    };
  };
