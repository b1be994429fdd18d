/* Mending one run by hand: skipping the node at which it failed, and changing its variables. */

import { type Actor, Fault, type JsonObject } from "@signalbox/model";
import { onwardPins } from "@signalbox/nodes";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { parsed } from "../state/damage.ts";
import { noteEffect } from "../state/effects.ts";
import type { Branch, CallPark, Effect, EffectRow, LoopPark, Packed, RunsToResume } from "../state/formats.ts";
import { type EditedRun, edit, lastEditOf, type Reading, type Run, requireFrame, requireRun } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { mergePacked } from "../state/values.ts";
import { givenUpFault, keepFailedCall, retry } from "../steps/life.ts";
import { endEarly } from "../steps/loops.ts";
import { release } from "../steps/moving.ts";
import { checkLimits } from "../steps/step.ts";
import { failedChildrenOf, letChildrenGo } from "../waits/closing.ts";
import { dropGathered, type Parked, parkAt } from "../waits/parks.ts";
import { onlyPeopleDecide, unchangeable } from "./move.ts";

export interface SkipOptions {
  outputs?: JsonObject;
  /** The pin on which it leaves. Only a node that has no Out needs one. */
  pin?: string;
}

function pinToLeaveOn({ id, definition, written }: CompiledNode, chosen: string | undefined): string {
  const pins = onwardPins(definition, written).map(({ name }) => name);
  const pin = chosen ?? "out";
  if (pins.includes(pin) || (pins.length === 0 && chosen === undefined)) return pin;
  const choice = pins.length > 0 ? `Give one of these as \`pin\`: ${pins.join(", ")}.` : "Leave `pin` out.";
  throw new Fault("unknown-pin", `"${id}" cannot leave on a pin "${pin}". ${choice}`);
}

/** The For Each whose `result` failed the run, or the Agent whose tool call did. Its iterations are still there. */
function failedLoop(read: Reading, run: Run): Parked<LoopPark> | undefined {
  const [branch] = run.state.ready;
  const frame = branch && requireFrame(read, run, branch.frame);
  if (branch?.at !== "rest" && !frame?.loop?.toolCall) return undefined;
  return frame?.loop && parkAt(run, frame.outer, frame.loop.park, "loop");
}

/** The effect whose Undo branch the run's error is about. */
function failedUndo(read: Reading, run: Run): EffectRow {
  const id = run.state.undoing?.failure?.step?.row;
  const row = id && read.table("pages").get(id, run.id);
  if (!row)
    throw new Fault("nothing-to-skip", "It is a child of this run that could not undo its work. Skip the step there.");
  return { id: row.id, effect: parsed<Effect>(row) };
}

/** What may have taken effect is still undone, and its Undo branch reads the outputs that stand in for the real ones. */
function giveToEffect(run: EditedRun, again: CallPark | RunsToResume, outputs: Packed): void {
  const { effect } = again;
  if (!effect?.written || effect.toolCall) return;
  if (again.kind === "runs") noteEffect(run, effect, { child: again.started[0], outputs });
  else if (again.repeat) noteEffect(run, effect, { key: again.repeat.key, uncertain: true, outputs });
}

/** A failed run goes on as if its failed node had given these outputs. */
export const skipNode =
  (runId: string, { outputs = {}, pin: chosen }: SkipOptions, by: Actor): Command<Run> =>
  (read) => {
    const run = requireRun(read, runId);
    if (run.row.status !== "failed")
      throw new Fault("not-failed", `Only a failed run has a node to skip. This one is ${run.row.status}.`);
    const revive = retry(read, run, by);
    const refusal = givenUpFault(run);
    if (refusal) throw refusal;
    const name = run.body.error?.node;
    if (!name) throw new Fault("nothing-to-skip", "This run did not fail at a node. Retry it instead.");
    const inUndo = run.state.undoing && failedUndo(read, run);
    const node = run.version.node(name);
    if (node.definition.waitsFor === "people") throw onlyPeopleDecide(name);
    const pin = pinToLeaveOn(node, chosen);
    checkLimits(outputs);
    const loop = inUndo ? undefined : failedLoop(read, run);
    return (write) => {
      const edited = edit(write, run);
      revive(write);
      if (loop) endEarly(edited, loop);
      const failed = (inUndo?.effect.failed ?? edited.state.ready)[0] as Branch;
      if (failed.at === "node" && failed.again?.kind === "call") dropGathered(edited, failed.again);
      const given = edited.pack(outputs);
      if (failed.at === "node" && failed.again && Object.keys(outputs).length > 0)
        giveToEffect(edited, failed.again, given);
      letChildrenGo(edited, name, failedChildrenOf(failed));
      Object.assign(failed, { again: undefined, skip: { outputs: given, pin, by } });
      if (inUndo) write.table("pages").update({ id: inUndo.id, body: JSON.stringify(inUndo.effect) });
      return run;
    };
  };

/** Sets some variables of a live or failed run, and gives them all. */
export const changeVariables =
  (runId: string, values: JsonObject, by: Actor): Command<JsonObject> =>
  (read) => {
    const run = requireRun(read, runId);
    const fault = unchangeable(run);
    if (fault) throw fault;
    checkLimits(values);
    const before = read.values.unpack(run.state.vars ?? [{}]);
    const keepCall = keepFailedCall(read, run);
    return (write) => {
      if (Object.keys(values).length === 0) return before;
      const edited = edit(write, run);
      const { state } = edited;
      const output = edited.pack(values);
      keepCall?.(edited);
      // A move that is looking at the run must look again.
      release(edited);
      state.vars = mergePacked(state.vars ?? [{}], output);
      const number = (lastEditOf(run) ?? 0) + 1;
      state.changedByHand = {
        ...state.changedByHand,
        ...Object.fromEntries(Object.keys(values).map((name) => [name, number])),
      };
      edited.record({ kind: "vars", by, output });
      return { ...before, ...values };
    };
  };

export const readVariables =
  (runId: string): Command<JsonObject> =>
  (read) => {
    const run = requireRun(read, runId);
    const fault = unchangeable(run);
    if (fault) throw fault;
    const vars = read.values.unpack(run.state.vars ?? [{}]);
    return () => vars;
  };
