/* One step, which is one execution of a node, and the two ways in which it ends: it goes on, or it fails. */

import { type EmitResult, Fault, type JsonObject, jsonLimitFault, LIMITS, setField } from "@signalbox/model";
import type { Decision, Next, Resumption } from "@signalbox/nodes";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { lookAgainForSignals } from "../signals/handlers.ts";
import { noteDoubt } from "../state/doubt.ts";
import type {
  Branch,
  CallPark,
  Conversing,
  EffectOfStep,
  Packed,
  RunsToResume,
  WaitPark,
  Within,
} from "../state/formats.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frame,
  type Frozen,
  framesAround,
  type Reading,
  type Run,
  type Writing,
} from "../state/run.ts";
import { stopSpeaking } from "../state/speaking.ts";
import { addTags, checkTags } from "../state/tags.ts";
import { mergePacked } from "../state/values.ts";
import { abandon, failedChildrenOf, letChildrenGo } from "../waits/closing.ts";
import { dropGathered, type Parked, placeOf, removePark, restIfStill } from "../waits/parks.ts";
import type { Replacement } from "./failed-calls.ts";
import { beginEnding } from "./life.ts";
import { holdFailed } from "./undo-failures.ts";

/** It remembers how far it has come, so that a try after rows were loaded neither evaluates nor emits a second time. */
export interface Step {
  readonly run: Run;
  readonly frame: Frame;
  readonly branch: Frozen<Branch & { at: "node" | "park" }>;
  readonly node: CompiledNode;
  readonly since: number;
  /** The park that it goes on from. */
  readonly from?: Parked;
  /** What it takes up again after a retry, in place of beginning anew. */
  again?: Frozen<CallPark | RunsToResume>;
  /** What it asks for in place of that, since it has been mended. */
  replacement?: Replacement;
  /** The evaluated config, for the journal, and the same after its schema, for the node. */
  input?: JsonObject;
  config?: JsonObject;
  resumption?: Resumption;
  decision?: Decision;
  /** The effect that it has had so far, if its node can be undone. */
  effect?: Frozen<EffectOfStep>;
  /** Only an Agent's own steps have it. */
  conversing?: Conversing;
  /** How many of the runs in `again` it has dealt with. */
  resumed?: number;
  /** It has emitted or started a run, and has yet to park or go on. It must do that in this batch. */
  halfway?: boolean;
  /** What an outside call gave beside its error, and what it logged. */
  partial?: JsonObject;
  logs?: readonly string[];
}

/** It takes no Error pin, which could only fork again. */
export const TOO_MANY_BRANCHES = "too-many-branches";

export function checkLimits(values: JsonObject | EmitResult | undefined): void {
  for (const name in values) {
    const fault = jsonLimitFault((values as JsonObject)[name] ?? null);
    if (fault) throw new Fault("value-too-large", `The value "${name}" ${fault}.`);
  }
}

/** Refuses one more branch to a frame that has the most. */
export function forkFault({ frame: { busy, parks } }: Step): Fault | undefined {
  if (busy + Object.keys(parks).length <= LIMITS.branches) return undefined;
  return new Fault(TOO_MANY_BRANCHES, `The run has more than ${LIMITS.branches} parallel branches. Use a For Each.`);
}

/** The call that this execution made last, if it goes on from one or repeats one. */
export function callBefore({ from, again }: Step): Frozen<CallPark> | undefined {
  const before = from?.park ?? again;
  return before?.kind === "call" && !before.conversing ? before : undefined;
}

/**
 * The config as it was evaluated when the execution began. An Agent can go on for long, so it takes its config anew
 * after a move or a retry, which is how a wrong model or too few turns are put right. So does a tool call that is retried
 * before it has begun anything.
 */
export function keptInput({ run, frame, branch, from, again }: Step): Packed | undefined {
  const conversing = from?.park.conversing;
  if (conversing && (conversing.moves !== run.body.moves?.length || isRetried(branch))) return undefined;
  const { loop, outer } = frame;
  const ofAgent = loop?.toolCall && !("retried" in branch) ? outer?.parks[loop.park]?.input : undefined;
  return from?.park.input ?? again?.input ?? ofAgent;
}

export const isRetried = (branch: Step["branch"]): boolean => branch.at === "park" && !!branch.retried;

export const packedInput = (run: EditedRun, step: Step): Packed => run.repack(keptInput(step) ?? [step.input ?? {}]);

/** The journal has an Agent's config once, and not with each of its turns and tool calls. */
export const inputToRecord = ({ from, frame }: Step, park: { input: Packed }): Packed | undefined =>
  from?.park.conversing || frame.loop?.toolCall ? undefined : park.input;

/** A memo that grows is stored as what was added to the one before. */
export function packedMemo(run: EditedRun, { from, again }: Step, memo: JsonObject | undefined): Packed | undefined {
  const before = from?.park.memo ?? again?.memo;
  if (memo && before) run.write.values.buildOn(before);
  return memo && run.pack(memo);
}

/** What every park that a step makes has in common. */
export const parkFields = (run: EditedRun, step: Step) => ({
  node: step.node.id,
  within: step.branch.within,
  since: step.since,
  effect: step.effect,
  conversing: step.conversing,
  input: packedInput(run, step),
});

/** Takes the branch out of line and out of its park. Every step's last change begins with this. */
export function leave(write: Writing, step: Step): EditedRun {
  const { frame, from, branch } = step;
  const run = edit(write, step.run);
  step.halfway = false;
  if (step.replacement) abandon(run, branch);
  run.dequeue(frame);
  if (!from) run.state.steps++;
  else removePark(run, from);
  if (from?.park.kind === "wait" && from.park.opened) {
    run.startAfresh();
    run.state.chain.hops = undefined;
  }
  return run;
}

/** The same, for a step that is over. It will not retry a child that has failed, so that need keep nothing going. */
export function leaveForGood(write: Writing, step: Step): EditedRun {
  const { from, branch, resumption, node } = step;
  const run = leave(write, step);
  const hasFailed =
    resumption?.from === "park" && resumption.arrivals.some((one) => one && "error" in one && one.error);
  const children =
    from?.park.kind === "wait" ? hasFailed && from.park.children : step.again && failedChildrenOf(branch);
  if (children) letChildrenGo(run, node.id, children);
  return run;
}

/** The same, for a step that parks again. The journal then says here what ended its last park. */
export function leaveToPark(write: Writing, step: Step): EditedRun {
  const { from, frame } = step;
  const run = leave(write, step);
  if (from?.park.kind === "call") {
    // A node can go from call to call for ever.
    run.state.steps++;
    const { node, outputs: output, error, logs } = from.park;
    const iteration = frame.loop?.path;
    // An Agent's turn was recorded as it ended.
    if (!step.conversing)
      run.record({ kind: "result", node, park: from.number, iteration, output, message: error?.message, logs });
  }
  if (from?.park.kind === "wait" && from.park.opened && (step.conversing || frame.loop?.toolCall))
    run.record({ kind: "closed", ...placeOf(from), message: "The wait is over, and the Agent goes on." });
  return run;
}

export function recordStep(run: EditedRun, step: Step, output: Packed | undefined, pin: string | undefined): void {
  run.record({
    kind: "step",
    node: step.node.id,
    iteration: step.frame.loop?.path,
    park: step.from?.number,
    startedAt: step.since === run.write.now ? undefined : step.since,
    input: step.input || step.from ? packedInput(run, step) : undefined,
    output,
    pin,
    logs: step.logs,
    by: step.branch.skip?.by,
  });
}

/** Starts a branch for each target. With `first`, the first of them is the moving branch going on. */
export function branchOut(
  run: EditedRun,
  frame: Frame,
  within: Within | undefined,
  targets: readonly string[] = [],
  first = true,
): void {
  const undoneLoops = run.state.undoing?.current?.effect.loops;
  let goesOn = first;
  for (const node of targets) {
    // A wire back to the For Each around it ends the iteration, as people who know other tools expect.
    if (frame.loop && framesAround(frame).some(({ loop }) => loop?.node === node)) continue;
    if (undoneLoops?.includes(node)) continue;
    run.enqueue(frame, { at: "node", node, within }, goesOn);
    goesOn = false;
  }
  restIfStill(run, frame);
}

/** A move cannot complete the iterations of an Undo branch that has failed, so those keep every output. */
export const isKept = (run: Run, frame: Frame, node: CompiledNode): boolean =>
  node.read || !!(frame.loop && run.state.undoing);

export function goOn(step: Step, { pin: chosen = "out", orOut, outputs, vars, tags, respond }: Next): Change {
  const { node, frame } = step;
  const pin = orOut && !node.targets.has(chosen) ? "out" : chosen;
  const targets = node.targets.get(pin);
  checkLimits(outputs);
  checkLimits(vars);
  if (tags) checkTags(step.run, tags);
  const crowded = targets && targets.length > 1 && forkFault(step);
  if (crowded) throw crowded;
  return (write) => {
    const run = leaveForGood(write, step);
    dropGathered(run, callBefore(step));
    if (step.conversing) stopSpeaking(run, step.conversing.execution);
    const output = outputs && run.pack(outputs);
    if (isKept(run, frame, node)) setField(run.own(frame).outputs, node.id, output ?? [{}]);
    if (vars) run.state.vars = mergePacked(run.state.vars ?? [{}], run.pack(vars));
    if (tags) addTags(run, tags);
    if (respond && !run.body.response) {
      run.body.response = run.pack({ ...respond });
      run.settled = true;
    }
    recordStep(run, step, output, pin);
    branchOut(run, frame, step.branch.within, targets);
    if (pin === "error" && node.definition.completesRun) lookAgainForSignals(run);
  };
}

const LONGEST_MESSAGE = 4000;

export const shortened = (message: string): string =>
  message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message;

export function runsStartedAt(park: Frozen<WaitPark>): Frozen<RunsToResume> {
  const { started = [], children, input, since, memo, effect, began, editsSeen } = park;
  return { kind: "runs", started, owns: children && true, input, since, memo, effect, began, editsSeen };
}

/** Of a call that was refused, nothing is left but those whose place it took. */
export function callToTakeUp(park: Frozen<CallPark>): Frozen<CallPark> | undefined {
  if (park.repeat || park.call) return { ...park, outputs: undefined, logs: undefined };
  const [latest, ...earlier] = park.earlier ?? [];
  return latest && { ...latest, earlier, outlivedRefusal: true };
}

/** What a failed step has set going that may have had an effect, and that a retry therefore must not begin anew. */
export function underWay({ from, branch, again, replacement }: Step): Step["again"] {
  const park = from?.park;
  if (park?.kind === "wait" && park.started) return runsStartedAt(park);
  return park?.kind === "call"
    ? callToTakeUp(park)
    : (again ?? (replacement && branch.at === "node" ? branch.again : undefined));
}

/** Whether a step fails at a call that may have taken effect, its own or a child's, or leaves subscribers going. */
function mayHaveActed({ from, resumption }: Step): boolean {
  if (from?.park.kind === "call") return !!from.park.error && !!(from.park.repeat ?? from.park.earlier?.length);
  if (from?.park.kind === "wait" && from.park.started && from.park.timedOut) return true;
  return resumption?.from === "park" && resumption.arrivals.some((arrival) => arrival && "inDoubt" in arrival);
}

/** Takes the node's Error pin or, if it is not wired, fails the run with this node first in line for a retry. */
export function fail(step: Step, fault: Fault): Change {
  const { node, branch, frame, from } = step;
  const targets = node.targets.get("error");
  const { code, message: wholeMessage, details } = (targets && targets.length > 1 && forkFault(step)) || fault;
  const message = shortened(wholeMessage);
  const outputs = { ...step.partial, error: { code, message, ...details } };
  if (targets && code !== TOO_MANY_BRANCHES) return goOn(step, { do: "next", pin: "error", outputs });
  const again = underWay(step) as CallPark | RunsToResume | undefined;
  // One retry takes up every call, child and approval that had failed by then, and not only the one that failed the run.
  const isUnanswered = from?.park.kind === "wait" && from.park.poll && from.park.timedOut;
  const isTakenUp = isRetried(branch) && !step.conversing && (again || from?.park.kind === "call" || isUnanswered);
  return (write) => {
    const run = edit(write, step.run);
    const retried: Branch = { at: "node", node: node.id, within: branch.within, again };
    // It has not begun, so what it was to replace stays.
    step.replacement = undefined;
    if (step.conversing) stopSpeaking(run, step.conversing.execution);
    if (from && !isTakenUp && mayHaveActed(step)) noteDoubt(run, frame, from.park);
    // A For Each whose items have all run stays as it is, as does an Agent, so that a retry repeats nothing of them.
    if (from?.park.kind === "loop" || from?.park.conversing)
      recordStep(run, { ...step, from: undefined }, run.pack(outputs), "error");
    else {
      recordStep(leave(write, step), step, run.pack(outputs), "error");
      run.enqueue(frame, retried, true);
    }
    if (isTakenUp || holdFailed(run, frame, { node: node.id, message })) return;
    beginEnding(run, { status: "failed", error: { code, message, node: node.id } });
  };
}

/** What a node is told beside its config. */
export const contextOf = ({ catalog }: Reading, run: Run, now: number, step?: Step) => ({
  now,
  calendars: catalog.calendars,
  declarations: catalog,
  isRetried: step && isRetried(step.branch),
  isUnderWay: step?.again?.kind === "runs",
  mcpTools: run.version.file.mcpTools,
});
