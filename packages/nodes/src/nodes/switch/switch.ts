import { isJsonObject, type Json, jsonSchema, nameSchema, ownField } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, dataPin, ERROR, noPins } from "../../parts/pins.ts";
import { brief } from "../../parts/summary.ts";
import { pinNameMistakes, pinNames } from "../../parts/written.ts";

const FIXED_PINS = ["out", "error"];

function sameJson(left: Json, right: Json | undefined): boolean {
  if (left === right) return true;
  if (Array.isArray(left)) {
    return (
      Array.isArray(right) && left.length === right.length && left.every((item, index) => sameJson(item, right[index]))
    );
  }
  if (!isJsonObject(left) || !isJsonObject(right)) return false;
  const fields = Object.entries(left);
  return (
    fields.length === Object.keys(right).length &&
    fields.every(([name, value]) => sameJson(value, ownField(right, name)))
  );
}

export const switchNode = defineNode({
  type: "switch",
  title: "Switch",
  family: "logic",
  icon: "split",
  help: "Takes the pin of the first case that equals a value, or Otherwise if none does.",
  initial: { id: "choose", config: { cases: [{ name: "first" }] } },
  schema: z.strictObject({
    value: jsonSchema,
    cases: z.array(z.strictObject({ name: nameSchema, equals: jsonSchema })),
  }),
  fields: {
    value: { label: "Value", control: { kind: "value" }, help: "What each case is compared with." },
    cases: {
      label: "Cases",
      control: {
        kind: "list",
        addLabel: "Add a case",
        blank: {},
        fields: {
          name: { label: "Case name", control: { kind: "text" }, help: "The name of its pin.", literal: true },
          equals: {
            label: "Equals",
            control: { kind: "value" },
            help: 'Types count: 1 is not "1". Lists and objects are compared by what they hold.',
          },
        },
      },
    },
  },
  does: "branch",
  pins: ({ cases }) => [
    ...pinNames(cases, FIXED_PINS).map((name) => ({ name, label: name })),
    { name: "out", label: "Otherwise" },
    ERROR,
  ],
  inputs: () => [dataPin("value", ANY, "Value")],
  outputs: noPins,
  summary: ({ value }) => ["Switch on ", brief(value)],
  mistakes: (written) => pinNameMistakes(written, "cases", FIXED_PINS),
  run: ({ value, cases }) => ({ do: "next", pin: cases.find(({ equals }) => sameJson(equals, value))?.name ?? "out" }),
});
