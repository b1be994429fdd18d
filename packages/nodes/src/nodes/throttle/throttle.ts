import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { dataPin, KEY, noPins, stepPins } from "../../parts/pins.ts";
import { textSchema, timeLimitSchema } from "../../parts/schemas.ts";
import { aboutKey, brief, lasting, named } from "../../parts/summary.ts";

const nameSchema = textSchema.refine((text) => text.length <= 1000, "must be at most 1,000 characters long");

export const throttle = defineNode({
  type: "throttle",
  title: "Throttle",
  family: "logic",
  icon: "gauge",
  help: "Lets only so many branches pass in any span of time, over all runs and pipelines. The rest wait in order.",
  initial: { id: "pace", config: { limit: 5, per: { value: 1, unit: "seconds" } } },
  schema: z.strictObject({ name: nameSchema, key: nameSchema.optional(), limit: z.int().min(1), per: timeLimitSchema }),
  fields: {
    name: {
      label: "Throttle name",
      control: { kind: "text" },
      help: "Throttles with the same name share one count, in every pipeline. Name it after what it protects.",
      placeholder: "crm",
    },
    limit: { label: "Limit", control: { kind: "number" }, help: "How many branches may pass." },
    per: { label: "Per", control: { kind: "duration" }, help: "The limit holds for every span of this length." },
    key: {
      label: "Key",
      control: { kind: "text" },
      help: "Gives each value, such as a customer's id, a count and a line of its own.",
      placeholder: "One count for all",
    },
  },
  does: "pace",
  pins: stepPins,
  inputs: () => [dataPin("key", KEY, "Key")],
  outputs: noPins,
  summary: ({ name, key, limit, per }) => [
    typeof limit === "number" ? limit.toLocaleString("en") : brief(limit),
    " per ",
    ...lasting(per),
    " for ",
    named(name, "…"),
    ...aboutKey(key),
  ],
  run: (pace) => ({ do: "park", subscriptions: [], rule: "first", deadline: null, pace }),
  resume: () => ({ do: "next" }),
});
