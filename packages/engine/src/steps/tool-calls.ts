/*
 * An Agent's tool calls. Each is an iteration of the Agent itself, in which the node goes from decision to decision as
 * it does anywhere. So a call can start a child, ask people or call outside, and is closed, retried and undone as
 * those are.
 */
import type { Fault, JsonObject } from "@signalbox/model";
import type { CallTools, Next } from "@signalbox/nodes";
import type { FailedToolCall, LoopPark, Packed, RunsToResume } from "../state/formats.ts";
import { gather, nothingGathered } from "../state/gathered.ts";
import type { Change, EditedRun, Reading, Writing } from "../state/run.ts";
import { addPark, editPark, type Parked, parkAt, partId, restIfStill } from "../waits/parks.ts";
import { endEarly } from "./loops.ts";
import {
  checkLimits,
  leave,
  leaveForGood,
  leaveToPark,
  packedMemo,
  parkFields,
  type Step,
  shortened,
  underWay,
} from "./step.ts";

/** Parks the Agent at a turn's calls, of which those that are `toMake` begin and the others have ended. */
function parkAtCalls(
  run: EditedRun,
  step: Step,
  { first, size, memo }: { first: number; size: number; memo: Packed | undefined },
  toMake: readonly FailedToolCall[],
): Parked<LoopPark> {
  const node = step.node.id;
  const loop = addPark<LoopPark>(run, step.frame, {
    kind: "loop",
    ...parkFields(run, step),
    ...{ size, concurrency: size, begun: size, ended: size - toMake.length, firstCall: first },
    results: nothingGathered(),
    memo,
  });
  for (const { index, toolCall, again: stored } of toMake) {
    const path = [...(step.frame.loop?.path ?? []), first + index];
    const frame = {
      ...{ id: partId(run, loop.number, index), outer: run.own(step.frame), outputs: {}, parks: {}, busy: 0 },
      loop: { frame: step.frame.id, park: loop.number, node, path, toolCall },
    };
    run.addFrame(frame);
    run.record({
      kind: "tool",
      node,
      iteration: path,
      input: toolCall,
      message: shortened(`${toolCall[0].name ?? ""}`),
    });
    // A move may have renamed the Agent since the call failed.
    const again = stored?.kind === "call" ? { ...stored, node } : stored;
    run.enqueue(frame, { at: "node", node, within: step.branch.within, again });
  }
  restIfStill(run, step.frame);
  return loop;
}

export function beginToolCalls(step: Step, { calls, first, memo }: CallTools): Change {
  checkLimits(memo);
  return (write) => {
    const run = leaveToPark(write, step);
    const toMake = calls.map((call, index) => ({ index, toolCall: run.pack(call) }));
    parkAtCalls(run, step, { first, size: calls.length, memo: packedMemo(run, step, memo) }, toMake);
  };
}

/** At a retry of an Undo branch, takes up the calls that had failed, and keeps the results of the others. */
export function resumeToolCalls(read: Reading, step: Step, { toolCalls, outcome = [{}], memo }: RunsToResume): Change {
  const { first, size, failed } = toolCalls as NonNullable<typeof toolCalls>;
  const results = read.values.unpack(outcome).results as (JsonObject | null)[];
  return (write) => {
    const run = leaveToPark(write, step);
    const { number, park } = parkAtCalls(run, step, { first, size, memo }, failed);
    for (const [index, result] of results.entries()) if (result) gather(run, number, park.results, index, result);
  };
}

/** The park at which the Agent waits for this step's tool call. */
const callsAround = ({ run, frame }: Step) =>
  parkAt(run, frame.outer, frame.loop?.park as number, "loop") as Parked<LoopPark>;

function leaveCall(read: Reading, step: Step, outputs: JsonObject, how = leaveForGood): (write: Writing) => EditedRun {
  const { frame, node, from } = step;
  const { id = null } = read.values.unpack(frame.loop?.toolCall ?? [{}]);
  return (write) => {
    const run = how(write, step);
    const output = run.pack({ id, ...outputs });
    const pin = outputs.error === undefined ? undefined : "error";
    run.record({ kind: "tool-result", node: node.id, iteration: frame.loop?.path, park: from?.number, output, pin });
    return run;
  };
}

const indexOfCall = ({ frame }: Step, { park }: Parked<LoopPark>) =>
  (frame.loop?.path.at(-1) as number) - (park.firstCall ?? 0);

export function endToolCall(read: Reading, step: Step, { outputs = {} }: Next): Change {
  checkLimits(outputs);
  const [calls, change] = [callsAround(step), leaveCall(read, step, outputs)];
  return (write) => {
    const run = change(write);
    const { park } = editPark(write, calls);
    gather(run, calls.number, park.results, indexOfCall(step, calls), outputs);
    restIfStill(run, step.frame);
  };
}

/**
 * A call that fails ends its Agent at once, and the other calls with it, if the Agent's Error pin is wired. In an Undo
 * branch the others go on, and the Agent fails after them. Otherwise it gives nothing: the call fails the run as any step
 * does. A retry then takes up only the calls that have failed.
 */
export function failToolCalls(read: Reading, step: Step, { code, message: whole, details }: Fault): Change | undefined {
  const toolCall = step.frame.loop?.toolCall;
  const isCaught = step.node.targets.has("error");
  if (!toolCall || !(isCaught || step.run.state.undoing)) return undefined;
  const message = shortened(whole);
  const outputs = { error: message, code, ...(details?.runId && { runId: details.runId }) };
  const [calls, change] = [callsAround(step), leaveCall(read, step, outputs, isCaught ? leaveForGood : leave)];
  const failed = { index: indexOfCall(step, calls), toolCall, again: underWay(step) } as FailedToolCall;
  return (write) => {
    const { park } = editPark(write, calls);
    park.error ??= { code, message, details };
    const run = change(write);
    if (isCaught) return endEarly(run, calls);
    park.failedCalls = [...(park.failedCalls ?? []), failed];
    restIfStill(run, step.frame);
  };
}
