import type { JsonObject } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import { createRun, loadSource, type Origin } from "../runs/create.ts";
import { findRun, type LoadedRun } from "../runs/loaded-run.ts";
import { indexKey } from "../storage/keys.ts";
import type { SavedRow } from "../storage/tables.ts";
import type { Emission } from "./emit.ts";
import { handleBeforeFinishing } from "./handlers.ts";
import { boxes, drop, readSaved, removeSaved, savedBody, saveForRun } from "./mail.ts";

/** Names the live run that owns a key. It is also the lock that two starts of one session meet at. */
const sessionMark = (pipeline: string, key: string) => `session ${pipeline} ${indexKey(key)}`;
const markOf = ({ row, body }: LoadedRun) => sessionMark(row.pipeline, body.key as string);

export function wantSession(batch: Batch, pipeline: string, key: string): string | undefined {
  const id = sessionMark(pipeline, key);
  batch.marks.want(id, id);
  return batch.marks.has(id) ? batch.marks.get(id, id)?.body : undefined;
}

export function findSession(batch: Batch, pipeline: string, key: string): LoadedRun | undefined {
  const id = sessionMark(pipeline, key);
  const mark = batch.marks.get(id, id);
  const run = mark && findRun(batch, mark.body);
  // It is handing over to the next session, which is the one to ask for.
  if (run?.windingUp) batch.loader.postpone();
  return run?.live ? run : undefined;
}

/** The mark must have been read. */
export function claimSession(run: LoadedRun): void {
  if (run.realm === "") run.batch.marks.put({ id: markOf(run), body: run.id });
}

/** The signal that starts a session also goes to it. */
export function postStarter(run: LoadedRun, emission: Emission): void {
  if (run.state.session) run.state.session.starter = saveForRun(run, boxes.session(run, emission.signal), emission);
}

/** It must not start the next session, which could fail in the same way for ever. */
function keepStarter(run: LoadedRun, row: SavedRow): void {
  const emission = { ...readSaved(run.batch, row), origin: savedBody(row).origin };
  run.state.session = { untaken: run.values.pack(emission as unknown as JsonObject) };
}

/** Plans to give a failed session its key back, and the signal that started it if it had not taken that. */
export function planReclaim(run: LoadedRun): () => void {
  const untaken = run.state.session?.untaken;
  const emission = untaken && (run.values.unpack(untaken) as unknown as Emission);
  return () => {
    claimSession(run);
    if (!emission) return;
    const starter = saveForRun(run, boxes.session(run, emission.signal), emission);
    run.state.session = { starter };
    handleBeforeFinishing(run, starter);
  };
}

/** Frees the key. Signals of the trigger that the run did not take start the next session, unless it was cancelled. */
export function endSession(run: LoadedRun): void {
  const { batch, state, row } = run;
  const real = run.realm === "";
  const signals = real
    ? (batch.catalog.pipelines.get(row.pipeline)?.sessionSignals ?? [])
    : [...run.version.sessionSignals];
  const begun = new Set(Object.values(state.handlers ?? {}).map(({ current }) => current));
  const starter = state.session?.starter;
  const oldest = (limit?: number) =>
    signals
      .flatMap((signal) => batch.saved.list(boxes.session(run, signal), limit))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  for (const signal of signals) batch.saved.wantRange(boxes.session(run, signal), 2);
  for (;;) {
    if (real) batch.marks.get(markOf(run), markOf(run));
    const heads = oldest(1);
    const used = heads.find(({ id }) => id === starter || begun.has(id));
    if (used && row.status === "failed" && !begun.has(used.id)) keepStarter(run, used);
    if (used) removeSaved(batch, used);
    else if (heads.length === 0) break;
    else if (row.status === "cancelled" || !real) drop(run, oldest());
    else if (handOver(run, heads)) return;
    batch.loader.checkpoint();
  }
  if (real) batch.marks.remove(markOf(run));
}

/** Starts a run for one of these signals, and says whether it is the next session, which takes over the rest. */
function handOver(ended: LoadedRun, heads: SavedRow[]): boolean {
  const { batch } = ended;
  const starterOf = (row: SavedRow) =>
    batch.catalog.listeners(savedBody(row).signal).starters.find(({ entry }) => entry.id === ended.row.pipeline);
  // No later session will look at signals that the published version no longer keeps one for, so they go first.
  const row = heads.find((head) => !starterOf(head)?.session) ?? (heads[0] as SavedRow);
  const starter = starterOf(row);
  if (!starter) {
    drop(ended, batch.saved.list(boxes.session(ended, savedBody(row).signal)));
    return false;
  }
  const source = loadSource(batch, starter.entry);
  const { signal, payload } = readSaved(batch, row);
  const key = ended.body.key as string;
  const start = { triggers: starter.nodes, outputs: { payload, key }, signal, key, session: starter.session };
  const { state } = createRun(batch, source, start, savedBody(row).origin as Origin);
  if (state.session) {
    state.session.starter = row.id;
    state.lastMail = ended.state.lastMail;
  } else removeSaved(batch, row);
  return state.session !== undefined;
}
