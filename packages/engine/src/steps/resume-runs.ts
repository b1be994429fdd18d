/* What a retry does with the runs that a failed step had started: it keeps each, retries it, or starts another in its place. */
import { Fault, type JsonObject } from "@signalbox/model";
import type { Decision, RunEnd } from "@signalbox/nodes";
import { emit } from "../signals/emit.ts";
import { awaitsChild, hasLeftNothing, isInDoubt } from "../state/doubt.ts";
import type { RunsToResume } from "../state/formats.ts";
import { readGathered } from "../state/gathered.ts";
import {
  type Change,
  type Frame,
  type Frozen,
  findRun,
  type Reading,
  type Run,
  type Writing,
  wantRun,
} from "../state/run.ts";
import { placeOf } from "../waits/parks.ts";
import type { Replacement } from "./failed-calls.ts";
import { retry, retryFault } from "./life.ts";
import { isUntouched, mendedConfig } from "./mended-config.ts";
import { emissionOf, newChild, noteChild, noteHalfway } from "./other-runs.ts";
import { isRetried, leave, type Step, underWay } from "./step.ts";
import { couldNotUndo } from "./undo-children.ts";

/**
 * A Call Pipeline that failed starts a new child if a move or an edit has changed what it passes. One whose child has left
 * something goes on with that, unless it is told to `restart`. It can throw a `Fault`.
 */
export function childAtRetry(
  read: Reading,
  run: Run,
  frame: Frame,
  node: string,
  failed: Frozen<RunsToResume>,
  restart = false,
): { again?: Frozen<RunsToResume>; replacement?: Replacement } {
  if (!failed.owns || frame.loop?.toolCall || isUntouched(run, failed)) return { again: failed };
  const child = findRun(read, failed.started[0] as string);
  // One whose undo has failed must first be brought to its end.
  if (child && (child.live || child.row.status === "completed" || couldNotUndo(child))) return { again: failed };
  const isDispensable = restart || (child && hasLeftNothing(child));
  const mended = isDispensable ? mendedConfig(read, run, frame, { ...failed, node }) : undefined;
  return mended && !mended.isSameRequest ? { replacement: mended } : { again: failed };
}

/**
 * Whether a step that is retried with a child's failure in hand takes that child up again, and does not pass the failure on
 * to its Error pin or its model. If the child or a run beneath it has since gone on, they would do the same work another way.
 */
export function goesOnWithChild(read: Reading, { run, frame, node, branch, from }: Step): boolean {
  if (from?.park.kind !== "wait" || !awaitsChild(from.park) || !isRetried(branch)) return false;
  const [end] = readGathered(read, run, from.number, from.park.arrivals) as RunEnd[];
  const child = end?.status === "failed" ? findRun(read, end.run) : undefined;
  if (!child) return false;
  if (child.row.status !== "failed" || child.body.mendedBeneath) return true;
  return !!frame.loop?.toolCall && !node.targets.has("error") && !isLeftToModel(read, child.id);
}

/** Whether a retry passes over a tool's run that has ended meanwhile. It cannot go on, and its model is free to try again. */
export function isLeftToModel(read: Reading, id: string): boolean {
  const child = findRun(read, id);
  return !!child && !child.live && child.row.status !== "completed" && !isInDoubt(child) && !!retryFault(read, child);
}

export function takeUpAgain(step: Step): Change {
  const again = underWay(step) as RunsToResume;
  return (write) => {
    const run = leave(write, step);
    if (step.from)
      run.record({ kind: "closed", ...placeOf(step.from), message: "The child goes on after its failure." });
    run.enqueue(step.frame, { at: "node", node: step.node.id, within: step.branch.within, again }, true);
  };
}

/** What a parent's retry does with one of the runs that its failed step had started. */
export function fateOfChild(read: Reading, id: string, restart = false): "keep" | "retry" | "anew" {
  const child = findRun(read, id);
  if (child && (child.live || child.row.status === "completed")) return "keep";
  const fault = child && retryFault(read, child);
  if (child && !fault) return "retry";
  const neverBegan = child?.row.status === "rejected" || child?.row.status === "blocked";
  // An Agent has stopped so as not to make that call under a second key.
  const isUndone = child?.body.undone && hasLeftNothing(child) && !(child.body.underAgent && isInDoubt(child));
  if (restart || neverBegan || child?.body.harmless || isUndone) return "anew";
  const cause = !child
    ? "It has been deleted."
    : child.row.status === "failed"
      ? `A retry of it is refused (${fault?.code}).`
      : `It is ${child.row.status}.`;
  const advice = 'Starting it anew could repeat what it has done. To do that all the same, retry with "restart".';
  throw new Fault("child-ended", `The run ${id}, beneath this one, cannot go on. ${cause} ${advice}`, 422, {
    runId: id,
  });
}

/**
 * Deals with the next of the runs that a step had started before it failed. One that failed is retried where it stands.
 * `decision` is the one that started them. After the last, the node resumes with them all.
 */
export function resumeRuns(read: Reading, step: Step, again: Frozen<RunsToResume>, decision: Decision): Change {
  const index = step.resumed ?? 0;
  if (index === 0) for (const id of again.started) wantRun(read, id);
  const id = again.started[index];
  const fate = id === undefined ? "keep" : fateOfChild(read, id, step.run.state.restartsChildren);
  const child = id === undefined ? undefined : findRun(read, id);
  const by = { kind: "run" as const, name: step.run.id };
  const revive = child && fate === "retry" ? retry(read, child, by, step.run.state.restartsChildren) : undefined;
  const replace = fate === "anew" ? replacement(read, step, decision, child) : undefined;
  const memo: JsonObject | undefined = id === undefined ? again.memo && read.values.unpack(again.memo) : undefined;
  const leftNothing = child !== undefined && hasLeftNothing(child);
  return (write) => {
    noteHalfway(write, step, again.owns);
    revive?.(write);
    if (replace) {
      if (child && again.owns) write.later({ kind: "cancel", runId: child.id, by });
      // What the old child has done stays an effect of its own.
      if (!leftNothing) step.effect = undefined;
      const started = again.started.with(index, noteChild(write, step, replace(write) ?? (id as string)));
      step.again = { ...again, effect: step.effect, started };
    }
    step.resumed = index + 1;
    if (id === undefined) step.resumption = { from: "retry", started: [...again.started], memo };
  };
}

/** Starts a run in the place of one that cannot go on, if anything still starts it. */
function replacement(read: Reading, step: Step, decision: Decision, old: Run | undefined) {
  if (decision.do === "start") return newChild(read, step, decision);
  if (decision.do !== "emit" || !old) return undefined;
  const fields = { ...decision.fields, id: undefined, pipeline: old.row.pipeline };
  const send = emit(read, { ...emissionOf(read, step, { ...decision, fields }), onlyStarts: true });
  return (write: Writing) => send(write)?.started[0];
}
