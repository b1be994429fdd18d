import type { Batch } from "../batch/batch.ts";
import { blobIdsIn } from "../batch/values.ts";
import { salvage } from "../runs/damaged-run.ts";
import { searchableValues } from "../runs/metadata.ts";
import type { RunBody } from "../runs/state.ts";
import type { FiringBody } from "../signals/firings.ts";
import { findSaved, removeSaved } from "../signals/mail.ts";
import { ownerOf, termPrefix } from "../storage/keys.ts";
import type { RunRow } from "../storage/tables.ts";

/*
 * A run goes in two steps. The first removes its row, so that it is gone at once for every reader and command, and
 * leaves a tombstone. Its parts, which may be many, then go in slices, and the tombstone with the last of them.
 */

/** The start of the ids in `marks` for deleted runs whose parts are still to go. The run's id follows. */
export const TOMBSTONE = "purged ";

/** The tables in which an ended run has rows whose ids begin with `<run id>-`. */
export const PART_TABLES = ["journal", "blobs", "frames", "versions", "terms"] as const;

export interface Part {
  table: (typeof PART_TABLES)[number] | "saved";
  id: string;
}

interface OwnedMark {
  mark: string | undefined;
  owner: string;
}

/** Reads the marks, and gives the ids of those that still name their owner. */
function ownedMarks(batch: Batch, candidates: OwnedMark[]): string[] {
  for (const { mark } of candidates) if (mark !== undefined) batch.marks.want(mark, mark);
  return candidates.flatMap(({ mark, owner }) =>
    mark !== undefined && batch.marks.get(mark, mark)?.body === owner ? [mark] : [],
  );
}

function termsOf({ key, waitKey, metadata = {} }: RunBody): string[] {
  const keys = [key, waitKey].filter((text) => text !== undefined);
  return [
    ...keys.map((text) => termPrefix("key", text)),
    ...searchableValues(metadata).map((text) => termPrefix("metadata", text)),
  ];
}

/** Deletes those of the runs that ended before a time, and says how many. The caller has seen that none is needed. */
export function purgeRuns(batch: Batch, ids: string[], endedBefore: number): number {
  for (const id of ids) batch.runs.want(id, id);
  // A run that another command of this batch has loaded may just have been retried.
  const isExpired = (row: RunRow | undefined): row is RunRow =>
    row !== undefined && row.endedAt !== null && row.endedAt < endedBefore && !batch.loadedRuns.has(row.id);
  const runs = ids
    .map((id) => batch.runs.get(id, id))
    .filter(isExpired)
    .map(({ id, body }) => ({ id, body: salvage<RunBody>(body) }));
  const marks = runs.map(({ id, body }) => ({ mark: body.startMark, owner: id }));

  for (const mark of ownedMarks(batch, marks)) batch.marks.remove(mark);
  for (const { id, body } of runs) {
    batch.runs.remove(id);
    for (const term of termsOf(body)) batch.table("terms").remove(term + id);
    batch.marks.put({ id: TOMBSTONE + id, body: id });
  }
  return runs.length;
}

/** Deletes parts of runs that have a tombstone, and the tombstones of the runs that then have none left. */
export function purgeParts(batch: Batch, parts: Part[], finished: string[]): void {
  for (const { table, id } of parts) {
    if (table === "saved") {
      batch.later(() => {
        const row = findSaved(batch, id);
        if (row) removeSaved(batch, row);
      });
      continue;
    }
    batch.table(table).remove(id);
    // See `termReminder`.
    const runId = ownerOf(id);
    if (table === "terms") batch.table("terms").remove(id.slice(runId.length + 1) + runId);
  }
  for (const id of finished) batch.marks.remove(TOMBSTONE + id);
}

/** Deletes firings, with their payloads and the memory of their ids, and says how many. An unfinished emit's stays. */
export function purgeFirings(batch: Batch, ids: string[]): number {
  const [firings, tasks] = [batch.table("firings"), batch.table("tasks")];
  for (const id of ids) for (const table of [firings, tasks]) table.want(id, id);
  const finished = ids.flatMap((id) => {
    const row = firings.get(id, id);
    return row && !tasks.get(id, id) ? [{ ...salvage<FiringBody>(row.body), id }] : [];
  });
  const marks = finished.map(({ id, mark }) => ({ mark, owner: id }));

  for (const mark of ownedMarks(batch, marks)) batch.marks.remove(mark);
  for (const { id, payload } of finished) {
    firings.remove(id);
    for (const blob of payload ? blobIdsIn(payload) : []) batch.blobs.remove(blob);
  }
  return finished.length;
}
