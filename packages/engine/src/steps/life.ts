/*
 * A run's life, from top to bottom.
 *
 *   queued → live → finishing → ending → (undoing → ending) → ended → (retried) → queued or live
 *
 * - Live, its branches move (`advance.ts`).
 * - Finishing, a Finish has been reached and waits for the handlers to deal with the signals that they have been sent.
 * - Ending, its outcome is settled. Nothing reaches it any more, and what it has open is closed, a slice in each batch.
 *   Every way out leads through `beginEnding`: a Finish, the last branch's end, an error, its timeout and a cancel.
 * - Undoing, it has not completed and has effects whose Undo pins are wired. Those branches move, one after the other
 *   (`undo.ts`), and then it is ending once more.
 * - Ended, its row says so, and those who wait for it are told.
 *
 * A run that fails, and undoes nothing, closes nothing either. It sets its waits and calls aside, and a retry opens them again.
 */

import { type Actor, Fault, RUN_FAILED, RUN_TIMED_OUT } from "@signalbox/model";
import { admissionFor, enter, exit } from "../signals/admission.ts";
import { keyOfRun } from "../signals/concurrency-key.ts";
import { emit, toEmission } from "../signals/emit.ts";
import { forgetPagedWatchers, handlerOf, hasHandlerWork } from "../signals/handlers.ts";
import { setAside } from "../signals/opening.ts";
import { drop } from "../signals/saved.ts";
import { clearSessionBoxes, findSession, handOver, reclaimSession } from "../signals/sessions.ts";
import { INTERNAL_ERROR } from "../state/damage.ts";
import { hasLeftNothing, recountInCaller, tellCallerOfMend } from "../state/doubt.ts";
import { undoPrefix } from "../state/effects.ts";
import type { Branch, Ending, Packed, Undoing, Within } from "../state/formats.ts";
import { journalRowId } from "../state/journal.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frozen,
  findRun,
  type Reading,
  type Run,
  requireRun,
  type Transition,
  type Writing,
} from "../state/run.ts";
import { stopSpeaking } from "../state/speaking.ts";
import { callThatFailedInVersion1 } from "../state/upgrade.ts";
import type { StopRun, Work } from "../state/work.ts";
import { tallyIds } from "../storage/tallies.ts";
import { close, dropBranches, keepsWork } from "../waits/closing.ts";
import { hasParks, parksIn, restIfStill } from "../waits/parks.ts";
import { cancelChildren, giveUp, seeToChildren } from "./stop-children.ts";
import { sliceOfEffects } from "./undo.ts";
import { putAway } from "./undo-failures.ts";

/* Finishing */

/** Closes all but the handlers that are at work. The finishing branch's own handler is closed too. */
function windDown(run: EditedRun, finisher: Frozen<Branch>): void {
  const own = handlerOf(finisher.within);
  const ends = (within: Within | undefined) => handlerOf(within) === own || handlerOf(within) === undefined;
  for (const parked of parksIn(run, run.root)) if (ends(parked.park.within)) close(run, parked);
  run.root.busy -= dropBranches(run, ({ frame, within, at }) => frame === undefined && at !== "rest" && ends(within));
  restIfStill(run, run.root);
}

/** A Finish on the main branch waits for the handlers before it runs, so that its output sees what they did. */
export function deferFinish(run: Run, branch: Frozen<Branch>): Change | undefined {
  if (branch.frame !== undefined || handlerOf(branch.within) !== undefined || !hasHandlerWork(run)) return undefined;
  return (write) => {
    const edited = edit(write, run);
    windDown(edited, branch);
    edited.state.finishing = { branch: branch as Branch, lastSaved: run.state.lastSaved };
  };
}

/** A Finish has run. */
export function finish(run: EditedRun, branch: Frozen<Branch>, output: Packed): void {
  if (!run.state.finishing && !hasHandlerWork(run, handlerOf(branch.within))) {
    beginEnding(run, { status: "completed", output });
    return;
  }
  windDown(run, branch);
  // An iteration's or a handler's own values will be gone by the time that the handlers are done.
  run.state.finishing ??= { output, lastSaved: run.state.lastSaved };
}

/** No branch is in line or parked, and no handler has work. */
export function runOut(run: EditedRun): void {
  const { finishing, dismissed } = run.state;
  run.state.finishing = undefined;
  if (finishing && "branch" in finishing) run.enqueue(run.root, finishing.branch, true);
  else if (dismissed?.cut && !finishing) beginEnding(run, { status: "cancelled", by: dismissed.by });
  else beginEnding(run, { status: "completed", output: finishing?.output });
}

/* Ending */

export function beginEnding(run: EditedRun, ending: Ending): void {
  const { state } = run;
  if (state.pausedAt !== undefined) run.write.table("waits").remove(state.pausedAt);
  state.pausedAt = undefined;
  const isStopped = (ending.status === "cancelled" || ending.status === "timed-out") && ending.undoes === undefined;
  state.ending = { lastSaved: state.lastSaved, ...ending };
  // A model is told what became of its tool call, which is known only once the runs beneath have ended.
  if (isStopped && run.body.underAgent && run.body.childrenWithWork) state.ending.isAwaited = true;
  run.wake();
}

export function endOverdue(run: EditedRun): void {
  const error = { code: "run-timeout", message: "The run did not end within its pipeline's timeout.", node: null };
  beginEnding(run, { status: "timed-out", error });
}

export interface CancelOptions {
  /** Undo nothing, and stop an undo that is under way. The same goes for the children that it waits for. */
  force?: boolean;
  isAwaited?: boolean;
}

/** A run that has ended, or is on its way out, is left as it is, unless that would undo and this is to force it. */
export function cancel(write: Writing, run: Run, by: Actor, { force, isAwaited }: CancelOptions = {}): void {
  const { ending, undoing, hasUndoRows } = run.state;
  const mayUndo = undoing || (ending?.undoes ?? (hasUndoRows && ending?.status !== "completed"));
  if (!run.live || ((ending || undoing) && !(force && mayUndo))) return;
  const edited = edit(write, run);
  // An Undo branch that is being put away has set waits aside, and only open ones can be closed.
  if (ending && undoing?.current) edited.addChore({ do: "open" });
  edited.state.undoing = undefined;
  beginEnding(edited, { status: "cancelled", by, isAwaited, force, undoes: force ? false : undefined });
}

/**
 * Its caller waits for it no longer, so it closes as a side branch does: wherever it is parked, or at its next wait.
 * What it is doing now goes on.
 */
function dismiss(write: Writing, run: Run, by: Actor): void {
  if (run.row.status === "queued" || run.state.pausedAt !== undefined) cancel(write, run, by);
  if (!run.live || run.state.ending || run.state.undoing) return;
  const edited = edit(write, run);
  edited.state.dismissed = { by };
  edited.addChore({ do: "close-parked" });
  edited.wake();
}

export const stopRun =
  (work: StopRun): Transition =>
  (read) => {
    const run = findRun(read, work.runId);
    if (!run) return undefined;
    return (write) => {
      if (work.kind === "cancel") cancel(write, run, work.by, work);
      else dismiss(write, run, work.by);
      giveUp(write, run, work);
    };
  };

/** The next piece of an ending run's way out. The last one ends it. */
export function goOnEnding(read: Reading, run: Run, ending: Frozen<Ending>): Change {
  const { hasUndoRows, undoing } = run.state;
  if (ending.undoes === undefined && hasUndoRows) return decideOnUndoing(read, run, ending);
  if (ending.undoes && undoing?.current) return putAway(read, run, ending);
  const awaitsChildren = ending.undoes || (ending.isAwaited && !undoing);
  const failed = ending.status === "failed" && !run.body.undone;
  if ((awaitsChildren || !failed) && run.state.ready.some(keepsWork))
    return (write) => void dropBranches(edit(write, run), keepsWork);
  if (awaitsChildren) {
    if (hasParks(run.root)) return closeParks(run);
    if (hasUndoRows) return (write) => beginUndoing(edit(write, run));
  }
  // A call that is still open could yet write the row of its effect.
  if (hasUndoRows && !failed && !hasParks(run.root)) return (write) => forgetEffects(edit(write, run));
  return (
    (hasParks(run.root) ? (failed ? setAside(read, run) : closeParks(run)) : undefined) ??
    (failed ? undefined : forgetPagedWatchers(run)) ??
    // What was saved for a failed run stays, for a retry to find.
    (run.state.hasSaved && !failed ? dropSaved(read, run) : undefined) ??
    (run.state.session && clearSessionBoxes(read, run, ending)) ??
    ((write) => end(edit(write, run), ending))
  );
}

function closeParks(run: Run): Change {
  return (write) => {
    const edited = edit(write, run);
    const parks = parksIn(run, run.root);
    for (const parked of parks.slice(0, write.slice.rows)) close(edited, parked);
    edited.tired = parks.length > write.slice.rows;
  };
}

function dropSaved(read: Reading, run: Run): Change | undefined {
  const rows = read.table("saved").list({ column: "runId", value: run.id, lock: run.id }, read.slice.rows);
  return rows.length > 0 ? (write) => drop(edit(write, run), rows) : undefined;
}

/* Undoing */

function decideOnUndoing(read: Reading, run: Run, { status, error, lastEffect }: Frozen<Ending>): Change {
  // A fault of the engine's own says nothing of the run, which a retry can take up once that is mended.
  const keeps = status === "failed" && (run.version.settings.undoOnFailure === false || error?.code === INTERNAL_ERROR);
  const looks = !run.state.undoing && status !== "completed" && !keeps;
  // The newest effect nearly always decides.
  const seen = looks ? sliceOfEffects(read, run, lastEffect ? read.slice.rows : 1, lastEffect) : undefined;
  const undoes = !!run.state.undoing || !!seen?.effects.length;
  return (write) => {
    const edited = edit(write, run);
    const goesOn = !undoes && seen?.last !== undefined;
    Object.assign(edited.state.ending ?? {}, goesOn ? { lastEffect: seen.last } : { undoes, lastEffect: undefined });
    edited.tired ||= goesOn && lastEffect !== undefined;
  };
}

/** All its parks are closed. If it was undoing already, it goes on with that. */
function beginUndoing(run: EditedRun): void {
  const { state, root } = run;
  const ending = state.ending as Ending;
  Object.assign(state, {
    ending: undefined,
    finishing: undefined,
    dismissed: undefined,
    deadline: undefined,
    budget: undefined,
    ready: [],
  });
  root.busy = 0;
  if (state.undoing) return;
  cancelChildren(run.write, run, { isAwaited: true });
  state.undoing = { ending };
  run.body.undoing = true;
  run.body.ranNoUndo = ending.undoes || undefined;
  if (ending.undoes)
    run.record({ kind: "undoing", status: ending.status, by: ending.by, message: ending.error?.message });
}

/** No effect is left to go through. One that could not be undone fails the run, so that a retry can take it up. */
export function finishUndoing(run: EditedRun): void {
  const { ending, failure } = run.state.undoing as Undoing;
  if (!failure) {
    run.state.undoing = undefined;
    run.body.undone = ending.undoes;
    beginEnding(run, { ...ending, undoes: false, isAwaited: false });
    return;
  }
  const others = failure.count > 1 ? ` (and ${failure.count - 1} more)` : "";
  const error = {
    code: "undo-failed",
    message: `"${failure.node}" could not be undone${others}: ${failure.message}`,
    node: failure.step?.node ?? failure.node,
  };
  beginEnding(run, { status: "failed", error, undoes: false, lastSaved: ending.lastSaved });
}

function forgetEffects(run: EditedRun): void {
  run.state.hasUndoRows = undefined;
  // Undo branches that have failed keep their iterations, and pages of every kind.
  const isForced = run.state.ending?.force;
  if (isForced) run.addChore({ do: "remove", table: "frames", prefix: `${run.id}-` });
  run.addChore({ do: "remove", table: "pages", prefix: isForced ? `${run.id}-` : undoPrefix(run) });
}

/** A failed session has handed its key on, and does not take it back only to undo. */
function leaveSession({ state }: EditedRun): void {
  if (state.session) state.wasSession = true;
  state.session = undefined;
}

/** An operator chooses to undo a failed run, which had kept its effects for a retry. Those up to `after` need no undoing. */
export function undoFailed(read: Reading, run: Run, by: Actor, after?: string): (write: Writing) => void {
  if (run.handingOver) read.loader.postpone();
  if (run.row.status !== "failed")
    throw new Fault("not-failed", `Only a failed run can be undone. This one is ${run.row.status}.`);
  if (run.state.undoing) throw new Fault("undone", "This run has undone what it could. Retry it to take up the rest.");
  if (sliceOfEffects(read, run, read.slice.rows, after).effects.length === 0)
    throw new Fault("nothing-to-undo", "This run has done nothing that it can undo.");
  const readmit = readmission(read, run);
  return (write) => {
    const edited = edit(write, run);
    const { error, doubt } = run.body;
    revive(edited, by);
    edited.body.doubt = doubt;
    leaveSession(edited);
    readmit(edited);
    beginEnding(edited, { status: "failed", error, by, undoes: true });
  };
}

/* Ended */

/** It gives what must follow at once: a session hands on its key. */
export function end(run: EditedRun, ending: Frozen<Ending>): Transition | undefined {
  const { status, output, error, by } = ending;
  const { write, row, body, state } = run;
  exit(run);
  state.ending = undefined;
  row.status = status;
  row.endedAt = write.now;
  body.output = output;
  body.error = error;
  body.harmless = (status !== "completed" && !state.acted) || undefined;
  const cameToNothing = status !== "completed" || state.turnedDown || body.calls;
  body.noEffect = (cameToNothing && state.acted === "to-no-effect") || undefined;
  body.undoing = undefined;
  if (status === "completed") body.doubt = undefined;
  stopSpeaking(run);
  run.retriable &&= !body.undone;
  run.settled = true;
  run.record({ kind: "ended", status, by, message: error?.message });
  run.countOutcome(status);
  if (hasLeftNothing(run)) recountInCaller(write, run, -1);
  seeToChildren(run, ending);
  if (state.watched) write.later({ kind: "tell-end", run: run.id });
  const signal = ALERTS[status];
  if (error && signal && raisesAlert(run, signal)) write.later({ kind: "alert", signal, run: run.id, error });
  run.handingOver = state.session !== undefined && !run.isTest;
  return run.handingOver ? handOver(run) : undefined;
}

const ALERTS: Partial<Record<Ending["status"], string>> = { failed: RUN_FAILED, "timed-out": RUN_TIMED_OUT };

const raisesAlert = (run: EditedRun, signal: string) =>
  !run.isTest && run.write.catalog.isHeard(signal) && !run.state.chain.alert && !run.version.startsOn.has(signal);

export const alert =
  ({ signal, run: runId, error }: Extract<Work, { kind: "alert" }>): Transition =>
  (read) => {
    const { row, body } = requireRun(read, runId);
    const payload = { runId, pipeline: row.pipeline, ...error, key: body.key ?? body.waitKey ?? null };
    const origin = { by: { kind: "server" as const }, metadata: body.metadata, chain: { alert: true } };
    const send = emit(read, toEmission(read.newId(), { signal, key: runId, payload }, origin));
    return (write) => void send(write);
  };

/* Retried */

/** Why a run cannot be retried now, if it cannot. */
export function retryFault(read: Reading, run: Run): Fault | undefined {
  const { row, state, body } = run;
  if (run.handingOver) read.loader.postpone();
  if (row.status !== "failed")
    return new Fault("not-failed", `Only a failed run can be retried. This one is ${row.status}.`);
  if (body.undone)
    return new Fault(
      "undone",
      `This run has ${body.ranNoUndo ? "stopped its children in order to undo" : "undone what it had done"}, so it cannot go on. Start a new run.`,
    );
  if (!run.retriable) return new Fault("damaged-run", "This run's stored state was damaged, so it cannot be retried.");
  if (!state.undoing && body.undoneByCaller)
    return new Fault(
      "undone",
      "A run that called this one is undoing or has undone its work, so it cannot go on. Start a new run.",
    );
  if (state.deadline !== undefined && state.deadline <= read.now) {
    return new Fault("run-timeout", "This run's timeout has passed, so it could not go on. Start a new run.");
  }
  const owner = state.session && !state.undoing && !run.isTest && findSession(read, row.pipeline, body.key as string);
  return owner
    ? new Fault("session-taken", `The run ${owner.id} now has the session for the key "${body.key}".`)
    : undefined;
}

/** Why an operator must insist in order to go on with a failed run. Its own caller need not. */
export function givenUpFault({ body, state }: Run): Fault | undefined {
  if (!body.givenUp || state.undoing) return undefined;
  const cause = "Its caller no longer waits for this run, and may have done its work another way or called it off.";
  return new Fault("given-up", `${cause} To go on with it all the same, retry it with "force".`);
}

/** It was accepted once, so a full queue does not turn it away. */
function readmission(read: Reading, run: Run): (run: EditedRun) => void {
  const entry = run.isTest ? undefined : read.catalog.pipelines.get(run.row.pipeline);
  const key = entry && keyOfRun(read, entry, run);
  const status = !entry || admissionFor(read, entry, key) === "running" ? "running" : "queued";
  return (edited) => enter(edited, status, key);
}

function revive(run: EditedRun, by: Actor): void {
  const { row, body, state } = run;
  run.count(tallyIds.hourly(row.pipeline, row.endedAt as number, "failed"), -1);
  if (hasLeftNothing(run)) recountInCaller(run.write, run, 1);
  row.endedAt = null;
  body.error = undefined;
  body.mendedBeneath = undefined;
  body.doubtInUndo = undefined;
  body.harmless = undefined;
  body.noEffect = undefined;
  if (!state.undoing) body.doubt = undefined;
  state.steps = 0;
  state.dismissed = undefined;
  if (state.undoing) {
    state.undoing.named = state.undoing.failure?.step?.row;
    Object.assign(state.undoing, { after: undefined, failure: undefined, stopping: undefined });
    body.undoing = true;
    leaveSession(run);
  }
  run.addChore({ do: "open", retried: true });
  run.record({ kind: "retried", by });
}

/** Brings a failed run back to life. Its failed node is first in line. */
export function retry(read: Reading, run: Run, by: Actor, restartsChildren = false): (write: Writing) => void {
  const fault = retryFault(read, run);
  if (fault) throw fault;
  const reclaim = run.state.session && !run.state.undoing ? reclaimSession(read, run) : undefined;
  const keepCall = keepFailedCall(read, run);
  const readmit = readmission(read, run);
  return (write) => {
    const edited = edit(write, run);
    const { state } = edited;
    reclaim?.(edited);
    keepCall?.(edited);
    revive(edited, by);
    if (by.kind === "run") edited.body.givenUp = undefined;
    else tellCallerOfMend(write, run);
    state.restartsChildren = restartsChildren || undefined;
    readmit(edited);
  };
}

/** Marks the failed runs above one that has been retried. See `goesOnWithChild`. */
export const noteMendedBeneath =
  (runId: string): Transition =>
  (read) => {
    const run = findRun(read, runId);
    if (run?.row.status !== "failed" || !run.body.called || !run.retriable) return undefined;
    return (write) => {
      edit(write, run).body.mendedBeneath = true;
      tellCallerOfMend(write, run);
    };
  };

/** Whatever adds to the journal of a run that the first release failed must first take its call from the last entry. */
export function keepFailedCall(read: Reading, run: Run): ((run: EditedRun) => void) | undefined {
  const again = run.row.status === "failed" && run.state.rowsSetAside && failedCallOfVersion1(read, run);
  return again ? ({ state }) => Object.assign(state.ready[0] as Branch, { again }) : undefined;
}

export function failedCallOfVersion1(read: Reading, run: Run) {
  const [branch] = run.state.ready;
  if (branch?.at !== "node" || !run.version.node(branch.node).definition.callsOutside) return undefined;
  const lastRow = read.table("journal").get(journalRowId(run.id, run.state.seq), run.id);
  return lastRow && callThatFailedInVersion1(run.id, branch.node, lastRow);
}
