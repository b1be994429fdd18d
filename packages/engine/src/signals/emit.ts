import {
  type Declarations,
  type EmitFields,
  type EmitResult,
  Fault,
  type Json,
  MILLISECONDS_IN,
  payloadFault,
  toKey,
  toMilliseconds,
} from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import { resumeFromBudget } from "../runs/budget.ts";
import type { Origin } from "../runs/create.ts";
import { findRun, wantRun } from "../runs/loaded-run.ts";
import type { Message } from "../runs/state.ts";
import { indexKey } from "../storage/keys.ts";
import { broadcast, wantBroadcast } from "./broadcast.ts";
import { blankReport, type Report, recordFiring, resultOf } from "./firings.ts";
import { planSend } from "./send.ts";

/** An emit, checked and with its defaults filled in. */
export interface Emission {
  firingId: string;
  /** The sender's own id, else the firing's. */
  id: string;
  signal: string;
  key: string | null;
  payload: Json;
  pipeline?: string;
  node?: string;
  runId?: string;
  cleanup: boolean;
  keepFor: number;
  origin: Origin;
}

export const messageOf = ({ signal, id, key, origin, payload }: Emission): Message & { payload: Json } => ({
  signal,
  id,
  key,
  by: origin.by,
  payload,
});

export function checkPayload({ signals, models }: Declarations, signal: string, payload: Json): void {
  const declaration = signals.get(signal);
  const fault = declaration?.strict && payloadFault(declaration.params, payload, models);
  if (fault) throw new Fault("payload-mismatch", `The payload does not fit the signal "${signal}": ${fault}`);
}

/** Refuses a bad emit. It reads and changes nothing, so a list can be checked whole before any of it is sent. */
export function toEmission(batch: Batch, fields: Omit<EmitFields, "metadata">, origin: Origin): Emission {
  const { signal, payload = {}, pipeline, node, runId, cleanup = true } = fields;
  // A draft's signals are declared only when it is published.
  if (origin.realm === undefined && !batch.catalog.signals.has(signal)) {
    const like = [...batch.catalog.signals.keys()].find((name) => name.toLowerCase() === signal.trim().toLowerCase());
    const advice = like ? `Did you mean "${like}"?` : "Declare it, or publish a pipeline that names it.";
    throw new Fault("unknown-signal", `There is no signal "${signal}". ${advice}`);
  }
  const key = fields.key === undefined ? null : toKey(fields.key);
  checkPayload(batch.catalog, signal, payload);
  const keepFor = fields.keepFor ? toMilliseconds(fields.keepFor) : 30 * MILLISECONDS_IN.days;
  const firingId = batch.newId();
  const id = fields.id === undefined ? firingId : String(fields.id);
  return { firingId, id, signal, key, payload, pipeline, node, runId, cleanup, keepFor, origin };
}

/** Remembers that an emit with the sender's own id has been seen. */
export function emitMark({ id, firingId, signal, origin }: Omit<Emission, "payload">): string | undefined {
  return id === firingId ? undefined : `emit ${origin.realm ?? ""}${indexKey(signal)}${indexKey(id)}`;
}

export function wantEmit(batch: Batch, emission: Emission): void {
  if (batch.loader.immediate) return;
  const mark = emitMark(emission);
  if (mark) batch.marks.want(mark, mark);
  if (emission.runId === undefined) wantBroadcast(batch, emission);
  else wantRun(batch, emission.runId);
}

/**
 * The one path of the Emit Signal node and the API. It gives no result if the emit has more waits to reach than one
 * batch should take on and is not asked to be done `whole`: then a task with the firing's id carries it on.
 */
export function emit(batch: Batch, emission: Emission, whole = false): EmitResult | undefined {
  wantEmit(batch, emission);
  const mark = emitMark(emission);
  const seen = mark !== undefined && batch.marks.get(mark, mark) !== undefined;
  let report: Report;
  if (seen) report = { ...blankReport(), duplicate: true };
  else if (emission.runId !== undefined) report = sendToNamedRun(batch, emission, emission.runId);
  else report = broadcast(batch, emission, whole);
  if (mark !== undefined && !seen) batch.marks.put({ id: mark, body: emission.firingId });
  recordFiring(batch, emission, report);
  return report.rest ? undefined : resultOf(emission.id, report);
}

function sendToNamedRun(batch: Batch, emission: Emission, runId: string): Report {
  const { pipeline, origin } = emission;
  const report = blankReport();
  const run = findRun(batch, runId);
  if (!run) report.note = `There is no run "${runId}".`;
  else if (!run.live) report.note = `The run had already ended (${run.row.status}).`;
  else if (pipeline !== undefined && pipeline !== run.row.pipeline) report.note = `The run is not of "${pipeline}".`;
  else if (origin.realm !== undefined && origin.realm !== run.realm) report.note = "A test run reaches no other run.";
  else {
    const fate = planSend(run, emission, emission.key ?? undefined)();
    if (resumeFromBudget(run, emission.signal, origin.by) || fate === "reached") report.reached.push(runId);
    report.saved = fate === "saved";
    report.test = run.realm !== "" || undefined;
  }
  return report;
}
