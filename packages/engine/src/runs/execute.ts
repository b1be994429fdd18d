import { type EmitResult, Fault, type JsonObject } from "@signalbox/model";
import { type Arrival, checkedConfig, type Decision, type Resumption } from "@signalbox/nodes";
import { beginCall } from "../calls/call.ts";
import { emitFromNode } from "../signals/emit-node.ts";
import { openWait } from "../signals/open-wait.ts";
import { startChild } from "./children.ts";
import { finish } from "./finishing.ts";
import { arriveAtJoin } from "./joins.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { beginLoop } from "./loops.ts";
import type { Parked } from "./parks.ts";
import { scopeOf } from "./scope.ts";
import { planSideBranchClosing } from "./side-branches.ts";
import type { Branch, Frame, Park } from "./state.ts";
import { checkLimits, fail, goOn, type Step } from "./step.ts";
import { readTray } from "./tray.ts";

export function stepFor(run: LoadedRun, branch: Branch & { at: "node" | "park" }): Step {
  const frames = run.framesAround(branch.frame);
  if (branch.at === "node") return { run, branch, frames, node: run.version.node(branch.node), since: run.batch.now };
  const park = (frames[0] as Frame).parks[branch.park] as Park;
  const from = { run, frame: branch.frame, number: branch.park, park };
  return { run, branch, frames, node: run.version.node(park.node), since: park.since, from };
}

/** Takes a step to its end or its park. */
export function execute(step: Step): void {
  const { from, node } = step;
  // Planned anew on each try, since the side branch may have moved meanwhile.
  if (from && node.targets.has("waiting")) step.closes = planSideBranchClosing(from);
  while (!step.fault) {
    try {
      step.decision ??= decide(step);
      const resumption = perform(step, step.decision);
      if (!resumption) return;
      step.resumption = resumption;
      step.decision = undefined;
      step.run.batch.loader.checkpoint();
    } catch (thrown) {
      if (!(thrown instanceof Fault)) throw thrown;
      step.fault = thrown;
    }
  }
  fail(step, step.fault);
}

function decide(step: Step): Decision {
  const { run, node, branch, from } = step;
  const { definition } = node;
  const context = { now: run.batch.now };
  if (!definition.run) {
    const outputs = branch.at === "node" && branch.outputs ? run.values.unpack(branch.outputs) : {};
    return { do: "next", outputs };
  }
  if (from?.park.kind === "join") return { do: "next" };
  if (from?.park.kind === "call") {
    const { outputs, error, logs } = from.park;
    step.partial = outputs && run.values.unpack(outputs);
    step.logs = logs;
    if (error) throw new Fault(error.code, error.message);
    return { do: "next", outputs: step.partial };
  }
  step.input ??= from ? run.values.unpack(from.park.input) : evaluate(step);
  step.config ??= node.withheld ? step.input : checkedConfig(definition, step.input);
  if (from) step.resumption ??= resumptionFrom(from);
  if (!step.resumption) return definition.run(step.config, context);
  return definition.resume?.(step.config, step.resumption, context) ?? { do: "next" };
}

function evaluate({ run, node, frames }: Step): JsonObject {
  const input = node.config.evaluate(scopeOf(run, frames, node.config.roots));
  if (!node.config.constant) checkLimits(input);
  return node.withheld ? { ...input, ...node.withheld.written } : input;
}

function resumptionFrom({ run, number, park }: Parked): Resumption | undefined {
  switch (park.kind) {
    case "wait": {
      const arrivals = readTray(run, number, park.arrivals) as (Arrival | undefined)[];
      const memo = park.memo && run.values.unpack(park.memo);
      return { from: "park", timedOut: park.timedOut ?? false, arrivals, url: park.url, memo };
    }
    case "loop":
      if (park.error) throw new Fault(park.error.code, park.error.message);
      return { from: "loop", looped: readTray(run, number, park.results).map((item) => item?.result ?? null) };
    case "emit":
      return { from: "emit", emitted: run.values.unpack(park.emitted ?? [{}]) as EmitResult };
    default:
      return undefined;
  }
}

/** Carries out a decision. One that is over at once gives what the node resumes with. */
function perform(step: Step, decision: Decision): Resumption | undefined {
  if (decision.do === "emit") return emitFromNode(step, decision);
  if (decision.do === "start") return startChild(step, decision);
  if (decision.do === "next") goOn(step, decision);
  else if (decision.do === "park") openWait(step, decision);
  else if (decision.do === "finish") finish(step, decision);
  else if (decision.do === "call") beginCall(step, decision);
  else if (decision.do === "loop") beginLoop(step, decision);
  else arriveAtJoin(step);
  return undefined;
}
