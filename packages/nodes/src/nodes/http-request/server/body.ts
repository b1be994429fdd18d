import { createHash } from "node:crypto";
import { BYTES_TYPE, Fault, isFile, isJsonObject, type Json } from "@signalbox/model";
import { asText } from "../../../parts/schemas.ts";
import { mediaTypeOf, URL_ENCODED } from "../../../server/content.ts";
import { fileOf } from "../../../server/file.ts";
import type { HttpRequestConfig } from "../http-request.ts";
import { refuseWideForm } from "./field-limits.ts";
import { formEncoded } from "./form-encoded.ts";

export interface EncodedBody {
  bytes: Buffer;
  contentType: string;
}

const MULTIPART = "multipart/form-data";

const isPlain = (value: Json) => value === null || typeof value !== "object" || isFile(value);

/**
 * A form's fields. At the top, a list of plain values repeats its name. Anything deeper is named `a[b]` and
 * `a[0][b][0]`, as most servers read it. A file is one field if `withFiles`.
 */
function fieldsOf(body: Json, withFiles: boolean): [string, Json][] {
  if (!isJsonObject(body)) throw new Fault("invalid-config", "A body that is sent as a form must be an object.");
  refuseWideForm(body);
  const isField = (value: Json) => (isFile(value) ? withFiles : isPlain(value));
  const named = (name: string, value: Json): [string, Json][] => {
    if (value === null) return [];
    if (isField(value)) return [[name, value]];
    return Object.entries(value).flatMap(([key, part]) => named(`${name}[${key}]`, part));
  };
  return Object.entries(body).flatMap(([name, value]) =>
    Array.isArray(value) && value.every(isField) ? value.flatMap((item) => named(name, item)) : named(name, value),
  );
}

function formText(body: Json): string {
  if (typeof body === "string") return body;
  return fieldsOf(body, false)
    .map(([name, value]) => `${formEncoded(name)}=${formEncoded(asText(value))}`)
    .join("&");
}

/** Text that is JSON already is sent as it is. */
function jsonText(body: Json): string {
  if (typeof body !== "string") return JSON.stringify(body);
  try {
    JSON.parse(body);
    return body;
  } catch {
    if (!/^\s*(\{|\[\s*[{"])/.test(body)) return JSON.stringify(body);
    throw new Fault(
      "invalid-config",
      "The body begins like JSON but is not valid JSON, perhaps because a value in it has a quote. Write it as an object, whose values are encoded for you.",
    );
  }
}

const quoted = (name: string) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

/** A file's own media type counts before the one that is given here. */
export type Part = [name: string, value: Json, mediaType?: string];

function partOf([name, value, given]: Part): Buffer[] {
  const file = fileOf(value);
  const mediaType = file?.type ?? given?.replace(/[^ -~]/g, "") ?? (file && BYTES_TYPE);
  const filename = file ? `; filename=${quoted(file.filename ?? name)}` : "";
  const head = `Content-Disposition: form-data; name=${quoted(name)}${filename}${mediaType ? `\r\nContent-Type: ${mediaType}` : ""}`;
  return [Buffer.from(`${head}\r\n\r\n`), file?.bytes ?? Buffer.from(asText(value))];
}

/** Node's FormData would change line ends, and draw a new boundary for a try that must repeat the one before. */
export function multipartOf(fields: Part[], mediaType: string): EncodedBody {
  const parts = fields.map(partOf);
  // No content holds its own hash.
  const hash = parts.flat().reduce((sum, bytes) => sum.update(bytes), createHash("sha256"));
  const boundary = hash.digest("hex").slice(0, 40);
  const [before, after] = [Buffer.from(`--${boundary}\r\n`), Buffer.from("\r\n")];
  return {
    bytes: Buffer.concat([...parts.flatMap((part) => [before, ...part, after]), Buffer.from(`--${boundary}--\r\n`)]),
    contentType: `${mediaType.startsWith("multipart/") ? mediaType : MULTIPART}; boundary=${boundary}`,
  };
}

const TEXT_TYPES = {
  json: { encode: jsonText, contentType: "application/json" },
  form: { encode: formText, contentType: URL_ENCODED },
  text: { encode: asText, contentType: "text/plain; charset=utf-8" },
};

/** `declared` is the request's own Content-Type header. */
export function encodeBody(body: Json, bodyType: HttpRequestConfig["bodyType"], declared?: string): EncodedBody {
  const mediaType = mediaTypeOf(declared);
  const implied = mediaType === URL_ENCODED ? "form" : mediaType === MULTIPART ? "multipart" : "json";
  const type = bodyType ?? (typeof body === "string" || isFile(body) ? "text" : implied);
  if (type === "multipart") return multipartOf(fieldsOf(isFile(body) ? { file: body } : body, true), mediaType);
  const file = type === "text" ? fileOf(body) : undefined;
  if (file) return { bytes: file.bytes, contentType: declared ?? file.type ?? BYTES_TYPE };
  const { encode, contentType } = TEXT_TYPES[type];
  return { bytes: Buffer.from(encode(body)), contentType: declared ?? contentType };
}
