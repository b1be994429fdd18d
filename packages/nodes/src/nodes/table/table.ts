import { hasExpression } from "@signalbox/expressions";
import {
  Fault,
  type Json,
  type JsonSchema,
  jsonSchema,
  LIMITS,
  ROW_OPERATIONS,
  type RowOperation,
  tableNameSchema,
  toMilliseconds,
} from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { selectOf } from "../../parts/fields.ts";
import { ANY, BOOLEAN, dataPin, KEY, listOf, outputPins, stepPins } from "../../parts/pins.ts";
import { textSchema, timeLimitSchema } from "../../parts/schemas.ts";
import { brief, named } from "../../parts/summary.ts";
import { resumed } from "../../parts/waits.ts";

const NUMBER: JsonSchema = { type: "number" };

const OPERATIONS: Record<RowOperation, { label: string; verb: string; takes?: JsonSchema; gives: JsonSchema }> = {
  get: { label: "Get the value", verb: "Get", gives: ANY },
  set: { label: "Set the value", verb: "Set", takes: ANY, gives: ANY },
  create: { label: "Create the row, if it is absent", verb: "Create", takes: ANY, gives: ANY },
  add: { label: "Add a number", verb: "Add to", takes: NUMBER, gives: NUMBER },
  append: { label: "Append to a list", verb: "Append to", takes: ANY, gives: listOf(ANY) },
  take: { label: "Take the value and delete the row", verb: "Take", gives: ANY },
};

const operationOf = (op: Json | undefined) => OPERATIONS[ROW_OPERATIONS.find((known) => known === op) ?? "get"];
const writes = ({ op }: { op?: Json }) => operationOf(op).takes !== undefined;

function rowKey(key: string | number): string {
  // It may have been rounded on its way here, and so be another row's key.
  if (typeof key === "number" && Math.abs(key) > Number.MAX_SAFE_INTEGER)
    throw new Fault("invalid-key", "The key is too large a number to be sure that it is exact. Give it as text.");
  return String(key);
}

export const table = defineNode({
  type: "table",
  title: "Table",
  family: "logic",
  icon: "table",
  help: "Reads or changes a row that all runs share, such as a counter. The change is made exactly once, with the step.",
  initial: { id: "row", config: { op: "get" } },
  schema: z.strictObject({
    table: textSchema.pipe(tableNameSchema),
    key: z.union([z.string().min(1).max(LIMITS.nameLength), z.number()], "must be text or a number"),
    op: z.enum(ROW_OPERATIONS),
    value: jsonSchema.optional(),
    keepFor: timeLimitSchema.optional(),
  }),
  fields: {
    table: {
      label: "Table",
      control: { kind: "text" },
      help: "Every pipeline that gives this name shares the rows. A table exists once it has a row.",
      placeholder: "counters",
    },
    key: { label: "Key", control: { kind: "text" }, help: "Which row.", placeholder: "Type text, or {{ to pick data" },
    op: {
      label: "Operation",
      control: selectOf(Object.fromEntries(ROW_OPERATIONS.map((op) => [op, OPERATIONS[op].label]))),
      required: true,
      literal: true,
    },
    value: {
      label: "Value",
      control: { kind: "value" },
      help: "What to store, add or append. Left out, Add adds 1 and Create stores true.",
      shownIf: (written) => writes(written) || written.value !== undefined,
    },
    keepFor: {
      label: "Keep for",
      control: { kind: "duration" },
      help: "The row is deleted this long after the change.",
      placeholder: "For ever",
      shownIf: (written) => writes(written) || written.keepFor !== undefined,
    },
  },
  does: "row",
  hasEffects: true,
  onlyReads: ({ op }) => op === "get",
  pins: stepPins,
  inputs({ op }) {
    const { takes } = operationOf(op);
    return [dataPin("key", KEY, "Key"), ...(takes ? [dataPin("value", takes, "Value")] : [])];
  },
  outputs: ({ op }) => outputPins({ value: operationOf(op).gives, found: BOOLEAN }),
  summary: ({ table, key, op }) => [`${operationOf(op).verb} `, brief(key), " in ", named(table, "…")],
  mistakes({ op, value }) {
    if (value === undefined)
      return op === "set" || op === "append" ? [{ field: "value", message: `Give the Value to ${op}.` }] : [];
    const mayBeNumber = typeof value === "number" || (typeof value === "string" && hasExpression(value));
    return op === "add" && !mayBeNumber ? [{ field: "value", message: "The Value to add must be a number." }] : [];
  },
  run: ({ key, keepFor, ...rest }) => ({
    do: "row",
    ...rest,
    key: rowKey(key),
    keepFor: keepFor && toMilliseconds(keepFor),
  }),
  resume(_, resumption) {
    const { found, value } = resumed(resumption, "row");
    return { do: "next", outputs: { found, value } };
  },
});
