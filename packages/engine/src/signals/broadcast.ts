import { LIMITS, measureJson } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import type { Listeners, PipelineEntry } from "../catalog/catalog.ts";
import { createRun, loadSource, wantSource } from "../runs/create.ts";
import { findRun, type LoadedRun, wantRun } from "../runs/loaded-run.ts";
import { ownerOf, signalAddress } from "../storage/keys.ts";
import type { WaitRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";
import { deliver } from "./deliver.ts";
import { type Emission, messageOf } from "./emit.ts";
import { blankReport, type Report } from "./firings.ts";
import { boxes, save, saveForRun } from "./mail.ts";
import { type Fate, planSend } from "./send.ts";
import { findSession, postStarter, wantSession } from "./sessions.ts";
import { takers, waitBody, wantOwners } from "./wait-rows.ts";

/** What is left to do of an emit: the waits after `after`, and then the saving. */
export interface Rest {
  after: string;
  /** Sessions, which have had it by their own rule. */
  skipRuns: string[];
  /** The pipelines to save it for, unless it reaches a wait of theirs. */
  saveFor: string[];
}

const WAITS_IN_A_SLICE = 200;
const BYTES_IN_A_SLICE = 32 * 2 ** 20;

const addressOf = ({ signal, key, origin }: Emission) => signalAddress(signal, key, origin.realm);

function waitsAt(emission: Emission, bounds?: { after?: string; prefix?: string }) {
  const value = addressOf(emission);
  return { column: "address" as const, value, lock: value, ...bounds };
}

function audience(batch: Batch, { signal, key, pipeline, node, origin }: Emission) {
  const { starters, sessions, catchers } = batch.catalog.listeners(signal);
  const included = (entry: PipelineEntry) => origin.realm === undefined && (pipeline ?? entry.id) === entry.id;
  return {
    starters: node === undefined ? starters.filter(({ entry }) => included(entry)) : [],
    sessions: key === null ? [] : sessions.filter(included),
    catchers: catchers.filter(included),
  };
}

/** Asks for all that can be known to be needed by now. Called again after a load, it gets further. */
export function wantBroadcast(batch: Batch, emission: Emission): void {
  const { starters, sessions } = audience(batch, emission);
  for (const { entry } of starters) wantSource(batch, entry);
  for (const { id } of sessions) {
    const runId = wantSession(batch, id, emission.key as string);
    if (runId) wantRun(batch, runId);
  }
  wantOwners(batch, batch.waits.wantRange(waitsAt(emission), WAITS_IN_A_SLICE + 1));
}

/** Whether the published version, or one with live runs, has a catching wait for it. */
function catches(batch: Batch, entry: PipelineEntry, { signal, node }: Emission): boolean {
  const fits = (use: PipelineEntry["uses"][number]) =>
    use.role === "catch" && use.signal === signal && (node ?? use.node) === use.node;
  if (!entry.archived && entry.uses.some(fits)) return true;
  const spans = entry.caught.filter((span) => span.signal === signal);
  const prefix = tallyIds.live(entry.id, 0).slice(0, -1);
  return batch
    .table("tallies")
    .list({ prefix, lock: null })
    .some(({ id, amount }) => {
      const version = Number(id.slice(prefix.length));
      const isOther = entry.archived || version !== entry.version;
      return (
        isOther && amount + batch.pendingCount(id) > 0 && spans.some(({ from, to }) => from <= version && version <= to)
      );
    });
}

const takesByKey = ({ version }: LoadedRun, signal: string) =>
  version.sessionSignals.has(signal) || version.handlers.has(signal);

/** Plans to give an emit to the session that owns its key, if the signal is one that sessions take by key. */
function planForSession(run: LoadedRun, emission: Emission, starters: Listeners["starters"]): (() => Fate) | undefined {
  const { signal, key } = emission;
  if (takesByKey(run, signal)) return planSend(run, emission, key);
  if (!starters.some(({ entry, session }) => session && entry.id === run.row.pipeline)) return undefined;
  // Only a newer version starts on it, and that must wait for the key.
  return () => {
    saveForRun(run, boxes.session(run, signal), emission);
    return "saved";
  };
}

/** An emit that names no run: to sessions, to the open waits, to the subscribers, and to be saved. */
export function broadcast(batch: Batch, emission: Emission, whole: boolean): Report {
  const { signal, key, payload, origin } = emission;
  const report = blankReport();
  const { starters, sessions, catchers } = audience(batch, emission);
  const sends = sessions.flatMap(({ id }) => {
    const run = findSession(batch, id, key as string);
    const send = run && planForSession(run, emission, starters);
    return send ? [{ run, send }] : [];
  });
  const served = new Set(sends.map(({ run }) => run.row.pipeline));
  const starts = starters.flatMap((starter) => {
    const lacksKey = starter.session && key === null;
    if (lacksKey) report.note = `It has no key, so it started no session of "${starter.entry.id}".`;
    return lacksKey || served.has(starter.entry.id) ? [] : [{ ...starter, source: loadSource(batch, starter.entry) }];
  });
  if (starts.length > 0) batch.services.chains.refuseLoop(origin.lineage);
  for (const { entry } of starts) served.add(entry.id);
  const savers = catchers
    .filter((entry) => !served.has(entry.id) && catches(batch, entry, emission))
    .map(({ id }) => id);
  // A test run shares no box with real runs, so what it emits early is saved for itself.
  const tester = origin.realm === undefined ? undefined : findRun(batch, origin.realm);
  const skipRuns = sends.flatMap(({ run }) => (takesByKey(run, signal) ? run.id : []));
  const rest = { after: "", skipRuns, saveFor: emission.cleanup ? savers : [] };
  const reachWaits = planSlice(batch, emission, rest, whole);

  for (const { run, send } of sends) {
    const fate = send();
    if (fate === "reached") report.reached.push(run.id);
    report.saved ||= fate === "saved";
  }
  reachWaits(report);
  if (!emission.cleanup) saveForPipelines(batch, emission, savers, report);
  if (tester?.live && tester.version.caught.has(signal) && !(emission.cleanup && report.reached.includes(tester.id))) {
    saveForRun(tester, boxes.run(tester, signal, key), emission);
    report.saved = true;
  }
  for (const { source, nodes, session } of starts) {
    const run = createRun(batch, source, { triggers: nodes, outputs: { payload, key }, signal, key, session }, origin);
    postStarter(run, emission);
    report.started.push(run.id);
  }
  return report;
}

function saveForPipelines(batch: Batch, emission: Emission, pipelines: string[], report: Report): void {
  for (const pipeline of pipelines) save(batch, boxes.pipeline(pipeline, addressOf(emission)), pipeline, emission);
  report.saved ||= pipelines.length > 0;
}

/**
 * Plans to reach the next slice of the waits at an emit's address. Slices end between runs, and go once through the
 * runs that were there before the emit, so a run that waits again meanwhile does not get it twice.
 */
export function planSlice(batch: Batch, emission: Emission, rest: Rest, whole = false): (report: Report) => void {
  const { pipeline, node, firingId } = emission;
  const isMeant = (row: WaitRow) =>
    (pipeline ?? row.pipeline) === row.pipeline &&
    (node === undefined || node === waitBody(row).node) &&
    !rest.skipRuns.includes(ownerOf(row.id));
  const fitting = Math.ceil(BYTES_IN_A_SLICE / measureJson(emission.payload).size);
  const size = whole ? Number.POSITIVE_INFINITY : Math.min(WAITS_IN_A_SLICE, fitting);
  const resumed = rest.after !== "";
  let rows = batch.waits.list(waitsAt(emission, resumed ? { after: rest.after } : undefined), size + 1);
  if (resumed) rows = rows.filter(({ id }) => id < firingId);
  const lastRun = rows.length > size ? ownerOf((rows[size - 1] as WaitRow).id) : undefined;
  if (lastRun !== undefined) {
    const ofLastRun = batch.waits.list(waitsAt(emission, { prefix: `${lastRun}-` }));
    rows = [...rows.filter(({ id }) => id < lastRun), ...ofLastRun];
  } else if (resumed && rest.saveFor.length > 0) {
    // A wait that opened while the slices went by must not be left open beside the signal that is about to be saved.
    const missed = ({ id, pipeline: own }: WaitRow) => (id < rest.after || id > firingId) && rest.saveFor.includes(own);
    rows = [...rows, ...batch.waits.list(waitsAt(emission), undefined, missed)];
  }
  const entries = takers(batch, rows.filter(isMeant));
  return (report) => {
    const message = messageOf(emission);
    let { saveFor } = rest;
    for (const entry of entries) {
      const { id, row } = entry.run;
      deliver(entry, entry.index, message);
      if (report.reached.length < LIMITS.listedRuns && report.reached.at(-1) !== id) report.reached.push(id);
      if (saveFor.includes(row.pipeline)) saveFor = saveFor.filter((other) => other !== row.pipeline);
    }
    // "." sorts right after the "-" that follows a run's id in the ids of its waits.
    report.rest = lastRun === undefined ? undefined : { ...rest, saveFor, after: `${lastRun}.` };
    if (!report.rest) saveForPipelines(batch, emission, saveFor, report);
  };
}
