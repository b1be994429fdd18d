import { type EmitFields, emitFieldsSchema, LIMITS } from "@signalbox/model";
import { checkItems, checkShape } from "@signalbox/model/file";
import { z } from "zod";
import { parseBody } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { fromBinaryEvent, fromStructuredEvents } from "./cloud-events.ts";

const anyList = z.array(z.unknown()).max(LIMITS.emitsInOneRequest);
const OPEN_LIST = "[".charCodeAt(0);
const OPEN_OBJECT = "{".charCodeAt(0);

/** Reads one emit or a list, as Emit's fields or as CloudEvents. */
export async function readEmits(bytes: Buffer, exchange: Exchange): Promise<EmitFields | EmitFields[]> {
  const { headers } = exchange.incoming;
  const structured = /^application\/cloudevents/i.test(headers["content-type"] ?? "");
  let fields: unknown;
  if (!structured && headers["ce-specversion"]) fields = await fromBinaryEvent(headers, bytes);
  else {
    const isList = bytes.find((byte) => byte === OPEN_LIST || byte === OPEN_OBJECT) === OPEN_LIST;
    const json = await parseBody(bytes, isList ? 2 : 1);
    fields = structured ? await fromStructuredEvents(json) : json;
  }
  if (!Array.isArray(fields)) return checkShape(emitFieldsSchema, fields, "The body");
  return checkItems(emitFieldsSchema, checkShape(anyList, fields, "The body"));
}
