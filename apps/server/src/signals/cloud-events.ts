import { isUtf8 } from "node:buffer";
import type { IncomingHttpHeaders } from "node:http";
import { unescape as percentDecoded } from "node:querystring";
import { setImmediate } from "node:timers/promises";
import { type EmitFields, Fault, type Json, jsonSchema } from "@signalbox/model";
import { text } from "@signalbox/model/api";
import { checkItems, checkShape, readJsonInSlices } from "@signalbox/model/file";
import { isJsonType, textOrBytes } from "@signalbox/nodes/server";
import { z } from "zod";
import { refuseOversizedTexts } from "../http/value-limit.ts";

/** Other attributes are allowed, as the standard demands, and not kept. */
export const eventSchema = z.object({
  specversion: z.literal("1.0"),
  type: text,
  source: text,
  id: text,
  subject: text.nullish(),
  datacontenttype: z.string().nullish(),
  data: jsonSchema.optional(),
  data_base64: z.base64().nullish(),
});
type CloudEvent = z.infer<typeof eventSchema>;

const EVENTS_IN_A_TURN = 1000;

async function payloadOf(bytes: Buffer, contentType: string | null | undefined): Promise<Json | undefined> {
  if (bytes.length === 0) return undefined;
  if (!contentType || isJsonType(contentType)) return readJsonInSlices(bytes, "The event's data");
  const content = textOrBytes(bytes, contentType);
  refuseOversizedTexts([content]);
  return content;
}

async function toEmit({
  type,
  source,
  id,
  subject,
  data,
  data_base64,
  datacontenttype,
}: CloudEvent): Promise<EmitFields> {
  const payload = data_base64 ? await payloadOf(Buffer.from(data_base64, "base64"), datacontenttype) : data;
  // A source is a URI reference, which has no space of its own.
  return { signal: type, key: subject ?? undefined, id: `${source.replaceAll(" ", "%20")} ${id}`, payload };
}

export async function fromStructuredEvents(json: Json): Promise<EmitFields | EmitFields[]> {
  if (!Array.isArray(json)) return toEmit(checkShape(eventSchema, json, "The event"));
  const emits: EmitFields[] = [];
  for (const event of await checkItems(eventSchema, json))
    if (emits.push(await toEmit(event)) % EVENTS_IN_A_TURN === 0) await setImmediate();
  return emits;
}

/** The standard's order: quotes and their escapes first, then percent-encoding. */
function attributeOf(header: string): string {
  const unquoted = /^"(.*)"$/s.exec(header)?.[1]?.replace(/\\(.)/gs, "$1") ?? header;
  // Node gives a header's bytes as Latin-1, and some senders leave UTF-8 unescaped.
  const bytes = Buffer.from(unquoted, "latin1");
  return percentDecoded(isUtf8(bytes) ? bytes.toString() : unquoted);
}

export async function fromBinaryEvent(headers: IncomingHttpHeaders, bytes: Buffer): Promise<EmitFields> {
  const attributes = ["specversion", "type", "source", "id", "subject"].map((name) => {
    const value = headers[`ce-${name}`];
    if (value === undefined && name !== "subject")
      throw new Fault("invalid-field", `The header ce-${name} is required.`, 400);
    return [name, value && attributeOf(`${value}`)];
  });
  const event = checkShape(eventSchema, Object.fromEntries(attributes), "The event");
  return toEmit({ ...event, data: await payloadOf(bytes, headers["content-type"]) });
}
