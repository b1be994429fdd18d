/* Asks a node what it wants done, and has it done. */

import { type EmitResult, Fault, type JsonObject } from "@signalbox/model";
import {
  type Arrival,
  checkedConfig,
  type Decision,
  type NodeDefinition,
  type OutsideCall,
  type Resumption,
  type ToolCall,
} from "@signalbox/nodes";
import { Damage } from "../state/damage.ts";
import { isTurn } from "../state/doubt.ts";
import { readGathered } from "../state/gathered.ts";
import type { Change, Frame, Reading, Run } from "../state/run.ts";
import { type Parked, restIfStill } from "../waits/parks.ts";
import { pauseAtNode } from "./budget.ts";
import { beginCall } from "./calls.ts";
import { callAtRetry } from "./failed-calls.ts";
import { arriveAtJoin } from "./joins.ts";
import { finish } from "./life.ts";
import { beginLoop } from "./loops.ts";
import { nodeOfCall } from "./mended-config.ts";
import { openWait } from "./open-wait.ts";
import { emitFromNode, startChild } from "./other-runs.ts";
import { childAtRetry, goesOnWithChild, resumeRuns, takeUpAgain } from "./resume-runs.ts";
import { evaluateIn } from "./scope.ts";
import { checkLimits, contextOf, fail, goOn, keptInput, leave, recordStep, type Step } from "./step.ts";
import { applyToRow } from "./table.ts";
import { passOrPark } from "./throttle.ts";
import { beginToolCalls, endToolCall, failToolCalls } from "./tool-calls.ts";
import { takeTurn } from "./turns.ts";

export function stepFor(run: Run, frame: Frame, branch: Step["branch"], now: number): Step {
  if (branch.at === "node")
    return {
      run,
      frame,
      branch,
      node: run.version.node(branch.node),
      since: now,
      again: branch.again,
      effect: branch.again?.effect,
    };
  const park = frame.parks[branch.park];
  if (!park) throw new Damage(`The park ${branch.park} is missing.`);
  const from = { run, frame, number: branch.park, park };
  const { since, effect, conversing } = park;
  return { run, frame, branch, node: run.version.node(park.node), since, from, effect, conversing };
}

/** Takes a step to its end or its park or, if it emits or starts a run, that far. */
export function execute(read: Reading, step: Step): Change {
  try {
    if (step.branch.at === "node" && step.branch.again && !step.input) mend(read, step, step.branch.again);
    const turn = step.from?.park.kind === "wait" ? step.from.park.turn : undefined;
    if (turn) return passOrPark(read, step, turn.pace, turn);
    if (step.again?.kind === "runs" && !step.resumption) return resumeRuns(read, step, step.again, decide(read, step));
    if (goesOnWithChild(read, step)) return takeUpAgain(step);
    step.decision ??= decide(read, step);
    const { decision } = step;
    if (!isTurn(step.run, step.frame, step.node.id)) return perform(read, step, decision);
    return takeTurn(read, step, decision, () => perform(read, step, decision));
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    return failToolCalls(read, step, thrown) ?? fail(step, thrown);
  }
}

/** A step that is retried takes what a move or an edit has changed since it failed. */
function mend(read: Reading, step: Step, failed: NonNullable<Step["again"]>): void {
  const { run, frame, node } = step;
  const { again, replacement } =
    failed.kind === "call"
      ? callAtRetry(read, run, frame, failed)
      : childAtRetry(read, run, frame, node.id, failed, run.state.restartsChildren);
  checkLimits(replacement?.input);
  // What a replaced call or child has done stays an effect of its own.
  Object.assign(step, { again, replacement, input: replacement?.input, effect: again?.effect });
}

function decide(read: Reading, step: Step): Decision {
  const { node, branch, from, again } = step;
  const { definition } = node;
  const context = contextOf(read, step.run, read.now, step);
  if (branch.skip) return skipped(definition, read.values.unpack(branch.skip.outputs), branch.skip.pin);
  if (!definition.run)
    return { do: "next", outputs: branch.at === "node" && branch.outputs ? read.values.unpack(branch.outputs) : {} };
  if (from?.park.kind === "join") return { do: "next" };
  if (from?.park.kind === "call") {
    const { outputs, error, logs } = from.park;
    step.partial = outputs && read.values.unpack(outputs);
    step.logs = logs;
    const { resume, resumesWith } = definition;
    const resumes = resume && (resumesWith === undefined || (!error && step.partial?.[resumesWith] !== undefined));
    if (!resumes && error) throw new Fault(error.code, error.message);
    if (!resumes) return { do: "next", outputs: step.partial };
  }
  const stored = keptInput(step);
  step.input ??= stored ? read.values.unpack(stored) : evaluate(read, step);
  const { withheld } = from?.park.kind === "call" && stored ? nodeOfCall(read, step.run, from.park) : node;
  step.config ??= withheld ? step.input : checkedConfig(definition, step.input);
  if (again?.kind === "call" && again.call) {
    const memo = again.memo && read.values.unpack(again.memo);
    return { ...(read.values.unpack(again.call) as unknown as OutsideCall), do: "call", memo: memo ?? {} };
  }
  if (from) step.resumption ??= resumptionFrom(read, from);
  const toolCall = step.frame.loop?.toolCall && (read.values.unpack(step.frame.loop.toolCall) as ToolCall);
  if (toolCall && definition.callTool) return definition.callTool(step.config, toolCall, step.resumption, context);
  if (!step.resumption) return definition.run(step.config, context);
  return definition.resume?.(step.config, step.resumption, context) ?? { do: "next" };
}

/** What a node would have decided, had it given these. */
function skipped({ completesRun, variablesField }: NodeDefinition, outputs: JsonObject, pin: string): Decision {
  if (completesRun) return { do: "finish", output: outputs.output ?? null };
  return variablesField ? { do: "next", pin, vars: outputs } : { do: "next", pin, outputs };
}

function evaluate(read: Reading, { run, node, frame }: Step): JsonObject {
  const input = evaluateIn(read, { run, frame }, node.config, node.paths);
  if (!node.config.constant) checkLimits(input);
  return node.withheld ? { ...input, ...node.withheld.written } : input;
}

function resumptionFrom(read: Reading, { run, number, park }: Parked): Resumption | undefined {
  const memo = park.memo && read.values.unpack(park.memo);
  switch (park.kind) {
    case "wait": {
      const arrivals = readGathered(read, run, number, park.arrivals) as (Arrival | undefined)[];
      return { from: "park", timedOut: park.timedOut ?? false, arrivals, url: park.url, memo };
    }
    case "loop":
      if (park.firstCall !== undefined)
        return { from: "tools", results: readGathered(read, run, number, park.results), error: park.error, memo };
      if (park.error) throw new Fault(park.error.code, park.error.message);
      return {
        from: "loop",
        looped: readGathered(read, run, number, park.results).map((item) => item?.result ?? null),
      };
    case "emit":
      return { from: "emit", emitted: read.values.unpack(park.emitted ?? [{}]) as EmitResult };
    case "call": {
      const { outputs, error, gathered: list } = park;
      const gathered = () => (list ? (readGathered(read, run, list.park, list) as JsonObject[]) : []);
      return { from: "call", outputs: outputs && read.values.unpack(outputs), error, memo, gathered };
    }
    case "join":
      return undefined;
  }
}

function perform(read: Reading, step: Step, decision: Decision): Change {
  switch (decision.do) {
    case "next":
      if (decision.orFail && !step.node.targets.has(decision.pin ?? "out")) {
        step.partial = decision.outputs;
        throw decision.orFail;
      }
      return step.frame.loop?.toolCall ? endToolCall(read, step, decision) : goOn(step, decision);
    case "tools":
      return beginToolCalls(step, decision);
    case "pause":
      return pauseAtNode(step, decision);
    case "park":
      return decision.pace ? passOrPark(read, step, decision.pace) : openWait(read, step, decision);
    case "emit":
      return emitFromNode(read, step, decision);
    case "start":
      return startChild(read, step, decision);
    case "call":
      return beginCall(read, step, decision);
    case "loop":
      return beginLoop(step, decision);
    case "row":
      return applyToRow(read, step, decision);
    case "join":
      return arriveAtJoin(step);
    case "finish":
      return (write) => {
        const run = leave(write, step);
        const output = run.pack({ output: decision.output });
        recordStep(run, step, undefined, undefined);
        // In an Undo branch, it ends only that branch.
        if (run.state.undoing) restIfStill(run, step.frame);
        else finish(run, step.branch, output);
      };
  }
}
