import querystring from "node:querystring";
import type { Json, JsonObject } from "@signalbox/model";
import { mediaTypeOf, textOrBytes, URL_ENCODED } from "@signalbox/nodes/server";
import { MOST_FIELDS, readMultipart, tooManyFields } from "./multipart.ts";
import { refuseOversizedTexts } from "./value-limit.ts";

const MULTIPART = "multipart/form-data";

export const isFormType = (contentType?: string): boolean =>
  [URL_ENCODED, MULTIPART].includes(mediaTypeOf(contentType));

/** A name that comes more than once has a list. */
export function fieldsOf(entries: Iterable<[string, Json]>): JsonObject {
  const lists = new Map<string, Json[]>();
  for (const [name, value] of entries) {
    const list = lists.get(name);
    if (list) list.push(value);
    else lists.set(name, [value]);
  }
  return Object.fromEntries([...lists].map(([name, list]) => [name, list.length > 1 ? list : (list[0] as Json)]));
}

const { unescapeBuffer } = querystring as unknown as { unescapeBuffer(text: string, plusIsSpace: true): Buffer };

/** URLSearchParams knows only UTF-8, and would spoil any other charset. */
export function urlEncodedFields(bytes: Buffer, contentType: string): [string, Json][] {
  const text = bytes.toString("latin1");
  if (text.split("&", MOST_FIELDS + 1).length > MOST_FIELDS) throw tooManyFields();
  const read = (escaped: string) => textOrBytes(unescapeBuffer(escaped, true), contentType);
  return (text.match(/[^&]+/g) ?? []).map((pair) => {
    const [written = ""] = pair.split("=", 1);
    const name = read(written);
    return [typeof name === "string" ? name : written, read(pair.slice(written.length + 1))];
  });
}

/** Reads a URL-encoded or multipart form. */
export async function readForm(bytes: Buffer, contentType: string): Promise<JsonObject> {
  const isEncoded = mediaTypeOf(contentType) === URL_ENCODED;
  const fields = isEncoded ? urlEncodedFields(bytes, contentType) : await readMultipart(bytes, contentType);
  refuseOversizedTexts(fields.flat());
  return fieldsOf(fields);
}
