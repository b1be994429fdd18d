import { Fault } from "@signalbox/model";
import { type Method, paramNames, ROUTES, type Route, type RouteKey, text } from "@signalbox/model/api";
import { checkShape } from "@signalbox/model/file";
import type { Context, Hono } from "hono";
import { z } from "zod";
import type { Gate } from "../access/gate.ts";
import type { Services } from "../services.ts";
import type { RequestCounts } from "../status/request-counts.ts";
import { refuseIfBusy } from "./admission.ts";
import { parseBody, readBody } from "./body.ts";
import type { BodyReaders, Caller, Env, Handlers } from "./handler.ts";
import { JSON_HEADERS } from "./headers.ts";
import { problemReply, toFault } from "./problem.ts";
import { takeRoomFor } from "./reply-room.ts";

export interface Api {
  handlers: Required<Handlers>;
  bodyReaders: BodyReaders;
  gate: Gate;
  counts: RequestCounts;
}

const NOTHING = z.strictObject({});
const NOBODY: Caller = { actor: { kind: "server", name: "" }, scopes: [] };
/** The ids that the server makes hold nothing that a database cannot compare. */
const plainId = text.regex(/^[^\p{Cc}\p{Cs}]*$/u, "must not hold control characters");

function paramsSchema(path: string): z.ZodObject {
  return z.object(Object.fromEntries(paramNames(path).map((name) => [name, plainId])));
}

function queryOf(c: Context<Env>): Record<string, string | undefined> {
  const fields = Object.entries(c.req.queries()).map(([name, values]) => {
    if (values.length > 1) throw new Fault("invalid-field", `The query gives \`${name}\` more than once.`, 400);
    return [name, values[0]];
  });
  return Object.fromEntries(fields);
}

function toResponse(reply: unknown, route: Route, c: Context<Env>): Response {
  if (reply === undefined) return new Response(null, { status: 204 });
  // `instanceof` would be slow here: node-server gives Response a `Symbol.hasInstance`.
  if (Object.getPrototypeOf(reply) === Response.prototype) return reply as Response;
  const { revision } = reply as { revision?: number };
  const headers = revision === undefined ? JSON_HEADERS : { ...JSON_HEADERS, etag: `"${revision}"` };
  const json = JSON.stringify(reply);
  takeRoomFor(json, c.env);
  return new Response(json, { status: route.status ?? 200, headers });
}

/** Serves every route. Each is one function with no middleware around it, which is Hono's fastest path. */
export function mountApi(app: Hono<Env>, services: Services, { handlers, bodyReaders, gate, counts }: Api): void {
  const { log } = services;
  const logsRequests = log.isLevelEnabled("debug");
  for (const [key, route] of Object.entries(ROUTES) as [RouteKey, Route][]) {
    const [method, path] = key.split(" ") as [Method, string];
    const handle = handlers[key] as (request: unknown) => unknown;
    const toBody =
      bodyReaders[key] ?? ((bytes: Buffer) => checkShape(route.body ?? NOTHING, parseBody(bytes), "The body"));
    const pathSchema = route.params ?? paramsSchema(path);
    const querySchema = route.query ?? NOTHING;
    const noQuery = querySchema.safeParse({}).data;
    const count = counts.counterFor(key);

    app.on(method, path, async (c) => {
      const { incoming } = c.env;
      const began = performance.now();
      let response: Response;
      try {
        const { actor, scopes } = route.scope === "public" ? NOBODY : await gate.admit(c, route);
        const params = checkShape(pathSchema, c.req.param(), "The path");
        const query = (!incoming.url?.includes("?") && noQuery) || checkShape(querySchema, queryOf(c), "The query");
        let body: unknown;
        if (method !== "GET") {
          const bytes = await readBody(c);
          refuseIfBusy(services);
          body = toBody(bytes, c);
        }
        const header = (name: string) => incoming.headers[name];
        response = toResponse(await handle({ params, query, body, header, actor, scopes, c }), route, c);
      } catch (error) {
        response = problemReply(toFault(error, log));
      }
      const ms = performance.now() - began;
      count(response.status, ms);
      // The route's pattern and not the address, so that no key or token can reach the log.
      if (logsRequests) log.debug({ route: key, status: response.status, ms: Math.round(ms) }, "Request");
      return response;
    });
  }
}
