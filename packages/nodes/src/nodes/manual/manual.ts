import { type JsonObject, type Param, paramSchema, paramsSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { noPins, payloadPins, triggerPins } from "../../parts/pins.ts";
import { listed } from "../../parts/summary.ts";
import { rowsOf } from "../../parts/written.ts";

/** The parameters of a Manual Start that are complete enough to use. */
export const manualParams = ({ params }: JsonObject): Param[] =>
  rowsOf(params).flatMap((row) => paramSchema.safeParse(row).data ?? []);

export const manual = defineNode({
  type: "manual",
  title: "Manual Start",
  family: "trigger",
  icon: "play",
  help: "Starts a run from the Run button, the API or another pipeline's Call Pipeline.",
  initial: { id: "start" },
  schema: z.strictObject({ params: paramsSchema.optional() }),
  fields: {
    params: {
      label: "Parameters",
      control: { kind: "params" },
      help: "What the payload holds. Each becomes a typed pin, and a field of the Run form.",
      literal: true,
    },
  },
  pins: triggerPins,
  inputs: noPins,
  outputs: (written, declarations) => payloadPins(manualParams(written), declarations),
  summary(written) {
    const names = manualParams(written).map((param) => param.name);
    return names.length > 0 ? ["Start with ", ...listed(names, "and")] : ["Start by hand or through the API"];
  },
  claim: () => "starts this pipeline by hand",
});
