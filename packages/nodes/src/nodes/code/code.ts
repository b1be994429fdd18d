import { jsonSchema, LIMITS, toMilliseconds } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, dataPin, outputPins, UNDO_OUTPUTS, undoablePins } from "../../parts/pins.ts";
import { timeLimitSchema } from "../../parts/schemas.ts";
import { textOf } from "../../parts/written.ts";
import { syntaxMistakes } from "./syntax.ts";

const LONGEST = { value: LIMITS.codeMilliseconds / 1000, unit: "seconds" } as const;

const schema = z.strictObject({
  code: z.string().min(1),
  input: jsonSchema.optional(),
  timeout: timeLimitSchema
    .refine((timeout) => toMilliseconds(timeout) <= LIMITS.codeMilliseconds, `must be at most ${LONGEST.value} seconds`)
    .default(LONGEST),
});
export type CodeConfig = z.infer<typeof schema>;

export const code = defineNode({
  type: "code",
  title: "Code",
  family: "action",
  icon: "code",
  help: "Runs JavaScript in a sandbox with no network, files or process.",
  initial: { id: "script", config: { code: "return input;" } },
  schema,
  callsOutside: { outputs: { result: {} }, errorCode: "code-failed" },
  fields: {
    input: { label: "Input", control: { kind: "value" }, help: "What the code reads as input." },
    code: {
      label: "Code",
      control: { kind: "code" },
      help: "The body of a function. What it returns is result, and console.log shows on the run's page.",
      literal: true,
    },
    timeout: {
      label: "Timeout",
      control: { kind: "duration" },
      help: "It can only be shortened.",
      fallback: LONGEST,
      advanced: true,
    },
  },
  pins: undoablePins,
  inputs: () => [dataPin("input", ANY, "Input")],
  outputs: () => [...outputPins({ result: ANY }), ...UNDO_OUTPUTS],
  summary(written) {
    const lines = textOf(written.code)?.trim().split("\n").length ?? 0;
    return [`Run ${lines} ${lines === 1 ? "line" : "lines"} of JavaScript`];
  },
  mistakes: syntaxMistakes,
  run: () => ({ do: "call", lane: "code" }),
});
