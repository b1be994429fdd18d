/*
 * An Agent's tool calls. Each is an iteration of the Agent itself, in which the node goes from decision to decision as
 * it does anywhere. So a call can start a child, ask people or call outside, and is closed, retried and undone as
 * those are.
 */
import type { Fault, JsonObject } from "@signalbox/model";
import type { CallTools, Next } from "@signalbox/nodes";
import type { LoopPark } from "../state/formats.ts";
import { gather, nothingGathered } from "../state/gathered.ts";
import type { Change, EditedRun, Reading, Writing } from "../state/run.ts";
import { addPark, editPark, type Parked, parkAt, partId, restIfStill } from "../waits/parks.ts";
import { endEarly } from "./loops.ts";
import { checkLimits, leaveForGood, leaveToPark, packedMemo, parkFields, type Step, shortened } from "./step.ts";

export function beginToolCalls(step: Step, { calls, first, memo }: CallTools): Change {
  checkLimits(memo);
  return (write) => {
    const run = leaveToPark(write, step);
    const node = step.node.id;
    const loop = addPark<LoopPark>(run, step.frame, {
      kind: "loop",
      ...parkFields(run, step),
      ...{ size: calls.length, concurrency: calls.length, begun: calls.length, ended: 0, firstCall: first },
      results: nothingGathered(),
      memo: packedMemo(run, step, memo),
    });
    for (const [index, call] of calls.entries()) {
      const [path, toolCall] = [[...(step.frame.loop?.path ?? []), first + index], run.pack(call)];
      const frame = {
        ...{ id: partId(run, loop.number, index), outer: run.own(step.frame), outputs: {}, parks: {}, busy: 0 },
        loop: { frame: step.frame.id, park: loop.number, node, path, toolCall },
      };
      run.addFrame(frame);
      run.record({ kind: "tool", node, iteration: path, input: toolCall, message: shortened(call.name) });
      run.enqueue(frame, { at: "node", node, within: step.branch.within });
    }
    restIfStill(run, step.frame);
  };
}

/** The park at which the Agent waits for this step's tool call. */
const callsAround = ({ run, frame }: Step) =>
  parkAt(run, frame.outer, frame.loop?.park as number, "loop") as Parked<LoopPark>;

function leaveCall(read: Reading, step: Step, outputs: JsonObject): (write: Writing) => EditedRun {
  const { frame, node, from } = step;
  const { id = null } = read.values.unpack(frame.loop?.toolCall ?? [{}]);
  return (write) => {
    const run = leaveForGood(write, step);
    const output = run.pack({ id, ...outputs });
    const pin = outputs.error === undefined ? undefined : "error";
    run.record({ kind: "tool-result", node: node.id, iteration: frame.loop?.path, park: from?.number, output, pin });
    return run;
  };
}

export function endToolCall(read: Reading, step: Step, { outputs = {} }: Next): Change {
  checkLimits(outputs);
  const [calls, change] = [callsAround(step), leaveCall(read, step, outputs)];
  return (write) => {
    const run = change(write);
    const { park } = editPark(write, calls);
    gather(run, calls.number, park.results, (step.frame.loop?.path.at(-1) as number) - (park.firstCall ?? 0), outputs);
    restIfStill(run, step.frame);
  };
}

/**
 * A call that fails ends its Agent at once, and the other calls with it, if the run is to go on from there. Otherwise it
 * gives nothing: the call fails the run as any step does, and a retry takes up that call alone.
 */
export function failToolCalls(read: Reading, step: Step, { code, message: whole, details }: Fault): Change | undefined {
  if (!step.frame.loop?.toolCall || !step.node.targets.has("error")) return undefined;
  const message = shortened(whole);
  const outputs = { error: message, code, ...(details?.runId && { runId: details.runId }) };
  const [calls, change] = [callsAround(step), leaveCall(read, step, outputs)];
  return (write) => {
    editPark(write, calls).park.error = { code, message, details };
    endEarly(change(write), calls);
  };
}
