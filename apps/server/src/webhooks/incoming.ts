import type { Json, JsonObject } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import { isJsonType, textOrBytes } from "@signalbox/nodes/server";
import type { Context } from "hono";
import type { Tokens } from "../access/tokens.ts";
import { readBody } from "../http/body.ts";
import { fieldsOf, isFormType, readForm } from "../http/form.ts";
import type { Env } from "../http/handler.ts";

export interface Incoming {
  url: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  body: Buffer;
}

/** A browser sends the editor's cookie here too, and a script may send its token. No run may keep either. */
export async function readIncoming(c: Context<Env>, tokens: Tokens): Promise<Incoming> {
  const { cookie: _, "proxy-authorization": __, ...headers } = c.env.incoming.headers as Record<string, string>;
  const body = await readBody(c);
  if (headers.authorization && (await tokens.identify(headers.authorization.replace(/^Bearer +/i, "")))) {
    delete headers.authorization;
  }
  return { url: c.req.url, headers, body };
}

async function payloadOf({ headers: { "content-type": type = "" }, body }: Incoming): Promise<Json> {
  if (body.length === 0) return {};
  if (isFormType(type)) return readForm(body, type);
  const content = textOrBytes(body, type);
  // The reader says what is wrong with JSON that is not text.
  return isJsonType(type) ? readJson(typeof content === "string" ? content : body, "The body") : content;
}

/** A request as the Webhook node's outputs. */
export async function outputsOf(request: Incoming): Promise<JsonObject> {
  const query = request.url.includes("?") ? fieldsOf(new URL(request.url).searchParams) : {};
  return { payload: await payloadOf(request), headers: request.headers, query };
}
