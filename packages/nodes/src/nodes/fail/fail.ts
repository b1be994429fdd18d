import { Fault } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, dataPin, noPins } from "../../parts/pins.ts";
import { proseSchema } from "../../parts/schemas.ts";
import { quoted } from "../../parts/summary.ts";

export const fail = defineNode({
  type: "fail",
  title: "Fail",
  family: "logic",
  icon: "octagon-x",
  help: "Ends the run as failed, with your message.",
  initial: { id: "failed", config: { message: "Something went wrong" } },
  schema: z.strictObject({ message: proseSchema }),
  fields: { message: { label: "Message", control: { kind: "multiline" }, help: "Shown in the run's history." } },
  does: "fail",
  pins: () => [],
  inputs: () => [dataPin("message", ANY, "Message")],
  outputs: noPins,
  summary: ({ message }) => ["Fail with ", ...quoted(message)],
  run({ message }) {
    throw new Fault("failed", message || "The run reached a Fail node.");
  },
});
