import { jsonSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { HEADERS_FIELD } from "../../parts/fields.ts";
import { ANY, dataPin, noPins, stepPins } from "../../parts/pins.ts";
import { headersSchema } from "../../parts/schemas.ts";
import { brief } from "../../parts/summary.ts";

export const respond = defineNode({
  type: "respond",
  title: "Respond",
  family: "action",
  icon: "reply",
  help: "Replies to the webhook's caller, if it runs within 30 seconds of the request. The first reply counts.",
  initial: { id: "reply" },
  schema: z.strictObject({
    status: z.int().min(200).max(599).default(200),
    headers: headersSchema.optional(),
    body: jsonSchema.optional(),
  }),
  fields: {
    status: { label: "Status", control: { kind: "number" }, fallback: 200 },
    body: {
      label: "Body",
      control: { kind: "value" },
      help: "Text is sent as it is, a file as its bytes, and anything else as JSON.",
    },
    headers: { ...HEADERS_FIELD, advanced: true },
  },
  does: "respond",
  hasEffects: true,
  pins: stepPins,
  inputs: () => [dataPin("body", ANY, "Body")],
  outputs: noPins,
  summary: ({ status = 200 }) => ["Reply with ", brief(status)],
  run: ({ status, headers = {}, body = null }) => ({ do: "next", respond: { status, headers, body } }),
});
