import { isUtf8 } from "node:buffer";
import type { Json, JsonObject } from "@signalbox/model";
import { readJsonInSlices } from "@signalbox/model/file";
import type { WebhookConfig } from "@signalbox/nodes";
import { isJsonType, textOrBytes } from "@signalbox/nodes/server";
import type { Context } from "hono";
import type { Tokens } from "../access/tokens.ts";
import { fieldsOf, isFormType, readForm } from "../http/form.ts";
import type { Env } from "../http/handler.ts";
import { refuseOversizedTexts } from "../http/value-limit.ts";
import { paramsOf } from "./addresses.ts";

/** A request, but for its body. */
export interface Incoming {
  /** Of the path after `/hooks/`. */
  parts: string[];
  /** By lower-case name. */
  headers: Record<string, string>;
  query: JsonObject;
}

export function incomingOf(c: Context<Env>, url: URL, parts: string[]): Incoming {
  // A browser sends the editor's cookie here too. No run may keep it.
  const { cookie: _, "proxy-authorization": __, ...headers } = c.env.incoming.headers as Record<string, string>;
  return { parts, headers, query: url.search ? fieldsOf(url.searchParams) : {} };
}

/** A script may send its token for this server wherever it calls. */
export async function dropOwnToken({ headers }: Incoming, tokens: Tokens): Promise<void> {
  if (headers.authorization && (await tokens.identify(headers.authorization.replace(/^Bearer +/i, "")))) {
    delete headers.authorization;
  }
}

async function payloadOf(body: Buffer, type = ""): Promise<Json> {
  if (body.length === 0) return {};
  if (isFormType(type)) return readForm(body, type);
  const content = textOrBytes(body, type);
  refuseOversizedTexts([content]);
  // The reader says what is wrong with JSON that is not text.
  return isJsonType(type) ? readJsonInSlices(typeof content === "string" ? content : body, "The body") : content;
}

/** A request as the Webhook node's outputs. */
export async function outputsOf(
  { headers, query, parts }: Incoming,
  body: Buffer,
  { path, keepRawBody }: Pick<WebhookConfig, "path" | "keepRawBody">,
): Promise<JsonObject> {
  const params = paramsOf(path, parts);
  return {
    payload: await payloadOf(body, headers["content-type"]),
    headers,
    query,
    ...(params && { params }),
    ...(keepRawBody && { rawBody: isUtf8(body) ? body.toString() : { base64: body.toString("base64") } }),
  };
}
