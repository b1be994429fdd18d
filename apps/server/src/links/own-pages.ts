/* What the server's plain pages share, other than their look. */
import { Fault } from "@signalbox/model";
import { giveWay } from "@signalbox/nodes/server";
import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Body, readBody } from "../http/body.ts";
import type { Env } from "../http/handler.ts";
import { hasRoomFor, replyWith, SMALL_REPLY } from "../http/large-replies.ts";
import { POOLS } from "../http/pools.ts";
import { overloaded } from "../http/problem.ts";
import type { Html } from "./form-view.ts";
import { noticePage, PAGE_HEADERS } from "./pages.ts";

const pools = POOLS.withoutToken;
const bodies = new WeakMap<Context<Env>, Body>();

export async function bodyOf(c: Context<Env>): Promise<Buffer> {
  const body = await readBody(c.env, pools);
  bodies.set(c, body);
  return body.bytes;
}

/** A page can show a long message or all that was posted to it, so it has room as any large reply does. */
async function answerWithRoom(c: Context<Env>): Promise<void> {
  const bytes = Buffer.from(await c.res.arrayBuffer());
  bodies.get(c)?.release();
  const hasActed = c.req.method === "POST" && c.res.ok;
  if (bytes.length > SMALL_REPLY && !hasRoomFor(bytes, pools) && !hasActed) throw overloaded();
  c.res = replyWith(bytes, c.res, c.env, pools);
}

export const pagesWith = (headers: Record<string, string>): Hono<Env> =>
  new Hono<Env>().use(async (c, next) => {
    for (const [name, value] of Object.entries(headers)) c.header(name, value);
    // Anybody can ask for a page, and a crowd must not have them all made in one turn.
    await giveWay();
    await next();
    if (c.res.body) await answerWithRoom(c);
  });

// Under `no-referrer` a browser sends a form with `Origin: null`, and these pages must know that a form is their own.
export const ownPages = (): Hono<Env> => pagesWith({ ...PAGE_HEADERS, "referrer-policy": "same-origin" });

/** A person gets a page where a program would get a problem. */
export const forPeople = (c: Context<Env>, reply: () => Promise<Response>, footer?: Html): Promise<Response> =>
  reply().catch((error) => {
    if (!(error instanceof Fault)) throw error;
    const notice = noticePage({ icon: "stop", title: "That did not work", text: error.message }, undefined, footer);
    return c.html(notice, error.status as ContentfulStatusCode);
  });
