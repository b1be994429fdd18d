import { type Actor, type JsonObject, setField, toMilliseconds } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import type { PipelineEntry } from "../catalog/catalog.ts";
import type { CompiledVersion } from "../catalog/compiled-version.ts";
import { loadVersion, versionId, wantVersion } from "../catalog/versions.ts";
import { claimSession } from "../signals/sessions.ts";
import type { RunRow } from "../storage/tables.ts";
import { admissionFor, enter, wantAdmission } from "./admission.ts";
import { blankState, LoadedRun } from "./loaded-run.ts";
import { searchableValues } from "./metadata.ts";
import type { Lineage, RunBody } from "./state.ts";

/** Where a new run comes from. */
export interface Origin {
  by: Actor;
  metadata?: JsonObject;
  parentRunId?: string;
  lineage: Lineage;
  realm?: string;
}

export interface Start {
  triggers: string[];
  outputs: JsonObject;
  signal?: string;
  key?: string | null;
  /** Only a run that is to be a session has it. */
  session?: boolean;
}

/** What a run is made of. A test run's draft has no entry, and the version 0. */
export interface Source {
  pipeline: string;
  number: number;
  version: CompiledVersion;
  entry?: PipelineEntry;
}

export function wantSource(batch: Batch, entry: PipelineEntry): void {
  wantVersion(batch, versionId(entry.id, entry.version));
  wantAdmission(batch, entry);
}

/** Reads all that `createRun` needs. */
export function loadSource(batch: Batch, entry: PipelineEntry, number = entry.version): Source {
  wantSource(batch, entry);
  admissionFor(batch, entry);
  return { pipeline: entry.id, number, version: loadVersion(batch, versionId(entry.id, number)), entry };
}

const REFUSALS = {
  blocked: "The pipeline is halted.",
  rejected: "The pipeline is at its concurrency limit, and its queue is full.",
};

export function createRun(batch: Batch, source: Source, start: Start, origin: Origin, id = batch.newId()): LoadedRun {
  const { pipeline, version, entry } = source;
  const { now } = batch;
  const real = entry && origin.realm === undefined;
  const status = !real ? "running" : entry.halted ? "blocked" : admissionFor(batch, entry);
  const row: RunRow = {
    id,
    pipeline,
    version: source.number,
    status,
    parentRunId: origin.parentRunId ?? null,
    startedAt: now,
    endedAt: null,
    dueAt: null,
    body: "",
    state: null,
  };
  const key = start.key ?? undefined;
  const body: RunBody = { key, metadata: origin.metadata, realm: origin.realm };
  const run = new LoadedRun(batch, row, body, blankState(), version);
  const outputs = run.values.pack(start.outputs);
  const turnedAway = status === "blocked" || status === "rejected";
  // The trigger's step will show what started the run, unless there is never to be one.
  run.record({ kind: "started", by: origin.by, signal: start.signal, key, output: turnedAway ? outputs : undefined });
  run.countOutcome("started");
  batch.services.chains.noteStart(origin.lineage);
  if (key !== undefined) run.makeFindable("key", key);
  for (const value of origin.metadata ? searchableValues(origin.metadata) : []) run.makeFindable("metadata", value);
  if (turnedAway) {
    row.endedAt = now;
    body.error = { code: status, message: REFUSALS[status], node: null };
    run.record({ kind: "ended", status, message: REFUSALS[status] });
    run.countOutcome(status);
    return run;
  }

  const { state } = run;
  const { timeout, budget } = version.settings;
  state.lineage = { ...origin.lineage };
  if (timeout) state.deadline = now + toMilliseconds(timeout);
  if (budget) state.budget = now + toMilliseconds(budget);
  for (const signal of version.handlers.keys()) {
    state.handlers ??= {};
    // A session's box may hold what the session before it left.
    setField(state.handlers, signal, start.session && version.sessionSignals.has(signal) ? { hasWork: true } : {});
  }
  if (start.session) {
    state.session = {};
    claimSession(run);
  }
  for (const node of start.triggers) run.enqueue({ at: "node", node, outputs });
  enter(run, status);
  return run;
}
