import { Fault, type Json } from "@signalbox/model";
import type { Next, UseRow } from "@signalbox/nodes";
import { noteAct } from "../state/doubt.ts";
import { type Change, edit, type Reading, type Writing } from "../state/run.ts";
import { openRow } from "../state/shared.ts";
import { goOn, type Step } from "./step.ts";

const wrongValue = ({ table, key }: UseRow, fault: string) =>
  new Fault("wrong-value", `The row "${key}" of "${table}" ${fault}.`);

function sum(use: UseRow, before: Json = 0): number {
  const { value = 1 } = use;
  if (typeof value !== "number") throw new Fault("wrong-value", "The value to add is not a number.");
  if (typeof before !== "number") throw wrongValue(use, "holds no number, so nothing can be added to it");
  if (Math.abs(before + value) > Number.MAX_SAFE_INTEGER) throw wrongValue(use, "would be too large to be exact");
  return before + value;
}

function appended(use: UseRow, before: Json = []): Json[] {
  if (!Array.isArray(before)) throw wrongValue(use, "holds no list, so nothing can be appended to it");
  return [...before, use.value ?? null];
}

/** The node's output `value`, and the change to the row if there is one. */
function operate(use: UseRow, row: ReturnType<typeof openRow>): [Json, ((write: Writing) => void)?] {
  const before = use.op === "set" ? undefined : row.value();
  const storing = (value: Json, keepFor?: number | null): [Json, (write: Writing) => void] => [
    value,
    row.set(value, keepFor).change,
  ];
  switch (use.op) {
    case "get":
      return [before ?? null];
    case "take":
      return before === undefined ? [null] : [before, row.remove()];
    case "set":
      return storing(use.value ?? null, use.keepFor ?? null);
    case "create":
      return before === undefined ? storing(use.value === undefined ? true : use.value, use.keepFor) : [before];
    case "add":
      return storing(sum(use, before), use.keepFor);
    case "append":
      return storing(appended(use, before), use.keepFor);
  }
}

/** The row and the run change in one transition, so a step that fails or is not committed has changed nothing. */
export function applyToRow(read: Reading, step: Step, use: UseRow): Change {
  const row = openRow(read, use.table, use.key, step.run.row.testRunId);
  const [value, change] = operate(use, row);
  const resumption = { from: "row" as const, found: row.current !== undefined, value };
  const next = goOn(step, step.node.definition.resume?.(step.config ?? {}, resumption, { now: read.now }) as Next);
  return (write) => {
    change?.(write);
    if (change) noteAct(edit(write, step.run), step.frame, step.node.id);
    return next(write);
  };
}
