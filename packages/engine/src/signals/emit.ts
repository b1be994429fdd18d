/*
 * The signals floor: who gets an emit. This file is its way, from top to bottom. An emit that names a run goes to that
 * run alone. Any other goes to the session that has its key, to the open waits at its address, and to the pipelines that
 * start on it, and is saved for the pipelines that it missed. Every emit is recorded as a firing.
 */
import {
  type Declarations,
  type EmitFields,
  type EmitOutcome,
  type EmitResult,
  Fault,
  type Json,
  LIMITS,
  MILLISECONDS_IN,
  type Param,
  payloadFault,
  toKey,
  toMilliseconds,
} from "@signalbox/model";
import type { Listeners, PipelineEntry } from "../catalog/catalog.ts";
import type { Emission, FiringBody, Origin, Packed, Report, RestOfEmit } from "../state/formats.ts";
import { edit, findFrame, findRun, type Reading, type Run, type Writing, wantRun } from "../state/run.ts";
import { emitMark, wantMark, wasErased } from "../state/seen.ts";
import { type EmitWork, workRow } from "../state/work.ts";
import { atOnce, indexKey, ownerOf, signalAddress } from "../storage/keys.ts";
import type { FiringRow, WaitRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";
import { deliver } from "../waits/deliver.ts";
import { editPark, parkAt, pastWaitsOf, readPartId, readyPark } from "../waits/parks.ts";
import { firstTakers, takers, waitBody, wantOwners } from "../waits/rows.ts";
import { wantAdmission } from "./admission.ts";
import { keyOf } from "./concurrency-key.ts";
import { gather, wantGathering } from "./gathering.ts";
import { planRun, readSource, type Start, wantSource } from "./new-run.ts";
import { boxes, isSessionTrigger, save, saveForRun } from "./saved.ts";
import { findSession, postStarter, wantSession } from "./sessions.ts";
import {
  isPastHandler,
  messageOf,
  resumeFromBudget,
  type Sending,
  saveForNextSession,
  sendRestToRun,
  sendToRun,
} from "./to-one-run.ts";

/** `needed` picks the parameters that this payload must have. */
export function checkPayload(
  { signals, models }: Declarations,
  signal: string,
  payload: Json,
  needed = (all: readonly Param[], _: Json) => all,
): void {
  const declaration = signals.get(signal);
  const fault = declaration?.strict && payloadFault(needed(declaration.params, payload), payload, models);
  if (fault) throw new Fault("payload-mismatch", `The payload does not fit the signal "${signal}": ${fault}`);
}

/** Refuses a bad emit. It needs no batch, so a list can be checked whole before any of it is sent. */
export function checkEmit(
  declarations: Declarations,
  { signal, key, payload = {} }: EmitFields,
  isTest: boolean,
): void {
  // A draft's signals are declared only when it is published.
  if (!isTest && !declarations.signals.has(signal)) {
    const like = [...declarations.signals.keys()].find((name) => name.toLowerCase() === signal.trim().toLowerCase());
    const advice = like ? `Did you mean "${like}"?` : "Declare it, or publish a pipeline that names it.";
    throw new Fault("unknown-signal", `There is no signal "${signal}". ${advice}`);
  }
  if (key !== undefined) toKey(key);
  checkPayload(declarations, signal, payload);
}

export function toEmission(firingId: string, fields: EmitFields, origin: Origin): Emission {
  const { signal, payload = {}, pipeline, node, runId, cleanup = true } = fields;
  const key = fields.key === undefined ? null : toKey(fields.key);
  const keepFor = fields.keepFor ? toMilliseconds(fields.keepFor) : 30 * MILLISECONDS_IN.days;
  const id = fields.id === undefined ? firingId : String(fields.id);
  return { firingId, id, signal, key, payload, pipeline, node, runId, cleanup, keepFor, origin };
}

/** The id in `seen` of an emit with the sender's own id. */
export function seenId({ id, firingId, signal, origin }: Omit<Emission, "payload">): string | undefined {
  return id === firingId ? undefined : emitMark(signal, id, origin.testRunId);
}

/** Asks for all that can be known to be needed by now. Called again after a load, it gets further. */
export function wantEmit(read: Reading, emission: Emission): void {
  if (read.loader.immediate) return;
  const mark = seenId(emission);
  if (mark) wantMark(read, mark);
  if (emission.runId !== undefined) {
    wantRun(read, emission.runId);
    return;
  }
  const { starters, sessions } = audience(read, emission);
  for (const starter of starters) {
    const { entry, batch } = starter;
    if (batch) wantGathering(read, entry.id, emission);
    else {
      wantSource(read, entry);
      wantAdmission(
        read,
        entry,
        keyOf(read, entry, { ...startOf(starter, emission), metadata: emission.origin.metadata }),
      );
    }
  }
  for (const { id } of sessions) wantSession(read, id, emission.key as string);
  wantOwners(read, read.table("waits").wantRange(waitsAt(emission), read.slice.rows + 1));
}

/**
 * The one path of the Emit Signal node and the API. It gives no result if the emit has more waits to reach than one
 * batch takes on. Then work with the firing's id carries it on, and at the end wakes the park that `sender` gives.
 */
export function emit(read: Reading, emission: Emission) {
  wantEmit(read, emission);
  const mark = seenId(emission);
  const isErased = mark !== undefined && wasErased(read, mark);
  const duplicate = isErased || (mark !== undefined && read.table("seen").get(mark, mark) !== undefined);
  const recorded = isErased ? withoutData(emission) : emission;
  const send = duplicate ? undefined : (emission.runId === undefined ? broadcast : toNamedRun)(read, emission);
  return (write: Writing, sender?: () => EmitWork["sender"]): EmitResult | undefined => {
    const report: Report = { reached: [], started: [], saved: false, duplicate };
    // First, so that all who get a large payload share the firing's.
    const payload = write.values.pack(emission.firingId, { payload: recorded.payload });
    send?.(write, report);
    if (mark !== undefined && !duplicate) write.table("seen").insert({ id: mark, owner: emission.firingId });
    write.table("firings").insert(firingRow(write, recorded, report, payload, write.now));
    if (!report.rest) return resultOf(emission.id, report);
    const { payload: _, ...fields } = emission;
    const rest: EmitWork = { kind: "emit", emission: fields, report, sender: sender?.() };
    write.table("work").insert(workRow(emission.firingId, atOnce(write.now), rest));
    return undefined;
  };
}

/** The record of a repeat must not bring back what was erased. */
const withoutData = ({ firingId, signal, origin }: Emission) =>
  toEmission(firingId, { signal }, { ...origin, metadata: undefined });

function toNamedRun(read: Reading, emission: Emission): Sending {
  const { pipeline, origin, runId = "" } = emission;
  const run = findRun(read, runId);
  const missed =
    (note: string): Sending =>
    (_, report) => {
      report.note = note;
    };
  if (!run) return missed(`There is no run "${runId}".`);
  if (!run.live || run.state.ending)
    return missed(`The run had already ended (${(run.live && run.state.ending?.status) || run.row.status}).`);
  if (pipeline !== undefined && pipeline !== run.row.pipeline) return missed(`The run is not of "${pipeline}".`);
  if (origin.testRunId !== undefined && origin.testRunId !== run.row.testRunId)
    return missed("A test run reaches no other run.");
  const send = sendToRun(read, run, emission, emission.key ?? undefined);
  return (write, report) => {
    send(write, report);
    if (resumeFromBudget(write, run, emission.signal, origin.by)) report.reached = [runId];
    report.test = run.isTest || undefined;
  };
}

function audience({ catalog }: Reading, { signal, key, pipeline, node, origin, onlyStarts }: Emission) {
  const { starters, sessions, catchers } = catalog.listeners(signal);
  const included = (entry: PipelineEntry) => origin.testRunId === undefined && (pipeline ?? entry.id) === entry.id;
  return {
    starters: node === undefined ? starters.filter(({ entry }) => included(entry)) : [],
    sessions: key === null ? [] : sessions.filter(included),
    catchers: onlyStarts ? [] : catchers.filter(included),
  };
}

function startOf({ nodes, session }: Listeners["starters"][number], { signal, key, payload }: Emission): Start {
  return { triggers: nodes, outputs: { payload, key }, signal, key, session };
}

/** Starts a pipeline's run, or adds the signal to the batch that will. */
function toStarter(read: Reading, starter: Listeners["starters"][number], emission: Emission): Sending {
  const { entry, batch } = starter;
  if (batch) {
    const add = gather(read, { ...starter, batch }, emission);
    return (write, report) => {
      add(write);
      report.saved = true;
      report.batchedFor = [...(report.batchedFor ?? []), entry.id];
    };
  }
  const create = planRun(read, readSource(read, entry), startOf(starter, emission), emission.origin);
  return (write, report) => {
    const run = create(write);
    postStarter(run, emission);
    report.started.push(run.id);
  };
}

function broadcast(read: Reading, emission: Emission): Sending {
  const { signal, key, origin } = emission;
  const { starters, sessions, catchers } = audience(read, emission);
  const sends = sessions.flatMap(({ id }) => {
    const run = findSession(read, id, key as string);
    const send = run && toSession(read, run, emission, starters);
    return send ? [{ run, send }] : [];
  });
  const served = new Set(sends.map(({ run }) => run.row.pipeline));
  const lacksKey = key === null ? starters.findLast(({ session }) => session) : undefined;
  const starts = starters
    .filter(({ entry, session }) => !(session && key === null) && !served.has(entry.id))
    .map((starter) => ({ entry: starter.entry, start: toStarter(read, starter, emission) }));
  if (starts.length > 0) read.chains.refuseLoop(origin.chain);
  for (const { entry } of starts) served.add(entry.id);
  const savers = catchers
    .filter((entry) => !served.has(entry.id) && catches(read, entry, emission))
    .map(({ id }) => id);
  // A test run shares no box with real runs, so what it emits early is saved for itself.
  const tester = origin.testRunId === undefined ? undefined : findRun(read, origin.testRunId);
  const skipRuns = sends.flatMap(({ run }) => (takesByKey(run, signal) && !isPastHandler(run, emission) ? run.id : []));
  const first = { after: "", skipRuns, saveFor: emission.cleanup ? savers : [] };
  const toWaits = emission.onlyStarts ? undefined : sliceOfWaits(read, emission, first);

  return (write, report) => {
    if (lacksKey) report.note = `It has no key, so it started no session of "${lacksKey.entry.id}".`;
    for (const { send } of sends) send(write, report);
    toWaits?.(write, report);
    if (!emission.cleanup) saveForPipelines(write, emission, savers, report);
    if (
      tester?.reachable &&
      tester.version.caught.has(signal) &&
      !(emission.cleanup && report.reached.includes(tester.id))
    ) {
      saveForRun(edit(write, tester), boxes.run(tester, signal, key), emission);
      report.saved = true;
    }
    for (const { start } of emission.startsNothing ? [] : starts) start(write, report);
  };
}

const takesByKey = ({ version }: Run, signal: string) =>
  version.sessionSignals.has(signal) || version.handlers.has(signal);

/** To the session that has the emit's key, if the signal is one that sessions take by key. */
function toSession(read: Reading, run: Run, emission: Emission, starters: Listeners["starters"]): Sending | undefined {
  const { signal, key } = emission;
  if (!run.state.ending && !run.state.undoing && takesByKey(run, signal)) return sendToRun(read, run, emission, key);
  // The session is ending, or only a newer version starts on it. Either way the next must wait for the key.
  const startsNext = starters.some(({ entry, session }) => session && entry.id === run.row.pipeline);
  return startsNext || isSessionTrigger(run, signal) ? saveForNextSession(run, emission) : undefined;
}

/** Whether the published version, or one with live runs, has a catching wait for it. */
function catches(read: Reading, entry: PipelineEntry, { signal, node }: Emission): boolean {
  const fits = (use: PipelineEntry["uses"][number]) =>
    use.role === "catch" && use.signal === signal && (node ?? use.node) === use.node;
  if (!entry.archived && entry.uses.some(fits)) return true;
  const spans = entry.caught.filter((span) => span.signal === signal);
  const prefix = tallyIds.live(entry.id, 0).slice(0, -1);
  return read
    .table("tallies")
    .list({ prefix, lock: null })
    .some(({ id, amount }) => {
      const version = Number(id.slice(prefix.length));
      const isOther = entry.archived || version !== entry.version;
      return (
        isOther && amount + read.pendingCount(id) > 0 && spans.some(({ from, to }) => from <= version && version <= to)
      );
    });
}

const addressOf = ({ signal, key, origin }: Emission) => signalAddress(signal, key, origin.testRunId);

function waitsAt(emission: Emission, after?: string) {
  const value = addressOf(emission);
  return { column: "address" as const, value, lock: value, after };
}

function saveForPipelines(write: Writing, emission: Emission, pipelines: string[], report: Report): void {
  for (const pipeline of pipelines) save(write, boxes.pipeline(pipeline, addressOf(emission)), pipeline, emission);
  report.saved ||= pipelines.length > 0;
}

/**
 * To the next slice of the waits at an emit's address. The slices go once through the runs that were there before the
 * emit, and through the waits that each run had when they came to it, so one that waits again does not get it twice.
 */
function sliceOfWaits(read: Reading, emission: Emission, rest: RestOfEmit): Sending {
  const { pipeline, node } = emission;
  const { after, until, newest = emission.firingId } = rest;
  const waits = read.table("waits");
  const resumed = after !== "";
  const isMeant = (row: WaitRow) =>
    (pipeline ?? row.pipeline) === row.pipeline &&
    (node === undefined || node === waitBody(row).node) &&
    !rest.skipRuns.includes(ownerOf(row.id));
  const openedSince = ({ id }: WaitRow) =>
    id > newest || (until !== undefined && id > until && ownerOf(id) === ownerOf(until));
  let rows = waits.list(waitsAt(emission, resumed ? after : undefined), read.slice.rows + 1);
  const last =
    rows.length > read.slice.rows && (!resumed || (rows.at(-1) as WaitRow).id < newest) ? rows.at(-2) : undefined;
  if (last) rows = rows.slice(0, -1);
  if (resumed) rows = rows.filter((row) => !openedSince(row));
  const entries = takers(read, rows.filter(isMeant));
  // A wait that opened while the slices went by must not be left open beside the signal that is about to be saved. One
  // gets it, as one would have taken the saved signal.
  for (const start of resumed && !last ? rest.saveFor : []) {
    const wasMissed = (row: WaitRow) => row.pipeline === start && (row.id < after || openedSince(row)) && isMeant(row);
    if (!entries.some(({ row }) => row.pipeline === start))
      entries.push(...firstTakers(read, { ...waitsAt(emission), sieve: "pipeline", start }, wasMissed, 1));
  }
  const lastRun = last && findRun(read, ownerOf(last.id));
  return (write, report) => {
    const message = messageOf(emission);
    let { saveFor } = rest;
    for (const entry of entries) {
      const { id, row } = entry.run;
      deliver(write, entry, entry.index, message);
      if (report.reached.length < LIMITS.listedRuns && report.reached.at(-1) !== id) report.reached.push(id);
      if (saveFor.includes(row.pipeline)) saveFor = saveFor.filter((other) => other !== row.pipeline);
    }
    report.rest = last && {
      ...rest,
      saveFor,
      after: pastWaitsOf({ id: ownerOf(last.id) }, readPartId(last.id).number),
      until: until?.startsWith(ownerOf(last.id)) ? until : lastRun && pastWaitsOf(lastRun, lastRun.state.lastPark),
      newest: resumed ? newest : write.newId(),
    };
    if (!last) saveForPipelines(write, emission, saveFor, report);
  };
}

/** Takes a large emit one slice further. */
export function continueEmit(read: Reading, work: EmitWork): (write: Writing) => void {
  const { report, sender } = work;
  const { firingId } = work.emission;
  const row = read.table("firings").get(firingId, firingId) as FiringRow;
  const { payload }: FiringBody = JSON.parse(row.body);
  const emission = { ...work.emission, payload: read.values.unpack(payload).payload ?? null };
  const named = emission.runId === undefined ? undefined : findRun(read, emission.runId);
  const rest = report.rest as RestOfEmit;
  const send = named ? sendRestToRun(read, named, emission, rest) : sliceOfWaits(read, emission, rest);
  const run = sender && findRun(read, sender.runId);
  const parked = run && parkAt(run, findFrame(read, run, sender.frame), sender.park, "emit");
  return (write) => {
    send(write, report);
    write.table("firings").update(firingRow(write, emission, report, payload, row.at));
    if (report.rest) return write.table("work").insert(workRow(firingId, atOnce(write.now), work));
    if (run?.state.emitting) edit(write, run).state.emitting = run.state.emitting.filter((other) => other !== firingId);
    if (!parked) return;
    const { run: edited, park } = editPark(write, parked);
    park.emitted = edited.pack(resultOf(emission.id, report));
    park.settled = true;
    edited.state.pending--;
    readyPark(edited, parked);
  };
}

function outcomeOf({ duplicate, reached, started, saved }: Report): EmitOutcome {
  if (duplicate) return "duplicate";
  return reached.length + started.length > 0 ? "delivered" : saved ? "saved" : "no-listener";
}

/** With every run that it started, for a sender to wait for. Whoever shows it lists only the first. */
const resultOf = (id: string, report: Report): EmitResult => ({
  id,
  outcome: outcomeOf(report),
  reached: report.reached,
  started: report.started,
});

/** It also counts an emit that is done. */
function firingRow(write: Writing, emission: Emission, report: Report, payload: Packed, at: number): FiringRow {
  const { firingId, id, signal, key, origin, pipeline, node, runId } = emission;
  const outcome = outcomeOf(report);
  const test = report.test || origin.testRunId !== undefined || undefined;
  if (!report.rest && !test) write.count(tallyIds.fired(signal, outcome), 1);
  const body: FiringBody = {
    id: id === firingId ? undefined : id,
    mark: report.duplicate ? undefined : seenId(emission),
    signal,
    key,
    by: origin.by,
    payload,
    metadata: origin.metadata,
    reached: report.reached,
    started: report.started.slice(0, LIMITS.listedRuns),
    batchedFor: report.batchedFor,
    pipeline,
    node,
    runId,
    test,
    note: report.note,
  };
  return {
    id: firingId,
    signal: indexKey(signal),
    key: key === null ? null : indexKey(key),
    outcome,
    sender: (origin.by.kind === "run" && origin.by.name) || null,
    at,
    body: JSON.stringify(body),
  };
}
