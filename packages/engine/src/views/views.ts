import type { Firing, Json, OpenWait, Run, SavedSignal } from "@signalbox/model";
import { LRUCache } from "lru-cache";
import { isInBatch } from "../signals/saved.ts";
import { salvage } from "../state/damage.ts";
import type { FiringBody, RunBody, SavedBody, WaitBody } from "../state/formats.ts";
import type { Frozen } from "../state/run.ts";
import type { FiringRow, ListedRun, SavedRow, WaitRow } from "../storage/tables.ts";
import { readPartId } from "../waits/parks.ts";

/* Rows as the API shows them. */

/** `toISOString` is slow, and replies that are written together have their times in a few seconds. */
const writtenSeconds = new LRUCache<number, string>({ max: 64 });

export function isoTime(time: number): string {
  const second = Math.floor(time / 1000);
  let start = writtenSeconds.get(second);
  if (!start) {
    start = new Date(time).toISOString().slice(0, -4);
    writtenSeconds.set(second, start);
  }
  return `${start}${`${Math.floor(time - second * 1000)}`.padStart(3, "0")}Z`;
}

const isoTimeOrNull = (time: number | null) => (time === null ? null : isoTime(time));

export function waitView({ id, kind, dueAt, body }: WaitRow): OpenWait {
  const { node = "", signal = null, key = null, at = 0, run, throttle } = salvage<WaitBody>(body);
  return {
    id,
    node,
    park: readPartId(id).number,
    kind: kind === "reminder" ? "people" : kind,
    answerWith: signal,
    key,
    deadline: isoTimeOrNull(dueAt),
    openedAt: isoTime(at),
    awaitedRunId: run,
    throttle,
  };
}

export const waitViews = (rows: WaitRow[]): OpenWait[] => rows.filter(({ kind }) => kind !== "reminder").map(waitView);

export const sentFormOf = ({ body }: ListedRun): RunBody["form"] => salvage<RunBody>(body).form;

export function runView(row: ListedRun, body: Frozen<RunBody>, waits: WaitRow[], output: Json | undefined): Run {
  return {
    runId: row.id,
    pipeline: row.pipeline,
    version: row.version,
    moves: body.moves && [...body.moves],
    status: row.status,
    key: body.key ?? null,
    waitKey: body.waitKey ?? null,
    test: row.testRunId !== null,
    metadata: body.metadata ?? {},
    tags: body.tags,
    undoing: body.undoing,
    undone: body.undone,
    parentRunId: row.parentRunId,
    output,
    error: body.error ?? null,
    waits: waitViews(waits),
    concurrencyKey: body.queueKey?.shown,
    startedAt: isoTime(row.startedAt),
    endedAt: isoTimeOrNull(row.endedAt),
  };
}

export function firingView({ id: firingId, outcome, at, body }: FiringRow): Firing {
  const { id = firingId, mark: _mark, payload: _payload, metadata: _metadata, ...shown }: FiringBody = JSON.parse(body);
  return { id, firingId, outcome, at: isoTime(at), ...shown };
}

export function savedView(row: SavedRow): SavedSignal {
  const { signal = "", key = null, pipeline = "", stays, at = 0, by } = salvage<SavedBody>(row.body);
  const { id, runId, dueAt } = row;
  return {
    id,
    signal,
    key,
    pipeline,
    runId,
    by,
    cleanup: !stays,
    inBatch: isInBatch(row) || undefined,
    savedAt: isoTime(at),
    expiresAt: isoTimeOrNull(dueAt),
  };
}
