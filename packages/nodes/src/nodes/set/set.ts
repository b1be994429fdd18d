import { isJsonObject, type JsonObject, jsonObjectSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, noPins, stepPins } from "../../parts/pins.ts";
import { listed } from "../../parts/summary.ts";

const namesIn = ({ values }: JsonObject) => (isJsonObject(values) ? Object.keys(values) : []);

export const set = defineNode({
  type: "set",
  title: "Set Variables",
  family: "logic",
  icon: "variable",
  help: "Writes values to the run's vars, where every later step can read them.",
  initial: { id: "set", config: { values: {} } },
  schema: z.strictObject({ values: jsonObjectSchema }),
  fields: {
    values: {
      label: "Variables",
      control: { kind: "map", addLabel: "Add a variable" },
      help: "All are worked out first, and then written together.",
    },
  },
  variablesField: "values",
  pins: stepPins,
  inputs: (written) => namesIn(written).map((name) => ({ path: ["values", name], label: name, type: ANY })),
  outputs: noPins,
  summary(written) {
    const names = namesIn(written);
    return ["Set ", ...(names.length > 0 ? listed(names, "and") : ["variables"])];
  },
  run: ({ values }) => ({ do: "next", vars: values }),
});
