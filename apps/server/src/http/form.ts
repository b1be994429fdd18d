import { Fault, type Json, type JsonObject } from "@signalbox/model";
import { mediaTypeOf } from "./content.ts";

export const URL_ENCODED = "application/x-www-form-urlencoded";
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

async function describeFile(file: File): Promise<JsonObject> {
  const base64 = Buffer.from(await file.arrayBuffer()).toString("base64");
  return { filename: file.name, type: file.type, size: file.size, base64 };
}

/** Reads a URL-encoded or multipart form. A file becomes `{filename, type, size, base64}`. */
export async function readForm(bytes: Buffer, contentType: string): Promise<JsonObject> {
  const multipart = mediaTypeOf(contentType) === MULTIPART;
  const text = bytes.toString(multipart ? "latin1" : "utf8");
  if (
    text.split(multipart ? /\ncontent-disposition/i : "&", MOST_FIELDS + 2).length >
    MOST_FIELDS + Number(multipart)
  ) {
    throw new Fault("too-large", "The form has more than 10,000 fields.", 413);
  }
  if (!multipart) return fieldsOf(new URLSearchParams(text));
  const form = await new Response(new Uint8Array(bytes), { headers: { "content-type": contentType } })
    .formData()
    .catch(() => {
      throw new Fault("malformed-form", "The body is not a valid multipart form.", 400);
    });
  const entries: [string, Json][] = [];
  for (const [name, value] of form) entries.push([name, typeof value === "string" ? value : await describeFile(value)]);
  return fieldsOf(entries);
}
