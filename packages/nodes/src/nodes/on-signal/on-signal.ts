import { nameSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { SIGNAL_FIELD } from "../../parts/fields.ts";
import { dataPin, noPins, paramsOf, payloadPins, TEXT, triggerPins } from "../../parts/pins.ts";
import { named } from "../../parts/summary.ts";
import { signalUse, textOf } from "../../parts/written.ts";

export const onSignal = defineNode({
  type: "on-signal",
  title: "On Signal",
  family: "trigger",
  icon: "bell-ring",
  help: "Runs its branch once for each signal sent to a live run, one at a time and in order. It starts no run.",
  initial: { id: "handler" },
  schema: z.strictObject({ signal: nameSchema }),
  fields: { signal: SIGNAL_FIELD },
  trigger: { kind: "handler" },
  pins: triggerPins,
  inputs: noPins,
  outputs: ({ signal }, declarations) => [
    ...payloadPins(paramsOf(signal, declarations), declarations),
    dataPin("id", TEXT),
  ],
  signals: (written) => signalUse(written, "handle"),
  summary: ({ signal }) => ["Handle each ", named(signal, "signal"), " sent to this run"],
  claim: ({ signal }) => textOf(signal) && `handles "${signal}"`,
});
