import { Fault } from "@signalbox/model";
import type { Context } from "hono";
import type { Env } from "../http/handler.ts";

const PREFLIGHT_SECONDS = 600;

/** The method that a browser is asking leave to use, if this request is such a question. */
export const preflightMethod = (c: Context<Env>): string | undefined =>
  c.req.method === "OPTIONS" ? c.req.header("access-control-request-method") : undefined;

/** Lets a page of an allowed origin read the reply, whatever it turns out to be, and refuses any other page. */
export function admitOrigin({ env: { incoming, outgoing } }: Context<Env>, allowed: string[]): void {
  const { origin } = incoming.headers;
  outgoing.setHeader("vary", "Origin");
  if (origin === undefined) return;
  if (!allowed.includes("*") && !allowed.includes(origin)) {
    throw new Fault("wrong-origin", `This webhook takes no requests from pages of ${origin}.`, 403);
  }
  outgoing.setHeader("access-control-allow-origin", origin);
  outgoing.setHeader("access-control-expose-headers", "*");
}

export function preflightReply(c: Context<Env>, method: string): Response {
  const headers = {
    "access-control-allow-methods": method,
    "access-control-allow-headers": c.req.header("access-control-request-headers") ?? "",
    "access-control-max-age": `${PREFLIGHT_SECONDS}`,
  };
  return new Response(null, { status: 204, headers });
}
