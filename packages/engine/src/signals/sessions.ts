/* Sessions: one live run for each key, and what becomes of the key's signals when that run ends. */
import type { JsonObject } from "@signalbox/model";
import type { Emission, Ending, Origin } from "../state/formats.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frozen,
  findRun,
  type Reading,
  type Run,
  type Transition,
  wantRun,
} from "../state/run.ts";
import { upgradeOrigin } from "../state/upgrade.ts";
import type { SavedRow } from "../storage/tables.ts";
import { handleBeforeFinishing } from "./handlers.ts";
import { claimSession, isTurnedAwayAfter, planRun, readSource, type Source, type Start, sessionId } from "./new-run.ts";
import { boxes, drop, readSaved, removeSaved, savedBody, saveForRun } from "./saved.ts";

export function wantSession(read: Reading, pipeline: string, key: string): void {
  const id = sessionId(pipeline, key);
  const row = read.table("sessions").want(id, id);
  if (row) wantRun(read, row.owner);
}

export function findSession(read: Reading, pipeline: string, key: string): Run | undefined {
  const id = sessionId(pipeline, key);
  const row = read.table("sessions").get(id, id);
  const run = row && findRun(read, row.owner);
  // It is about to hand over to the next session, which is the one to ask for.
  if (run && (run.handingOver || (run.state.ending && run.awake && !run.tired))) read.loader.postpone();
  return run?.live ? run : undefined;
}

/** The signal that starts a session also goes to it. */
export function postStarter(run: EditedRun, emission: Emission): void {
  if (run.state.session) run.state.session.starter = saveForRun(run, boxes.session(run, emission.signal), emission);
}

/** Gives a failed session its key back, and the signal that started it if it had not taken that. */
export function reclaimSession(read: Reading, { state }: Run): (run: EditedRun) => void {
  const untaken = state.session?.untaken;
  const emission = untaken && (read.values.unpack(untaken) as unknown as Emission);
  upgradeOrigin(emission?.origin);
  return (run) => {
    claimSession(run);
    if (!emission) return;
    const starter = saveForRun(run, boxes.session(run, emission.signal), emission);
    run.state.session = { starter };
    handleBeforeFinishing(run, starter);
  };
}

/** The oldest of the signals that lie in a session's boxes, from each box at most `limit`. */
function signalsLeft(read: Reading, run: Run, limit: number): SavedRow[] {
  const signals = run.isTest
    ? [...run.version.sessionSignals]
    : (read.catalog.pipelines.get(run.row.pipeline)?.sessionSignals ?? []);
  const saved = read.table("saved");
  for (const signal of signals) saved.wantRange(boxes.session(run, signal), limit + 1);
  return signals
    .flatMap((signal) => saved.list(boxes.session(run, signal), limit))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

const starterFor = ({ catalog }: Reading, run: Run, row: SavedRow) =>
  catalog.listeners(savedBody(row).signal).starters.find(({ entry }) => entry.id === run.row.pipeline);

/** How a run of the published version would begin with one of an old session's signals. */
function beginningWith(read: Reading, old: Run, row: SavedRow): [Source, Start, Origin] {
  const { entry, nodes, session, batch } = starterFor(read, old, row) as NonNullable<ReturnType<typeof starterFor>>;
  const source = readSource(read, entry);
  const { signal, id, payload } = readSaved(read, row);
  const key = old.body.key as string;
  const start = {
    triggers: nodes,
    outputs: { payload, key, ...(batch && { payloads: [payload], signalIds: [id] }) },
    signal,
    key,
    session,
  };
  return [source, start, savedBody(row).origin as Origin];
}

function startFor(read: Reading, old: Run, row: SavedRow): Change {
  const create = planRun(read, ...beginningWith(read, old, row));
  return (write) => {
    const { state } = create(write);
    if (!state.session) return removeSaved(write, row);
    state.session.starter = row.id;
    state.lastSaved = old.state.lastSaved;
    edit(write, old).handingOver = false;
  };
}

/** Deals with some of the signals that an ending session leaves and that no next session is to get, while there are any. */
export function clearSessionBoxes(read: Reading, run: Run, ending: Frozen<Ending>): Change | undefined {
  const heads = signalsLeft(read, run, 1);
  const begun = new Set(Object.values(run.state.handlers ?? {}).map(({ current }) => current));
  const used = heads.find(({ id }) => id === run.state.session?.starter || begun.has(id));
  if (used) {
    // It must not start the next session, which could fail in the same way for ever. A retry gets it back.
    const untaken = ending.status === "failed" && !begun.has(used.id);
    const kept = untaken && ({ ...readSaved(read, used), origin: savedBody(used).origin } as unknown as JsonObject);
    return (write) => {
      const edited = edit(write, run);
      if (kept) edited.state.session = { untaken: edited.pack(kept) };
      removeSaved(write, used);
    };
  }
  const wasCancelled = ({ id }: SavedRow) => ending.status === "cancelled" && id <= (ending.lastSaved ?? "");
  const isUnwanted = (row: SavedRow) => run.isTest || wasCancelled(row) || !starterFor(read, run, row);
  if (heads.some(isUnwanted)) {
    const rows = signalsLeft(read, run, read.slice.rows).filter(isUnwanted);
    return (write) => drop(edit(write, run), rows);
  }
  // No later session will look at signals that the published version no longer keeps one for.
  const alone = heads.find((row) => !starterFor(read, run, row)?.session);
  if (alone) return startFor(read, run, alone);
  // A session that is turned away takes only its own signal with it, and there may be any number.
  const [next] = heads;
  return next && isTurnedAwayAfter(read, run, ...beginningWith(read, run, next))
    ? startFor(read, run, next)
    : undefined;
}

/** Gives an ended session's key to the next, which the oldest signal that is left starts, or else frees it. */
export function handOver(run: Run): Transition {
  const id = sessionId(run.row.pipeline, run.body.key as string);
  const next: Transition = (read) => {
    const owned = read.table("sessions").get(id, id);
    const [oldest] = signalsLeft(read, run, 1).filter((row) => starterFor(read, run, row));
    const start = oldest && startFor(read, run, oldest);
    return (write) => {
      if (owned) write.table("sessions").remove(id);
      if (start) start(write);
      else edit(write, run).handingOver = false;
      // Another run may have taken the last place since.
      return run.handingOver ? next : undefined;
    };
  };
  return next;
}
