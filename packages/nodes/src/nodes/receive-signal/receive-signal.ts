import { nameSchema, payloadType } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { SIGNAL_FIELD } from "../../parts/fields.ts";
import { dataPin, listOf, noPins, paramsOf, payloadPins, TEXT, triggerPins } from "../../parts/pins.ts";
import { named } from "../../parts/summary.ts";
import { signalUse, textOf } from "../../parts/written.ts";
import { aboutBatch, BATCH_FIELD, batchMistakes, batchRule, batchSchema } from "./batch.ts";

export const receiveSignal = defineNode({
  type: "receive-signal",
  title: "Receive Signal",
  family: "trigger",
  icon: "antenna",
  help: "Starts a run each time a signal is emitted, or one run for a session or a batch of them.",
  initial: { id: "received" },
  schema: z.strictObject({ signal: nameSchema, session: z.boolean().optional(), batch: batchSchema.optional() }),
  fields: {
    signal: SIGNAL_FIELD,
    session: {
      label: "Session",
      control: { kind: "boolean" },
      help: "Keeps one live run for each Signal ID. Later signals with that ID go to it and start nothing.",
      fallback: false,
      literal: true,
    },
    batch: BATCH_FIELD,
  },
  trigger: { kind: "signal", invitation: "On a signal" },
  pins: triggerPins,
  inputs: noPins,
  outputs({ signal, batch }, declarations) {
    const params = paramsOf(signal, declarations);
    const gathered = [
      dataPin("payloads", listOf(payloadType(params, declarations.models))),
      dataPin("signalIds", listOf(TEXT)),
    ];
    return [...payloadPins(params, declarations), ...(batch === undefined ? [] : gathered), dataPin("key", TEXT)];
  },
  signals(written) {
    const batch = batchRule(written);
    return signalUse(written, written.session === true ? "session" : "start").map((use) =>
      batch ? { ...use, batch } : use,
    );
  },
  summary: ({ signal, session, batch }) => [
    session === true ? "Start a session on " : batch === undefined ? "Start on " : "Gather ",
    named(signal, "a signal"),
    ...aboutBatch(batch),
  ],
  mistakes: batchMistakes,
  claim: ({ signal }) => textOf(signal) && `starts this pipeline on "${signal}"`,
});
