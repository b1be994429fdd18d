/* Making a run. Its first step is for the floor above, which its waking asks for. */

import { Fault, type JsonObject, setField } from "@signalbox/model";
import { endOf } from "@signalbox/model/calendar";
import type { PipelineEntry } from "../catalog/catalog.ts";
import type { CompiledVersion } from "../catalog/compiled-version.ts";
import { versionId } from "../catalog/versions.ts";
import type { Origin, QueueKey, RunBody } from "../state/formats.ts";
import { searchableValues } from "../state/metadata.ts";
import { blankState, EditedRun, edit, type Reading, type Run, type Writing } from "../state/run.ts";
import { indexKey } from "../storage/keys.ts";
import type { RunRow } from "../storage/tables.ts";
import { type Admission, admissionFor, enter, wantAdmission } from "./admission.ts";
import { keyOf } from "./concurrency-key.ts";
import { foreseeKeys } from "./foreseen-keys.ts";

export interface Start {
  triggers: string[];
  outputs: JsonObject;
  signal?: string;
  key?: string | null;
  /** Only a run that is to be a session has it. */
  session?: boolean;
}

/** What one run is made of. A test run's draft has the number 0, and no entry. */
export interface Source {
  pipeline: string;
  number: number;
  version: CompiledVersion;
  entry?: PipelineEntry;
}

/** Whether there is room for a run, and under which key. */
interface Room {
  status: Admission | "blocked";
  queueKey?: QueueKey;
}

export function wantSource(read: Reading, entry: PipelineEntry): void {
  read.wantVersion(versionId(entry.id, entry.version));
  wantAdmission(read, entry);
}

export function readSource(read: Reading, entry: PipelineEntry, number = entry.version): Source {
  wantSource(read, entry);
  return { pipeline: entry.id, number, version: read.version(versionId(entry.id, number)), entry };
}

/** The id in `sessions` of a key. It is also the lock that two starts of one session meet at. */
export const sessionId = (pipeline: string, key: string): string => `${pipeline} ${indexKey(key)}`;

/** Its caller has looked for a session with this key, and so holds that lock. */
export function claimSession({ id, row, body, isTest, write }: EditedRun): void {
  if (!isTest) write.table("sessions").insert({ id: sessionId(row.pipeline, body.key as string), owner: id });
}

const REFUSALS = {
  blocked: "The pipeline is halted.",
  rejected: "The pipeline is at its concurrency limit, and its queue is full.",
};

/** When a run that starts now times out and uses up its budget. Without them, it must not start. */
function limitsOf({ now, catalog }: Reading | Writing, { settings: { timeout, budget } }: CompiledVersion) {
  try {
    const [deadline, budgetEnd] = [timeout, budget].map((limit) => limit && endOf(limit, now, catalog.calendars));
    return { deadline, budget: budgetEnd };
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    return { fault: thrown };
  }
}

function roomFor(read: Reading, { entry }: Source, start: Start, { metadata, testRunId }: Origin, leaving?: Run): Room {
  if (!entry || testRunId !== undefined) return { status: "running" };
  if (entry.halted) return { status: "blocked" };
  const queueKey = keyOf(read, entry, { ...start, metadata });
  return { status: admissionFor(read, entry, queueKey, leaving), queueKey };
}

/** Whether a run would be turned away even once this other one has ended. */
export const isTurnedAwayAfter = (read: Reading, leaving: Run, source: Source, start: Start, origin: Origin): boolean =>
  roomFor(read, source, start, origin, leaving).status in REFUSALS || !!limitsOf(read, source.version).fault;

/** Finds out whether there is room for a run, and gives what makes it. */
export function planRun(read: Reading, source: Source, start: Start, origin: Origin): (write: Writing) => EditedRun {
  const room = roomFor(read, source, start, origin);
  return (write) => createRun(write, source, start, origin, write.newId(), room);
}

export function createRun(
  write: Writing,
  source: Source,
  start: Start,
  origin: Origin,
  id: string,
  { status: admission, queueKey }: Room,
): EditedRun {
  const { pipeline, version } = source;
  const { now } = write;
  const { deadline, budget, fault } = limitsOf(write, version);
  const status = fault ? "rejected" : admission;
  const row: RunRow = {
    id,
    pipeline,
    version: source.number,
    status,
    parentRunId: origin.parentRunId ?? null,
    testRunId: origin.testRunId ?? null,
    startedAt: now,
    endedAt: null,
    dueAt: null,
    body: "",
    state: null,
  };
  const key = start.key ?? undefined;
  const body: RunBody = {
    key,
    metadata: origin.metadata,
    queueKey,
    called: origin.called,
    underAgent: origin.underAgent,
  };
  const run = edit(write, new EditedRun(now, row, body, blankState(), version));
  run.isNew = true;
  write.spend(1);
  const outputs = run.pack(start.outputs);
  const turnedAway = status === "blocked" || status === "rejected";
  // The trigger's step will show what started the run, unless there is never to be one.
  // No firing names a batch's run, so its journal must name the signals even if it is cancelled before that.
  const { signalIds } = start.outputs;
  const output = turnedAway ? outputs : signalIds ? run.pack({ signalIds }) : undefined;
  run.record({ kind: "started", by: origin.by, signal: start.signal, key, output });
  run.countOutcome("started");
  write.chains.noteStart(origin.chain);
  if (key !== undefined) run.makeFindable("key", key);
  if (origin.metadata) {
    for (const value of searchableValues(origin.metadata)) run.makeFindable("metadata", value);
    run.holdRunsIn(origin.metadata);
  }
  if (status !== "running") foreseeKeys(run, version, start.triggers, start.outputs);
  if (turnedAway) {
    row.endedAt = now;
    body.error = { code: fault?.code ?? status, message: fault?.message ?? REFUSALS[status], node: null };
    run.record({ kind: "ended", status, message: body.error.message });
    run.countOutcome(status);
    return run;
  }

  const { state } = run;
  state.chain = { ...origin.chain };
  if (deadline !== undefined) state.deadline = deadline;
  if (budget !== undefined) state.budget = budget;
  for (const signal of version.handlers.keys()) {
    state.handlers ??= {};
    // A session's box may hold what the session before it left.
    setField(state.handlers, signal, start.session && version.sessionSignals.has(signal) ? { hasWork: true } : {});
  }
  if (start.session) {
    state.session = {};
    claimSession(run);
  }
  for (const node of start.triggers) run.enqueue(run.root, { at: "node", node, outputs });
  enter(run, status, queueKey);
  return run;
}
