import querystring from "node:querystring";
import { Fault, type Json, type JsonObject } from "@signalbox/model";
import { mediaTypeOf, textOrBytes, URL_ENCODED } from "@signalbox/nodes/server";
import { readMultipart } from "./multipart.ts";

const MULTIPART = "multipart/form-data";
const MOST_FIELDS = 10_000;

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

/** Throws if the form, as one character for each byte, is in too many pieces. */
function refuseTooManyFields(text: string, separator: string | RegExp, most: number): void {
  if (text.split(separator, most + 1).length > most) {
    throw new Fault("too-large", "The form has more than 10,000 fields.", 413);
  }
}

/** URLSearchParams knows only UTF-8, and would spoil any other charset. */
export function urlEncodedFields(bytes: Buffer, contentType: string): [string, Json][] {
  const text = bytes.toString("latin1");
  refuseTooManyFields(text, "&", MOST_FIELDS);
  const read = (escaped: string) => textOrBytes(unescapeBuffer(escaped, true), contentType);
  return (text.match(/[^&]+/g) ?? []).map((pair) => {
    const [written = ""] = pair.split("=", 1);
    const name = read(written);
    return [typeof name === "string" ? name : written, read(pair.slice(written.length + 1))];
  });
}

/** Reads a URL-encoded or multipart form. */
export async function readForm(bytes: Buffer, contentType: string): Promise<JsonObject> {
  if (mediaTypeOf(contentType) === URL_ENCODED) return fieldsOf(urlEncodedFields(bytes, contentType));
  refuseTooManyFields(bytes.toString("latin1"), /\ncontent-disposition/i, MOST_FIELDS + 1);
  return fieldsOf(await readMultipart(bytes, contentType));
}
