import type { IncomingHttpHeaders } from "node:http";
import { unescape as percentDecoded } from "node:querystring";
import { type EmitFields, Fault, type Json, jsonSchema } from "@signalbox/model";
import { text } from "@signalbox/model/api";
import { checkShape, readJson, toText } from "@signalbox/model/file";
import { isJsonType } from "@signalbox/nodes/server";
import { z } from "zod";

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
const batchSchema = z.array(eventSchema);

function payloadOf(bytes: Buffer, contentType: string | null | undefined): Json | undefined {
  if (bytes.length === 0) return undefined;
  const isJson = !contentType || isJsonType(contentType);
  return isJson ? readJson(bytes, "The event's data") : toText(bytes, "The event's data");
}

function toEmit({ type, source, id, subject, data, data_base64, datacontenttype }: CloudEvent): EmitFields {
  const payload = data_base64 ? payloadOf(Buffer.from(data_base64, "base64"), datacontenttype) : data;
  // A source is a URI reference, which has no space of its own.
  return { signal: type, key: subject ?? undefined, id: `${source.replaceAll(" ", "%20")} ${id}`, payload };
}

export const fromStructuredEvents = (json: Json): EmitFields | EmitFields[] =>
  Array.isArray(json)
    ? checkShape(batchSchema, json, "The batch").map(toEmit)
    : toEmit(checkShape(eventSchema, json, "The event"));

export function fromBinaryEvent(headers: IncomingHttpHeaders, bytes: Buffer): EmitFields {
  const attributes = ["specversion", "type", "source", "id", "subject"].map((name) => {
    const value = headers[`ce-${name}`];
    if (value === undefined && name !== "subject")
      throw new Fault("invalid-field", `The header ce-${name} is required.`, 400);
    return [name, value && percentDecoded(`${value}`)];
  });
  const event = checkShape(eventSchema, Object.fromEntries(attributes), "The event");
  return toEmit({ ...event, data: payloadOf(bytes, headers["content-type"]) });
}
