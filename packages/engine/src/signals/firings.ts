import { type Actor, type EmitOutcome, type EmitResult, LIMITS } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import { type Packed, Values } from "../batch/values.ts";
import { indexKey } from "../storage/keys.ts";
import { tallyIds } from "../storage/tallies.ts";
import { putTask } from "../timers/tasks.ts";
import type { Rest } from "./broadcast.ts";
import { type Emission, emitMark } from "./emit.ts";

/** What an emit has done so far. */
export interface Report {
  reached: string[];
  started: string[];
  saved: boolean;
  duplicate?: boolean;
  note?: string;
  test?: boolean;
  rest?: Rest;
}

export interface FiringBody {
  /** The sender's own id, and the mark that remembers it. */
  id?: string;
  mark?: string;
  signal: string;
  key: string | null;
  by: Actor;
  /** `{payload}` */
  payload: Packed;
  reached: string[];
  started: string[];
  pipeline?: string;
  node?: string;
  runId?: string;
  test?: boolean;
  note?: string;
}

export const blankReport = (): Report => ({ reached: [], started: [], saved: false });

function outcomeOf({ duplicate, reached, started, saved }: Report): EmitOutcome {
  if (duplicate) return "duplicate";
  return reached.length + started.length > 0 ? "delivered" : saved ? "saved" : "no-listener";
}

/** With every run that it started, for a sender to wait for. Whoever shows it lists only the first. */
export const resultOf = (id: string, report: Report): EmitResult => ({
  id,
  outcome: outcomeOf(report),
  reached: report.reached,
  started: report.started,
});

/** Writes an emit's firing and, if the emit is not done, the task that carries it on. */
export function recordFiring(
  batch: Batch,
  emission: Emission,
  report: Report,
  earlier?: { at: number; payload: Packed },
) {
  const { payload, ...fields } = emission;
  const { firingId, id, signal, key, origin, pipeline, node, runId } = fields;
  const { outcome, reached, started } = resultOf(id, report);
  const test = report.test || origin.realm !== undefined || undefined;
  const body: FiringBody = {
    id: id === firingId ? undefined : id,
    mark: report.duplicate ? undefined : emitMark(emission),
    signal,
    key,
    by: origin.by,
    payload: earlier?.payload ?? new Values(batch, firingId).pack({ payload }),
    reached,
    started: started.slice(0, LIMITS.listedRuns),
    pipeline,
    node,
    runId,
    test,
    note: report.note,
  };
  batch.table("firings").put({
    id: firingId,
    signal: indexKey(signal),
    key: key === null ? null : indexKey(key),
    outcome,
    sender: (origin.by.kind === "run" && origin.by.name) || null,
    at: earlier?.at ?? batch.now,
    body: JSON.stringify(body),
  });
  if (report.rest) putTask(batch, firingId, batch.now, { kind: "emit", emission: fields, report });
  else if (!test) batch.count(tallyIds.fired(signal, outcome), 1);
}
