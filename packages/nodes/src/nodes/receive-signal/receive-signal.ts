import { nameSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { SIGNAL_FIELD } from "../../parts/fields.ts";
import { dataPin, noPins, paramsOf, payloadPins, TEXT, triggerPins } from "../../parts/pins.ts";
import { named } from "../../parts/summary.ts";
import { signalUse, textOf } from "../../parts/written.ts";

export const receiveSignal = defineNode({
  type: "receive-signal",
  title: "Receive Signal",
  family: "trigger",
  icon: "antenna",
  help: "Starts a run each time a signal is emitted or, as a session, one run for each Signal ID.",
  initial: { id: "received" },
  schema: z.strictObject({ signal: nameSchema, session: z.boolean().optional() }),
  fields: {
    signal: SIGNAL_FIELD,
    session: {
      label: "Session",
      control: { kind: "boolean" },
      help: "Keeps one live run for each Signal ID. Later signals with that ID go to it and start nothing.",
      fallback: false,
      literal: true,
    },
  },
  trigger: { kind: "signal", invitation: "On a signal" },
  pins: triggerPins,
  inputs: noPins,
  outputs: ({ signal }, declarations) => [
    ...payloadPins(paramsOf(signal, declarations), declarations),
    dataPin("key", TEXT),
  ],
  signals: (written) => signalUse(written, written.session === true ? "session" : "start"),
  summary: ({ signal, session }) => [session === true ? "Start a session on " : "Start on ", named(signal, "a signal")],
  claim: ({ signal }) => textOf(signal) && `starts this pipeline on "${signal}"`,
});
