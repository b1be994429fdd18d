import { jsonSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, dataPin, ERROR, noPins } from "../../parts/pins.ts";
import { quoted } from "../../parts/summary.ts";

export const finish = defineNode({
  type: "finish",
  title: "Finish",
  family: "logic",
  icon: "flag",
  help: "Completes the run with an output, and closes all else that it waits on.",
  initial: { id: "done" },
  schema: z.strictObject({ output: jsonSchema.optional() }),
  fields: { output: { label: "Output", control: { kind: "value" }, help: "The run's result.", fallback: null } },
  completesRun: true,
  pins: () => [ERROR],
  inputs: () => [dataPin("output", ANY, "Output")],
  outputs: noPins,
  handsOver: (_written, _declarations, own) => ({
    field: "output",
    params: own?.returns ?? [],
    to: "this pipeline's Returns",
    complete: true,
  }),
  summary: ({ output }) => (output === undefined ? ["Complete the run"] : ["Complete with ", ...quoted(output)]),
  run: ({ output = null }) => ({ do: "finish", output }),
});
