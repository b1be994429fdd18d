import type { Json } from "@signalbox/model";
import type { CallContext } from "../../../server/executor.ts";
import { FRAMING_HEADERS } from "../../../server/framing.ts";
import { type Bytes, roughSize } from "../../../server/memory.ts";
import type { HttpRequestConfig } from "../http-request.ts";
import { type EncodedBody, encodeBody } from "./body.ts";
import { refuseLongParameters } from "./field-limits.ts";
import { type Parameter, withParameters } from "./query.ts";

/** A connector encodes its body itself, as its document says. */
export type RequestToSend = HttpRequestConfig & { encode?(body: Json): EncodedBody };

export interface OutgoingRequest {
  url: URL;
  method: string;
  /** By lower-case name. */
  headers: Map<string, string>;
  body?: Bytes;
}

export const USUAL_HEADERS: [string, string][] = [
  ["user-agent", "Signalbox"],
  ["accept", "application/json, */*;q=0.8"],
  ["accept-encoding", "gzip, br"],
];

export function urlOf({ url, query = {} }: HttpRequestConfig): URL {
  refuseLongParameters(Object.entries(query).map(([name, values]) => [name, values, 1]));
  const added = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().map((value): Parameter => [name, value]),
  );
  return withParameters(new URL(url), added);
}

export const basicCredentials = (username: string, password: string): string =>
  Buffer.from(`${username}:${password}`).toString("base64");

/** The request that a config describes, but for its `auth`. */
export async function requestOf(config: RequestToSend, { call, memory }: CallContext): Promise<OutgoingRequest> {
  const headers = new Map([...USUAL_HEADERS, ["idempotency-key", call.idempotencyKey]]);
  if (call.traceparent) headers.set("traceparent", call.traceparent);
  for (const [name, value] of Object.entries(config.headers ?? {})) headers.set(name.toLowerCase(), value);
  for (const name of FRAMING_HEADERS) headers.delete(name);
  const request = { url: urlOf(config), method: config.method, headers };
  const { body, bodyType } = config;
  if (body === undefined || body === null) return request;
  const kept = await memory.keep(roughSize(body), () => {
    const { bytes, contentType } = config.encode?.(body) ?? encodeBody(body, bodyType, headers.get("content-type"));
    headers.set("content-type", contentType);
    return bytes;
  });
  return { ...request, body: kept };
}
