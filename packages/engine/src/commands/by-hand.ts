/* Mending one run by hand: skipping the node at which it failed, and changing its variables. */

import { type Actor, Fault, type JsonObject } from "@signalbox/model";
import { onwardPins } from "@signalbox/nodes";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { parsed } from "../state/damage.ts";
import { noteEdit } from "../state/edits.ts";
import type { Effect, Skip } from "../state/formats.ts";
import { edit, type Reading, type Run, requireRun, type Writing } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { mergePacked } from "../state/values.ts";
import { givenUpFault, keepFailedCall, retry } from "../steps/life.ts";
import { release } from "../steps/moving.ts";
import { skipFailedStep } from "../steps/skip.ts";
import { checkLimits } from "../steps/step.ts";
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

/** Notes the skip with the Undo branch that the run's error is about, for when that is taken up again. */
function skipInUndo(read: Reading, run: Run): (write: Writing, skip: Skip) => void {
  const id = run.state.undoing?.failure?.step?.row;
  const row = id && read.table("pages").get(id, run.id);
  if (!row)
    throw new Fault("nothing-to-skip", "It is a child of this run that could not undo its work. Skip the step there.");
  return (write, skip) =>
    write.table("pages").update({ id: row.id, body: JSON.stringify({ ...parsed<Effect>(row), skip }) });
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
    const skip = run.state.undoing ? skipInUndo(read, run) : skipFailedStep(read, run);
    const node = run.version.node(name);
    if (node.definition.waitsFor === "people") throw onlyPeopleDecide(name);
    const pin = pinToLeaveOn(node, chosen);
    checkLimits(outputs);
    return (write) => {
      revive(write);
      skip(write, { outputs: edit(write, run).pack(outputs), pin, by });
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
      noteEdit(edited, Object.keys(values), before);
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
