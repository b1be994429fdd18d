/* What the server's plain pages share, other than their look. */
import { Fault } from "@signalbox/model";
import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { readBody } from "../http/body.ts";
import type { Env } from "../http/handler.ts";
import { POOLS } from "../http/pools.ts";
import type { Html } from "./form-view.ts";
import { noticePage, PAGE_HEADERS } from "./pages.ts";

// Under `no-referrer` a browser sends a form with `Origin: null`, and these pages must know that a form is their own.
const HEADERS = Object.entries({ ...PAGE_HEADERS, "referrer-policy": "same-origin" });

export const ownPages = (): Hono<Env> =>
  new Hono<Env>().use((c, next) => {
    for (const [name, value] of HEADERS) c.header(name, value);
    return next();
  });

export const bodyOf = async (c: Context<Env>): Promise<Buffer> => (await readBody(c.env, POOLS.withoutToken)).bytes;

/** A person gets a page where a program would get a problem. */
export const forPeople = (c: Context<Env>, reply: () => Promise<Response>, footer?: Html): Promise<Response> =>
  reply().catch((error) => {
    if (!(error instanceof Fault)) throw error;
    const notice = noticePage({ icon: "stop", title: "That did not work", text: error.message }, undefined, footer);
    return c.html(notice, error.status as ContentfulStatusCode);
  });
