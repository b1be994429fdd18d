/*
 * Moving a live or failed run to another version of its pipeline, whole or not at all.
 *
 *   survey (changes nothing) → switch (one commit) → the chore `move` (cannot be refused)
 *
 * Most runs do all three in one batch. One with a long journal or many iterations is held still while it is surveyed:
 * it takes signals and results, but makes no step. The hold runs out by itself if its mover has gone.
 */

import { type Actor, Fault, type JsonObject, nameAfter, notFound, ownField, setField } from "@signalbox/model";
import { Crossing } from "../catalog/crossing.ts";
import { versionId } from "../catalog/versions.ts";
import { isSessionTrigger } from "../signals/saved.ts";
import type { Chore, Handler, WaitBody } from "../state/formats.ts";
import { type EditedRun, edit, findRun, type Reading, type Run, requireRun, type Writing } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { acceptUpload, type Upload, uploadPages } from "../state/uploads.ts";
import { keepFailedCall } from "../steps/life.ts";
import { HOLD_MILLISECONDS, release, standsAside } from "../steps/moving.ts";
import { checkLimits } from "../steps/step.ts";
import { cancelChildrenAtTimeout } from "../steps/stop-children.ts";
import { atOnce } from "../storage/keys.ts";
import { tallyIds } from "../storage/tallies.ts";
import { waitBody } from "../waits/rows.ts";
import { notePause, wantPause } from "./pauses.ts";
import { type MoveEffects, Survey } from "./survey.ts";

export interface MoveOptions {
  /** The published version, unless given. */
  to?: number | "latest";
  /** Runs on any other version are left alone. */
  from?: number;
  /** New names by old ones, beside the renames that the files record. */
  nodes?: Record<string, string>;
  /** By node, the outputs for a run that is past it and never ran it. Under `vars`, variables. */
  outputs?: Record<string, JsonObject>;
  dryRun?: boolean;
}

/** One request to move runs of a pipeline. */
export interface MoveOrder extends MoveOptions {
  to: number;
  by: Actor;
  /** What all the runs of a version have in common is worked out once. */
  crossings: Map<number, Crossing>;
}

/** Refuses a request that names what the new version does not have. */
export const orderMove =
  (pipeline: string, options: MoveOptions, by: Actor): Command<MoveOrder> =>
  (read) => {
    const published = read.catalog.pipelines.get(pipeline)?.version;
    if (!published) throw notFound("published pipeline", pipeline);
    const to = typeof options.to === "number" ? options.to : published;
    if (to > published) throw new Fault("unknown-version", `The pipeline "${pipeline}" has no version ${to}.`);
    const { nodes } = read.version(versionId(pipeline, to));
    checkLimits(options.outputs);
    const supplied = Object.keys(options.outputs ?? {}).filter((name) => name !== "vars");
    const unknown = [...Object.values(options.nodes ?? {}), ...supplied].find((name) => !nodes.has(name));
    if (unknown !== undefined) throw new Fault("unknown-node", `Version ${to} has no node "${unknown}".`);
    const asking = supplied.find((name) => nodes.get(name)?.definition.waitsFor === "people");
    if (asking !== undefined) throw onlyPeopleDecide(asking);
    return () => ({ ...options, to, by, crossings: new Map() });
  };

function crossingFor(read: Reading, { row, version }: Run, { crossings, to, nodes = {} }: MoveOrder): Crossing {
  if (!crossings.has(row.version))
    crossings.set(row.version, new Crossing(version, read.version(versionId(row.pipeline, to)), nodes));
  return crossings.get(row.version) as Crossing;
}

export const onlyPeopleDecide = (node: string): Fault =>
  new Fault("people-decide", `Only the people whom "${node}" asks can decide it. Its outputs cannot be given by hand.`);

export interface MoveOutcome {
  /** A run is `left` if it is on that version already, or is not on the one that the order is for. */
  outcome: "moved" | "refused" | "left";
  from: number;
  fault?: Fault;
  effects?: MoveEffects;
}

/** What the next command of a move needs to know, while the run is not yet moved or refused. */
export interface MoveUnderWay {
  outcome?: undefined;
  hold?: string;
  survey?: Survey;
  /** Of what the survey has found for the frames, if that is more than one chore holds. */
  upload?: Upload;
}

/** Why a run cannot be moved or mended at all, if it cannot. */
export function unchangeable({ live, row, retriable, body }: Run): Fault | undefined {
  if (body.undone) return new Fault("undone", "This run has undone what it had done, so it cannot go on.");
  if (body.undoing)
    return new Fault("undoing", "This run is undoing what it has done. It can be changed if that fails.", 409);
  if (!live && row.status !== "failed") return new Fault("run-ended", `The run has already ended (${row.status}).`);
  return retriable
    ? undefined
    : new Fault("damaged-run", "This run's stored state was damaged, so it cannot be changed.");
}

/** Whether it is in the middle of something that must be finished first. */
function isBusy(run: Run): boolean {
  const { chores, ending } = run.state;
  const isDormant = run.row.status === "failed" || run.row.status === "queued";
  return (run.awake && !run.tired) || !!ending || (isDormant ? chores?.[0]?.do === "move" : !!chores);
}

/** Takes a move one batch further. */
export const moveRun =
  (runId: string, order: MoveOrder, progress: MoveUnderWay): Command<(MoveOutcome & { run?: Run }) | MoveUnderWay> =>
  (read) => {
    const ownRow = { table: "runs" as const, id: runId };
    if (progress.hold) wantPause(read, ownRow);
    const run = findRun(read, runId);
    if (!run) return () => ({ outcome: "refused", from: 0, fault: notFound("run", runId) });
    const { row, state } = run;
    const from = row.version;
    const { to, dryRun, outputs = {} } = order;
    const holds = progress.hold !== undefined && state.hold?.id === progress.hold;
    let survey = (holds || dryRun) && progress.survey?.move.from === from ? progress.survey : undefined;
    const upload = survey && progress.upload;
    const end = (outcome: MoveOutcome) => (write: Writing) => {
      if (holds) release(edit(write, run));
      return outcome;
    };
    const goOn = (): ((write: Writing) => MoveUnderWay) => {
      if (dryRun) return () => ({ survey });
      const noteHold = notePause(read, ownRow, atOnce(read.now), HOLD_MILLISECONDS);
      return (write) => {
        noteHold(write);
        const edited = edit(write, run);
        const id = holds ? (progress.hold as string) : write.newId();
        edited.state.hold = { id, until: write.now + HOLD_MILLISECONDS };
        if (isBusy(run)) edited.wake();
        return { hold: id, survey, upload };
      };
    };

    try {
      if (from === to || (order.from ?? from) !== from) return end({ outcome: "left", from });
      const fault = unchangeable(run);
      if (fault) throw fault;
      if (from === 0) throw new Fault("test-run", "A test run stays on the draft that it was started with.");
      if (!holds && progress.hold && state.hold && state.hold.id > progress.hold)
        throw new Fault("run-busy", "A later request is moving this run.", 409);
      const crossing = crossingFor(read, run, order);
      if (!dryRun && isBusy(run)) return goOn();
      survey ??= new Survey(read, run, crossing, outputs);
      if (!survey.goOn(read, run)) return goOn();
      const outcome = { outcome: "moved" as const, from, effects: survey };
      if (dryRun) return end(outcome);
      const uploadMore = uploadFrames(read, run, survey, upload);
      if (uploadMore) {
        const hold = goOn();
        return (write) => ({ ...hold(write), upload: uploadMore(write) });
      }
      const change = switchVersion(read, run, survey, upload, order);
      return (write) => {
        change(edit(write, run));
        return { ...outcome, run };
      };
    } catch (thrown) {
      if (!(thrown instanceof Fault)) throw thrown;
      return end({ outcome: "refused", from, fault: thrown, effects: survey });
    }
  };

function switchVersion(read: Reading, run: Run, survey: Survey, upload: Upload | undefined, { to, by }: MoveOrder) {
  const { moved, given } = survey;
  const accept = upload && acceptUpload(read, upload);
  const keepCall = keepFailedCall(read, run);
  const pause = run.state.pausedAt === undefined ? undefined : read.table("waits").get(run.state.pausedAt, run.id);
  return (edited: EditedRun) => {
    const { write, row, state } = edited;
    const move = { ...survey.move, seq: state.seq };
    keepCall?.(edited);
    release(edited);
    if (edited.live) {
      edited.count(tallyIds.live(row.pipeline, row.version), -1);
      edited.count(tallyIds.live(row.pipeline, to), 1);
    }
    edited.switchTo(to, moved.version, move);
    edited.record({ kind: "moved", by, version: to });
    for (const [node, values] of given) {
      const output = edited.pack(values);
      edited.record(node === "vars" ? { kind: "vars", by, output } : { kind: "given", node, by, output });
    }
    const { vars, edits, deadline, budget } = moved.state;
    const hasNewTimeout = deadline !== state.deadline;
    Object.assign(state, { deadline, budget, vars: vars && edited.repack(vars) });
    state.edits = edits?.map((one) => ({ ...one, before: edited.repack(one.before) }));
    if (hasNewTimeout) cancelChildrenAtTimeout(write, edited);
    edited.holdRunsIn(edited.body.metadata ?? null);
    moveHandlers(edited);
    if (pause) {
      const body: WaitBody = waitBody(pause);
      write
        .table("waits")
        .update({ ...pause, body: JSON.stringify({ ...body, node: nameAfter([move], body.node) ?? body.node }) });
    }
    accept?.(write);
    addMoveChore(edited, survey, upload);
  };
}

function moveHandlers(run: EditedRun): void {
  const handlers: Record<string, Handler> = {};
  for (const signal of run.version.handlers.keys()) {
    // The session's box may hold signals that no wait has taken.
    const isNewToSession = isSessionTrigger(run, signal) && !ownField(run.state.handlers, signal);
    setField(handlers, signal, ownField(run.state.handlers, signal) ?? { hasWork: isNewToSession || undefined });
    if (isNewToSession && run.live) run.wake();
  }
  run.state.handlers = run.version.handlers.size > 0 ? handlers : undefined;
}

/** Stores some more of a wide run's frame moves, while there are any. */
function uploadFrames(read: Reading, run: Run, { partMoves }: Survey, upload: Upload | undefined) {
  const { rows } = read.slice;
  const total = Math.ceil(partMoves.size / rows);
  if (total <= 1 || upload?.count === total) return undefined;
  const frames = [...partMoves.values()];
  const pageAt = (index: number) => JSON.stringify(frames.slice(index * rows, (index + 1) * rows));
  return uploadPages(upload ?? { id: `${run.id}-=${read.newId()}`, count: 0 }, total, pageAt)(read);
}

function addMoveChore(run: EditedRun, { partMoves }: Survey, upload: Upload | undefined): void {
  if (partMoves.size === 0) return;
  const chore: Chore = upload ? { do: "move", upload: upload.id } : { do: "move", frames: [...partMoves.values()] };
  run.state.chores = [chore, ...(run.state.chores ?? [])];
  run.wake();
}

/** For the caller of a move: takes its chores a slice further, and says whether that was needed. */
export const pushMove =
  (runId: string): Command<boolean> =>
  (read) => {
    const run = requireRun(read, runId);
    const isLeft = hasChoresFromMove(run);
    return (write) => {
      if (isLeft) edit(write, run).wake();
      return isLeft;
    };
  };

export const hasChoresFromMove = (run: Run): boolean =>
  standsAside(run) ? run.state.chores?.[0]?.do === "move" : run.live && !!run.state.chores;
