import { Fault, type Param, paramsSchema, payloadFault } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { noPins, payloadPins, triggerPins } from "../../parts/pins.ts";
import { listed } from "../../parts/summary.ts";
import { paramsIn, rowsOf } from "../../parts/written.ts";

export const manual = defineNode({
  type: "manual",
  title: "Manual Start",
  family: "trigger",
  icon: "play",
  help: "Starts a run from the Run button, the API or another pipeline's Call Pipeline.",
  initial: { id: "start" },
  schema: z.strictObject({
    params: paramsSchema.optional(),
    returns: paramsSchema.optional(),
    strict: z.boolean().optional(),
  }),
  fields: {
    params: {
      label: "Parameters",
      control: { kind: "params" },
      help: "What the payload holds. Each becomes a typed pin, and a field of the Run form.",
      literal: true,
    },
    returns: {
      label: "Returns",
      control: { kind: "params" },
      help: "What the output holds. Every Finish must give it, and each becomes a typed pin of the pipeline's callers.",
      literal: true,
      advanced: true,
    },
    strict: {
      label: "Check the payload",
      control: { kind: "boolean" },
      help: "Refuses a start that lacks a required parameter, or has one of the wrong type. Further fields pass.",
      fallback: true,
      literal: true,
      advanced: true,
    },
  },
  trigger: {
    kind: "manual",
    paramsField: "params",
    invitation: "By hand or API",
    signature: ({ params, returns }) => ({ params: paramsIn(params), returns: paramsIn(returns) }),
    checkPayload({ params, strict }, payload, models) {
      // A config that starts runs has passed the schema.
      const fault = params && strict !== false && payloadFault(params as Param[], payload, models);
      if (fault) throw new Fault("payload-mismatch", `The payload does not fit the pipeline's parameters: ${fault}.`);
    },
  },
  pins: triggerPins,
  inputs: noPins,
  outputs: ({ params }, declarations) => payloadPins(paramsIn(params), declarations),
  summary({ params }) {
    const names = paramsIn(params).map((param) => param.name);
    return names.length > 0 ? ["Start with ", ...listed(names, "and")] : ["Start by hand or through the API"];
  },
  claim: () => "starts this pipeline by hand",
  // Payloads were not checked at first.
  upgrade: (written) => (rowsOf(written.params).length > 0 ? { strict: false, ...written } : written),
});
