import { jsonSchema } from "@signalbox/model";
import { z } from "zod";
import { defineNode } from "../../definition.ts";
import { ANY, dataPin, outputPins, TEXT, UNDO_OUTPUTS, undoablePins } from "../../parts/pins.ts";
import { type Retry, retryField, retrySchema } from "../../parts/retry.ts";
import { proseSchema, urlSchema } from "../../parts/schemas.ts";
import { brief } from "../../parts/summary.ts";

const addressSchema = z.string().includes("@", "must be an email address");
const NOT_ADDRESSES = "must be an email address, or a list of them";

/** An expression that finds nobody adds nobody. */
const furtherAddressesSchema = z
  .union([addressSchema, z.array(addressSchema), z.literal(["", null]).transform(() => [])], NOT_ADDRESSES)
  .optional();

/** About ten minutes in all, which outlasts greylisting. */
const RETRY: Retry = { attempts: 8, backoff: { value: 5, unit: "seconds" } };

const schema = z.strictObject({
  server: urlSchema(/^smtps?:\/\//i, "smtps://user:password@mail.example.com"),
  from: addressSchema,
  to: z.union([addressSchema, z.array(addressSchema).min(1)], NOT_ADDRESSES),
  cc: furtherAddressesSchema,
  bcc: furtherAddressesSchema,
  replyTo: furtherAddressesSchema,
  subject: proseSchema,
  text: proseSchema.optional(),
  html: proseSchema.optional(),
  attachments: jsonSchema.transform((files) => (Array.isArray(files) ? files : [files])).optional(),
  retry: retrySchema(RETRY),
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
  callsOutside: { outputs: { messageId: "sent", rejected: [] }, errorCode: "email-failed" },
  hasEffects: true,
  notSent: ["retry"],
  fields: {
    server: {
      label: "Server",
      control: { kind: "text" },
      help: "An SMTP URL such as smtps://user:password@mail.example.com. Keep it in a secret.",
    },
    from: { label: "From", control: { kind: "text" }, placeholder: "signalbox@example.com" },
    to: { label: "To", control: { kind: "text" }, help: "An address, several with commas between them, or a list." },
    cc: { label: "Cc", control: { kind: "text" }, advanced: true },
    bcc: { label: "Bcc", control: { kind: "text" }, advanced: true },
    replyTo: { label: "Reply to", control: { kind: "text" }, advanced: true },
    subject: { label: "Subject", control: { kind: "text" } },
    text: { label: "Text", control: { kind: "multiline" } },
    html: {
      label: "HTML",
      control: { kind: "multiline" },
      help: "Values that expressions put into it are escaped.",
      escape: "html",
      advanced: true,
    },
    attachments: {
      label: "Attachments",
      control: { kind: "value" },
      help: "A file, which is {base64, filename, type}, or a list of files.",
      advanced: true,
    },
    retry: retryField(RETRY, "An email that the server puts off, with a reply such as 421 or 451, is tried again."),
  },
  pins: undoablePins,
  inputs: () => [
    dataPin("to", { type: ["string", "array"] }, "To"),
    dataPin("subject", ANY, "Subject"),
    dataPin("text", ANY, "Text"),
  ],
  outputs: () => [...outputPins({ messageId: TEXT, rejected: { type: "array", items: TEXT } }), ...UNDO_OUTPUTS],
  summary: ({ to }) => ["Email ", brief(to)],
  run: () => ({ do: "call", lane: "network" }),
});
