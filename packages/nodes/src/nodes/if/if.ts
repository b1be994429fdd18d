import { analyzeTemplate } from "@signalbox/expressions";
import { jsonSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, dataPin, ERROR, noPins } from "../../parts/pins.ts";
import { brief, isOneExpression } from "../../parts/summary.ts";

export const ifNode = defineNode({
  type: "if",
  title: "If",
  family: "logic",
  icon: "git-branch",
  help: "Takes True or False, by a condition.",
  initial: { id: "check" },
  schema: z.strictObject({ condition: jsonSchema }),
  fields: {
    condition: {
      label: "Condition",
      control: { kind: "value" },
      help: "As in JavaScript, false, null, 0 and empty text are false, and all else is true.",
      placeholder: "{{ start.payload.total > 100 }}",
    },
  },
  does: "branch",
  pins: () => [{ name: "true", label: "True" }, { name: "false", label: "False" }, ERROR],
  inputs: () => [dataPin("condition", ANY, "Condition")],
  outputs: noPins,
  summary: ({ condition }) => ["If ", brief(condition)],
  mistakes({ condition }) {
    if (typeof condition !== "string" || isOneExpression(condition) || analyzeTemplate(condition).errors.length > 0)
      return [];
    const message =
      "Condition is text, which is never compared. Put all of it inside one {{ }}, as in {{ total > 100 }}.";
    return [{ field: "condition", message }];
  },
  run: ({ condition }) => ({ do: "next", pin: condition ? "true" : "false" }),
});
