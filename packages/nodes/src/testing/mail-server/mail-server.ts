import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { dataPin, outputPins, stepPins, TEXT } from "../../parts/pins.ts";
import { brief } from "../../parts/summary.ts";

export const mailServer = defineNode({
  type: "mail-server",
  title: "Find Mail Server",
  family: "action",
  // Any of Lucide's icons.
  icon: "mail-search",
  help: "Looks up the host that takes a domain's email.",
  initial: { id: "lookUp" },
  // The config once its expressions are evaluated. A value that does not fit takes the Error pin.
  schema: z.strictObject({ domain: z.string().min(1) }),
  fields: { domain: { label: "Domain", control: { kind: "text" } } },
  // Explore tries the call both ways, and "Save as test" writes these samples into the test.
  callsOutside: { outputs: { host: "mail.example.com" }, errorCode: "no-mail-server" },
  pins: stepPins,
  inputs: () => [dataPin("domain", TEXT, "Domain")],
  outputs: () => outputPins({ host: TEXT }),
  // This gets the config as it is written, which in a draft may be anything.
  summary: ({ domain }) => ["Find the mail server of ", brief(domain)],
  run: () => ({ do: "call", lane: "network" }),
});
