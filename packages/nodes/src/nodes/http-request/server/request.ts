import { Fault, isJsonObject, type Json } from "@signalbox/model";
import type { CallTry } from "../../../call.ts";
import { asText } from "../../../parts/schemas.ts";
import { mediaTypeOf, URL_ENCODED } from "../../../server/content.ts";
import { FRAMING_HEADERS } from "../../../server/framing.ts";
import type { HttpRequestConfig } from "../http-request.ts";

export interface OutgoingRequest {
  url: URL;
  method: string;
  /** By lower-case name. */
  headers: Map<string, string>;
  body?: string;
}

export const USUAL_HEADERS: [string, string][] = [
  ["user-agent", "Signalbox"],
  ["accept", "application/json, */*;q=0.8"],
  ["accept-encoding", "gzip, br"],
];

const CONTENT_TYPES = { json: "application/json", form: URL_ENCODED, text: "text/plain; charset=utf-8" };

/** A list of plain values repeats its name; anything deeper is named `a[b]` and `a[0][b]`, as most servers read it. */
function formPairs(name: string, value: Json): [string, string][] {
  if (value === null) return [];
  if (typeof value !== "object") return [[name, String(value)]];
  const repeats = Array.isArray(value) && value.every((item) => item === null || typeof item !== "object");
  return Object.entries(value).flatMap(([key, part]) => formPairs(repeats ? name : `${name}[${key}]`, part));
}

function encodeForm(body: Json): string {
  if (typeof body === "string") return body;
  if (!isJsonObject(body)) throw new Fault("invalid-config", "A body that is sent as a form must be an object.");
  return String(new URLSearchParams(Object.entries(body).flatMap(([name, value]) => formPairs(name, value))));
}

function encodeBody(body: Json, bodyType: HttpRequestConfig["bodyType"], contentType: string | undefined) {
  const declaredForm = mediaTypeOf(contentType) === URL_ENCODED;
  const type = bodyType ?? (typeof body === "string" ? "text" : declaredForm ? "form" : "json");
  const encode = { json: JSON.stringify, form: encodeForm, text: asText }[type];
  return { body: encode(body), contentType: contentType ?? CONTENT_TYPES[type] };
}

function urlOf({ url, query = {} }: HttpRequestConfig): URL {
  const target = new URL(url);
  // Appended as text: `searchParams` would re-encode the URL's own query, which breaks signed URLs.
  const added = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().map((value) => String(new URLSearchParams([[name, value]])).replaceAll("+", "%20")),
  );
  if (added.length > 0) target.search = [target.search.slice(1), ...added].filter(Boolean).join("&");
  return target;
}

export const basicCredentials = (username: string, password: string): string =>
  Buffer.from(`${username}:${password}`).toString("base64");

/** The request that a config describes, but for its `auth`. */
export function requestOf(config: HttpRequestConfig, call: CallTry): OutgoingRequest {
  const headers = new Map([...USUAL_HEADERS, ["idempotency-key", call.idempotencyKey]]);
  if (call.traceparent) headers.set("traceparent", call.traceparent);
  for (const [name, value] of Object.entries(config.headers ?? {})) headers.set(name.toLowerCase(), value);
  for (const name of FRAMING_HEADERS) headers.delete(name);
  const request = { url: urlOf(config), method: config.method, headers };
  if (config.body === undefined || config.body === null) return request;
  const { body, contentType } = encodeBody(config.body, config.bodyType, headers.get("content-type"));
  headers.set("content-type", contentType);
  return { ...request, body };
}
