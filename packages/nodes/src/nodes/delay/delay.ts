import { workingDurationSchema } from "@signalbox/model";
import { instantOf, timeSchema } from "@signalbox/model/time";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { dataPin, noPins, stepPins, TEXT } from "../../parts/pins.ts";
import { brief, lasting } from "../../parts/summary.ts";
import { deadlineAfter } from "../../parts/waits.ts";

export const delay = defineNode({
  type: "delay",
  title: "Delay",
  family: "logic",
  icon: "timer",
  help: "Parks the branch for a while, or until a time.",
  initial: { id: "pause", config: { duration: { value: 1, unit: "minutes" } } },
  schema: z.strictObject({ duration: workingDurationSchema.optional(), until: timeSchema.optional() }),
  fields: {
    duration: {
      label: "Duration",
      control: { kind: "duration", working: true },
      shownIf: ({ duration, until }) => duration !== undefined || until === undefined,
    },
    until: {
      label: "Until",
      control: { kind: "text" },
      help: "In place of a duration: an ISO 8601 time, in UTC unless it has an offset or a zone. A time in the past goes on at once.",
      placeholder: "2030-01-31T09:00:00Z",
    },
  },
  does: "sleep",
  takenOnMove: ["duration", "until"],
  pins: stepPins,
  inputs: ({ duration }) => (duration === undefined ? [dataPin("until", TEXT, "Until")] : []),
  outputs: noPins,
  summary: ({ duration, until }) =>
    until === undefined ? ["Wait ", ...lasting(duration)] : ["Wait until ", brief(until)],
  mistakes({ duration, until }) {
    if ((duration === undefined) !== (until === undefined)) return [];
    return until === undefined
      ? [{ field: "duration", message: "Give a Duration, or a time to wait Until." }]
      : [{ field: "until", message: "Clear either Duration or Until: a delay has only one of them." }];
  },
  run: ({ duration, until = "" }, context) => ({
    do: "park",
    subscriptions: [],
    rule: "first",
    deadline: duration ? deadlineAfter(duration, context) : Math.max(instantOf(until), context.now),
  }),
  resume: () => ({ do: "next" }),
});
