import { domainToASCII } from "node:url";
import { asObject, Fault, type Json } from "@signalbox/model";
import parseAddresses from "nodemailer/lib/addressparser";
import type { CallContext } from "../../../server/executor.ts";
import { fileOf } from "../../../server/file.ts";
import { type Bytes, type CallMemory, roughSize } from "../../../server/memory.ts";
import type { SendEmailConfig } from "../send-email.ts";

/** About the most that mail servers take of a header. Headers are written at once, and megabytes would take seconds. */
const MOST_HEADER_CHARACTERS = 100_000;
const MOST_ATTACHMENTS = 1000;

function refuseLongHeaders({ from, to, cc, bcc, replyTo, subject, attachments = [] }: SendEmailConfig): void {
  if (attachments.length > MOST_ATTACHMENTS) throw new Fault("invalid-config", "An email can have 1,000 attachments.");
  const ofFiles = attachments.map(asObject).flatMap(({ filename, type }) => [filename, type]);
  let length = 0;
  for (const field of [from, to, cc, bcc, replyTo, subject, ofFiles]) {
    for (const text of Array.isArray(field) ? field : [field]) length += typeof text === "string" ? text.length : 0;
  }
  if (length <= MOST_HEADER_CHARACTERS) return;
  throw new Fault(
    "invalid-config",
    "The subject, the addresses and the names of the attachments come to more than 100,000 characters. Shorten them, or send several emails.",
  );
}

const oneLine = (text: string) => text.replace(/[\r\n\v\f\u0085\u2028\u2029]+/g, " ");

/** Groups are refused: "ann@example.com Bcc: eve@example.com" would be read as one, and go to Eve alone. */
const addressesIn = (field: string, written: string | string[] | undefined) =>
  [written ?? []].flat().flatMap((text) => {
    const found = parseAddresses(oneLine(text));
    const plain = found.flatMap(({ name, address }) => (address?.includes("@") ? [{ name, address }] : []));
    if (plain.length > 0 && plain.length === found.length) return plain;
    throw new Fault("invalid-config", `${field} is not an email address, or several with commas between them.`);
  });

async function attachmentsOf(values: Json[], memory: CallMemory) {
  const attachments: { filename?: string; contentType?: string; bytes: Bytes }[] = [];
  for (const [index, value] of values.entries()) {
    let about = {};
    const bytes = await memory.keep(roughSize(value), () => {
      const file = fileOf(value);
      if (!file) throw new Fault("invalid-config", `Attachment ${index + 1} is not a file: {base64, filename, type}.`);
      about = { filename: file.filename && oneLine(file.filename), contentType: file.type };
      return file.bytes;
    });
    attachments.push({ ...about, bytes });
  }
  return attachments;
}

/** The email that a config describes, in nodemailer's terms but for its attachments' bytes. */
export async function messageOf(config: SendEmailConfig, { call, memory }: CallContext) {
  refuseLongHeaders(config);
  const [sender] = addressesIn("From", config.from);
  const domain = domainToASCII(sender?.address.split("@").at(-1) ?? "") || "signalbox.invalid";
  return {
    from: sender,
    to: addressesIn("To", config.to),
    cc: addressesIn("Cc", config.cc),
    bcc: addressesIn("Bcc", config.bcc),
    replyTo: addressesIn("Reply to", config.replyTo),
    subject: oneLine(config.subject),
    text: config.text,
    html: config.html,
    attachments: await attachmentsOf(config.attachments ?? [], memory),
    // The same after a crash, so that mail programs can tell that it is one message.
    messageId: `<${call.idempotencyKey}@${domain}>`,
  };
}
export type Message = Awaited<ReturnType<typeof messageOf>>;
