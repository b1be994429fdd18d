import type { Firing, Json, OpenWait, Run, SavedSignal } from "@signalbox/model";
import { salvage } from "../runs/damaged-run.ts";
import { readPartId } from "../runs/parks.ts";
import type { RunBody, WaitBody } from "../runs/state.ts";
import type { FiringBody } from "../signals/firings.ts";
import type { SavedBody } from "../signals/mail.ts";
import type { FiringRow, RunRow, SavedRow, WaitRow } from "../storage/tables.ts";

/* Rows as the API shows them. */

export const isoTime = (time: number): string => new Date(time).toISOString();
const isoTimeOrNull = (time: number | null) => (time === null ? null : isoTime(time));

export function waitView({ id, kind, dueAt, body }: WaitRow): OpenWait {
  const { node = "", signal = null, key = null, at = 0, run } = salvage<WaitBody>(body);
  return {
    id,
    node,
    park: readPartId(id).number,
    kind,
    answerWith: signal,
    key,
    deadline: isoTimeOrNull(dueAt),
    openedAt: isoTime(at),
    awaitedRunId: run,
  };
}

export const isTestRun = ({ body }: Pick<RunRow, "body">): boolean => salvage<RunBody>(body).realm !== undefined;

export const supersededBy = ({ body }: Pick<RunRow, "body">): string[] => salvage<RunBody>(body).superseded ?? [];

export function runView(row: RunRow, body: RunBody, waits: WaitRow[], output: Json | undefined): Run {
  return {
    runId: row.id,
    pipeline: row.pipeline,
    version: row.version,
    status: row.status,
    key: body.key ?? null,
    waitKey: body.waitKey ?? null,
    test: body.realm !== undefined,
    metadata: body.metadata ?? {},
    parentRunId: row.parentRunId,
    output,
    error: body.error ?? null,
    waits: waits.map(waitView),
    startedAt: isoTime(row.startedAt),
    endedAt: isoTimeOrNull(row.endedAt),
  };
}

export function firingView({ id: firingId, outcome, at, body }: FiringRow): Firing {
  const { id = firingId, mark: _mark, payload: _payload, ...shown }: FiringBody = JSON.parse(body);
  return { id, firingId, outcome, at: isoTime(at), ...shown };
}

export function savedView(row: SavedRow): SavedSignal {
  const { signal = "", key = null, pipeline = "", stays, at = 0 } = salvage<SavedBody>(row.body);
  const { id, runId, dueAt } = row;
  return { id, signal, key, pipeline, runId, cleanup: !stays, savedAt: isoTime(at), expiresAt: isoTimeOrNull(dueAt) };
}
