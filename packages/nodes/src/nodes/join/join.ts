import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { noPins, stepPins } from "../../parts/pins.ts";

export const join = defineNode({
  type: "join",
  title: "Join",
  family: "logic",
  icon: "merge",
  help: "Goes on once, when no other branch can still reach it.",
  initial: { id: "join" },
  schema: z.strictObject({}),
  fields: {},
  does: "join",
  pins: stepPins,
  inputs: noPins,
  outputs: noPins,
  summary: () => ["Wait for the other branches"],
  run: () => ({ do: "join" }),
  resume: () => ({ do: "next" }),
});
