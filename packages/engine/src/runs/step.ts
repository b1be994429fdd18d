import { Fault, type JsonObject, jsonLimitFault, LIMITS, setField } from "@signalbox/model";
import type { Decision, Next, Resumption } from "@signalbox/nodes";
import { mergePacked, type Packed } from "../batch/values.ts";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { lookAgainForSignals } from "../signals/handlers.ts";
import { type Closing, close } from "./closing.ts";
import { planEnd } from "./ending.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { type Parked, removePark, restIfStill } from "./parks.ts";
import type { Branch, Frame, Place } from "./state.ts";

/**
 * One execution of a node by the moving branch. It remembers how far it has come, so that a try after rows were
 * loaded neither evaluates nor emits a second time.
 */
export interface Step {
  run: LoadedRun;
  branch: Branch;
  node: CompiledNode;
  /** The branch's frame, and those around it. */
  frames: Frame[];
  since: number;
  /** The evaluated config, for the journal, and the same after its schema, for the node. */
  input?: JsonObject;
  config?: JsonObject;
  resumption?: Resumption;
  decision?: Decision;
  fault?: Fault;
  /** The park that it goes on from, and what that closes. */
  from?: Parked;
  closes?: Closing;
  /** What an outside call gave beside its error, and what it logged. */
  partial?: JsonObject;
  logs?: string[];
}

/** It takes no Error pin, which could only fork again. */
export const TOO_MANY_BRANCHES = "too-many-branches";

export function checkLimits(values: JsonObject | undefined): void {
  for (const name in values) {
    const fault = jsonLimitFault(values[name] ?? null);
    if (fault) throw new Fault("value-too-large", `The value "${name}" ${fault}.`);
  }
}

export const packedInput = ({ run, from, input = {} }: Step): Packed => from?.park.input ?? run.values.pack(input);

/** What every park that a step makes has in common. */
export const parkFields = (step: Step) => ({
  node: step.node.id,
  under: step.branch.under,
  since: step.since,
  input: packedInput(step),
});

/** Takes the branch out of line and out of its park. From here on the step only writes. */
export function leave({ run, from, closes }: Step): void {
  run.dequeue();
  if (from) removePark(from);
  if (closes) close(run, closes);
}

export function recordStep(step: Step, output: Packed | undefined, pin: string | undefined): void {
  step.run.record({
    kind: "step",
    node: step.node.id,
    iteration: step.frames[0]?.loop?.path,
    park: step.from?.number,
    startedAt: step.since === step.run.batch.now ? undefined : step.since,
    input: step.input || step.from ? packedInput(step) : undefined,
    output,
    pin,
    logs: step.logs,
  });
}

/** Starts a branch for each target. With `first`, the first of them is the moving branch going on. */
export function branchOut(
  run: LoadedRun,
  { frame, under }: Place,
  targets: readonly string[] = [],
  first = true,
): void {
  const frames = run.framesAround(frame);
  let goesOn = first;
  for (const node of targets) {
    // A wire back to the For Each around it ends the iteration, as people who know other tools expect.
    if (frame !== undefined && frames.some(({ loop }) => loop?.node === node)) continue;
    run.enqueue({ at: "node", node, frame, under }, goesOn);
    goesOn = false;
  }
  restIfStill(run, frame);
}

/** Refuses one more branch to a frame that has the most. */
export function forkFault({ frames }: Step): Fault | undefined {
  const { busy, parks } = frames[0] as Frame;
  if (busy + Object.keys(parks).length <= LIMITS.branches) return undefined;
  return new Fault(TOO_MANY_BRANCHES, `The run has more than ${LIMITS.branches} parallel branches. Use a For Each.`);
}

export function goOn(step: Step, { pin: chosen = "out", orOut, outputs, vars, respond }: Next): void {
  const { run, node } = step;
  const frame = step.frames[0] as Frame;
  const pin = orOut && !node.targets.has(chosen) ? "out" : chosen;
  const targets = node.targets.get(pin);
  checkLimits(outputs);
  checkLimits(vars);
  const crowded = targets && targets.length > 1 && forkFault(step);
  if (crowded) throw crowded;
  leave(step);
  const output = outputs && run.values.pack(outputs);
  if (node.read) setField(frame.outputs, node.id, output ?? [{}]);
  if (vars) run.state.vars = mergePacked(run.state.vars ?? [{}], run.values.pack(vars));
  if (respond && !run.body.response) {
    run.body.response = run.values.pack({ ...respond });
    run.settled = true;
  }
  recordStep(step, output, pin);
  branchOut(run, step.branch, targets);
}

const LONGEST_MESSAGE = 4000;

/** Takes the node's Error pin or, if it is not wired, fails the run with this node first in line for a retry. */
export function fail(step: Step, fault: Fault): void {
  const { run, node, branch } = step;
  const targets = node.targets.get("error");
  const { code, message: wholeMessage, details } = (targets && targets.length > 1 && forkFault(step)) || fault;
  const message = wholeMessage.length > LONGEST_MESSAGE ? `${wholeMessage.slice(0, LONGEST_MESSAGE)}…` : wholeMessage;
  const outputs = { ...step.partial, error: { code, message, ...details } };
  if (targets && code !== TOO_MANY_BRANCHES) {
    goOn(step, { do: "next", pin: "error", outputs });
    if (node.definition.completesRun) lookAgainForSignals(run);
    return;
  }
  const end = planEnd(run, "failed");
  leave(step);
  recordStep(step, run.values.pack(outputs), "error");
  run.enqueue({ at: "node", node: node.id, frame: branch.frame, under: branch.under }, true);
  const restarted = step.from?.park.kind === "wait" && step.from.park.restarted;
  if (restarted) run.body.superseded = [...(run.body.superseded ?? []), ...restarted];
  end({ error: { code, message, node: node.id } });
}
