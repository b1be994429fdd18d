import { Fault } from "@signalbox/model";
import { type Context, Hono } from "hono";
import type { Gate } from "../access/gate.ts";
import { refuseIfBusy } from "../http/admission.ts";
import { parseBody, readBody } from "../http/body.ts";
import type { Env } from "../http/handler.ts";
import { pacedReply } from "../http/large-replies.ts";
import { POOLS } from "../http/pools.ts";
import type { Services } from "../services.ts";
import type { Endpoint } from "./endpoint.ts";

/** A call's arguments stand in `params.arguments` of its message. */
const ENVELOPE = 2;

/** `/mcp`: published pipelines as tools, for any client of the Model Context Protocol. */
export function mcpRoutes(services: Services, gate: Gate): Hono<Env> {
  let endpoint: Promise<Endpoint> | undefined;

  function refuseOtherSites(c: Context<Env>): void {
    const [url, origin] = [gate.cookie.checkHost(c.env), c.req.header("origin")];
    if (origin === undefined || origin === url.origin || origin === new URL(services.options.publicUrl).origin) return;
    throw new Fault("wrong-origin", `/mcp takes no requests from pages of ${origin}.`, 403);
  }

  return new Hono<Env>().all("/", async (c) => {
    refuseOtherSites(c);
    const caller = await gate.admit(c.env, { scope: "tools" });
    if (c.req.method !== "POST")
      throw new Fault("method-not-allowed", "/mcp keeps no sessions, so it takes only POST.", 405, { allow: "POST" });
    const { bytes } = await readBody(c.env, POOLS.withToken);
    refuseIfBusy(services);
    const message = await parseBody(bytes, ENVELOPE);
    // The library is large, and most servers never need it.
    endpoint ??= import("./endpoint.ts").then(({ createEndpoint }) => createEndpoint(services));
    return pacedReply(await (await endpoint)(message, caller, c), c.env, POOLS.withToken);
  });
}
