import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, dataPin, outputPins, stepPins, TEXT } from "../../parts/pins.ts";
import { proseSchema, urlSchema } from "../../parts/schemas.ts";
import { brief } from "../../parts/summary.ts";

const addressSchema = z.string().includes("@", "must be an email address");

const schema = z.strictObject({
  server: urlSchema(/^smtps?:\/\//i, "smtps://user:password@mail.example.com"),
  from: addressSchema,
  to: z.union([addressSchema, z.array(addressSchema).min(1)], "must be an email address, or a list of them"),
  subject: proseSchema,
  text: proseSchema.optional(),
  html: proseSchema.optional(),
});
export type SendEmailConfig = z.infer<typeof schema>;

export const sendEmail = defineNode({
  type: "send-email",
  title: "Send Email",
  family: "action",
  icon: "mail",
  help: "Sends an email through an SMTP server.",
  initial: { id: "email", config: { server: "{{ secrets.smtp }}" } },
  schema,
  readsSecrets: true,
  callsOutside: { outputs: { messageId: "sent" }, errorCode: "email-failed" },
  hasEffects: true,
  fields: {
    server: {
      label: "Server",
      control: { kind: "text" },
      help: "An SMTP URL such as smtps://user:password@mail.example.com. Keep it in a secret.",
    },
    from: { label: "From", control: { kind: "text" }, placeholder: "signalbox@example.com" },
    to: { label: "To", control: { kind: "text" }, help: "An address, several with commas between them, or a list." },
    subject: { label: "Subject", control: { kind: "text" } },
    text: { label: "Text", control: { kind: "multiline" } },
    html: {
      label: "HTML",
      control: { kind: "multiline" },
      help: "Values that expressions put into it are escaped.",
      escape: "html",
      advanced: true,
    },
  },
  pins: stepPins,
  inputs: () => [
    dataPin("to", { type: ["string", "array"] }, "To"),
    dataPin("subject", ANY, "Subject"),
    dataPin("text", ANY, "Text"),
  ],
  outputs: () => outputPins({ messageId: TEXT }),
  summary: ({ to }) => ["Email ", brief(to)],
  run: () => ({ do: "call", lane: "network" }),
});
