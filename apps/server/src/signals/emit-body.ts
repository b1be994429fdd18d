import { type EmitFields, emitFieldsSchema } from "@signalbox/model";
import { emitListSchema } from "@signalbox/model/api";
import { checkShape } from "@signalbox/model/file";
import type { Context } from "hono";
import { parseBody } from "../http/body.ts";
import type { Env } from "../http/handler.ts";
import { fromBinaryEvent, fromStructuredEvents } from "./cloud-events.ts";

const OPEN_LIST = "[".charCodeAt(0);
const OPEN_OBJECT = "{".charCodeAt(0);

/** Reads one emit or a list, as Emit's fields or as CloudEvents. */
export async function readEmits(bytes: Buffer, c: Context<Env>): Promise<EmitFields | EmitFields[]> {
  const { headers } = c.env.incoming;
  const structured = /^application\/cloudevents/i.test(headers["content-type"] ?? "");
  let fields: unknown;
  if (!structured && headers["ce-specversion"]) fields = fromBinaryEvent(headers, bytes);
  else {
    const isList = bytes.find((byte) => byte === OPEN_LIST || byte === OPEN_OBJECT) === OPEN_LIST;
    const json = await parseBody(bytes, isList ? 2 : 1);
    fields = structured ? fromStructuredEvents(json) : json;
  }
  return checkShape(Array.isArray(fields) ? emitListSchema : emitFieldsSchema, fields, "The body");
}
