import {
  describeDuration,
  emitFieldsSchema,
  Fault,
  type JsonObject,
  LIMITS,
  workingDurationSchema,
} from "@signalbox/model";
import { z } from "zod";
import type { Wait } from "../../decision.ts";
import { defineNode } from "../../definition.ts";
import { KEY_FIELD, METADATA_FIELD, SIGNAL_FIELD } from "../../parts/fields.ts";
import { ANY, dataPin, KEY, listOf, outputPins, paramPins, paramsOf, stepPins, TEXT } from "../../parts/pins.ts";
import { aboutKey, named } from "../../parts/summary.ts";
import { deadlineAfter, resumed } from "../../parts/waits.ts";
import { signalUse } from "../../parts/written.ts";
import { requireCompletion } from "./subscribers.ts";
import { brokenLinks } from "./target.ts";

const WAIT_TIMEOUT = { value: 300, unit: "seconds" } as const;

export const emitSignal = defineNode({
  type: "emit-signal",
  title: "Emit Signal",
  family: "signal",
  icon: "radio-tower",
  help: "Sends a signal: it wakes the runs that wait for it and starts the pipelines that receive it.",
  initial: { id: "emit" },
  schema: emitFieldsSchema.extend({
    waitForCompletion: z.boolean().optional(),
    waitTimeout: workingDurationSchema.optional(),
  }),
  fields: {
    signal: SIGNAL_FIELD,
    key: KEY_FIELD,
    payload: { label: "Payload", control: { kind: "payload" }, fallback: {} },
    cleanup: {
      label: "Clean up after delivery",
      control: { kind: "boolean" },
      help: "On, a saved signal is used once. Off, it satisfies every later wait that takes saved signals.",
      fallback: true,
    },
    waitForCompletion: {
      label: "Wait for completion",
      control: { kind: "boolean" },
      help: "Parks until every run that this starts has ended, and takes Error if one did not complete.",
      fallback: false,
    },
    waitTimeout: {
      label: "Wait at most",
      control: { kind: "duration", working: true },
      help: "After this the node takes Error. The started runs go on.",
      fallback: WAIT_TIMEOUT,
      shownIf: ({ waitForCompletion, waitTimeout }) => Boolean(waitForCompletion) || waitTimeout !== undefined,
    },
    keepFor: {
      label: "Keep for",
      control: { kind: "duration" },
      help: "How long the signal is saved for a wait that has not opened yet.",
      fallback: { value: 30, unit: "days" },
      advanced: true,
    },
    id: {
      label: "Duplicate guard",
      control: { kind: "text" },
      help: "An id for this emit. A second emit of the signal with the same id has no effect.",
      advanced: true,
    },
    pipeline: {
      label: "Only to pipeline",
      control: { kind: "pipeline" },
      help: "No other pipeline gets it.",
      placeholder: "Any pipeline",
      advanced: true,
    },
    node: {
      label: "Only to node",
      control: { kind: "text" },
      help: "The name of the waiting node. No run is started.",
      advanced: true,
    },
    runId: {
      label: "Only to run",
      control: { kind: "text" },
      help: "The id of a run. No run is started.",
      advanced: true,
    },
    metadata: METADATA_FIELD,
  },
  does: "emit",
  takenOnMove: ["waitTimeout"],
  hasEffects: true,
  pins: stepPins,
  inputs({ signal }, declarations) {
    const params = paramPins(paramsOf(signal, declarations), declarations);
    return [dataPin("key", KEY, KEY_FIELD.label), ...(params.length > 0 ? params : [dataPin("payload", ANY)])];
  },
  outputs: () => outputPins({ id: TEXT, outcome: TEXT, reached: listOf(TEXT), started: listOf(TEXT) }),
  handsOver: ({ signal }, declarations) => ({
    field: "payload",
    params: paramsOf(signal, declarations),
    to: `the signal "${signal}"`,
    complete: true,
    lenient: declarations.signals.get(String(signal))?.strict !== true,
  }),
  brokenLinks,
  signals: (written) => signalUse(written, "emit"),
  summary: ({ signal, key, waitForCompletion }) => [
    "Emit ",
    named(signal, "a signal"),
    ...aboutKey(key),
    ...(waitForCompletion ? [" · wait for completion"] : []),
  ],
  run: ({ waitForCompletion = false, waitTimeout: _, ...fields }) => ({
    do: "emit",
    fields,
    awaited: waitForCompletion,
  }),
  resume({ waitForCompletion, waitTimeout = WAIT_TIMEOUT }, resumption, context) {
    const waitFor = (runs: string[], memo: JsonObject): Wait => {
      const deadline = deadlineAfter(waitTimeout, context);
      return { do: "park", subscriptions: runs.map((run) => ({ run })), rule: "all", deadline, started: true, memo };
    };
    if (resumption.from === "retry") {
      return waitFor(resumption.started, {
        ...resumption.memo,
        started: resumption.started.slice(0, LIMITS.listedRuns),
      });
    }
    if (resumption.from === "emit") {
      const { id, outcome, reached, started } = resumption.emitted;
      const outputs = { id, outcome, reached, started: started.slice(0, LIMITS.listedRuns) };
      const subscribers = resumption.startedBefore ?? started;
      return waitForCompletion && subscribers.length > 0 ? waitFor(subscribers, outputs) : { do: "next", outputs };
    }
    const { timedOut, arrivals, memo } = resumed(resumption, "park");
    if (timedOut) {
      throw new Fault(
        "wait-timeout",
        `The runs that the signal started did not all end within ${describeDuration(waitTimeout)}. They go on.`,
      );
    }
    requireCompletion(arrivals);
    return { do: "next", outputs: memo };
  },
});
