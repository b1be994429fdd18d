import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { withFieldsOf } from "@signalbox/engine";
import { Fault, pausedFault } from "@signalbox/model";
import { type Method, paramNames, ROUTES, type Route, type RouteKey, text } from "@signalbox/model/api";
import { checkShape } from "@signalbox/model/file";
import { getQueryParams } from "hono/utils/url";
import { z } from "zod";
import { Discretion } from "../access/discretion.ts";
import type { Gate } from "../access/gate.ts";
import { actsOf } from "../audit/acts.ts";
import type { Services } from "../services.ts";
import type { RequestCounts } from "../status/request-counts.ts";
import { refuseIfBusy } from "./admission.ts";
import { type ApiRouter, sendResponse } from "./api-router.ts";
import { parseBody, readBody } from "./body.ts";
import type { BodyReaders, Caller, Handlers } from "./handler.ts";
import { POOLS } from "./pools.ts";
import { problemOf, problemReply, toFault } from "./problem.ts";
import { sendJson, writeJson } from "./replies.ts";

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

function queryOf(url: string): Record<string, string | undefined> {
  const fields = Object.entries(getQueryParams(url) as Record<string, string[]>).map(([name, values]) => {
    if (values.length > 1) throw new Fault("invalid-field", `The query gives \`${name}\` more than once.`, 400);
    return [name, values[0]];
  });
  return Object.fromEntries(fields);
}

/** A program sends one query, such as `?wait=10000`, again and again, so a route keeps the last that it has checked. */
function queryReader(schema: z.ZodType): (url?: string) => unknown {
  let last: { text: string; query: unknown } | undefined;
  return (url = "") => {
    const text = url.includes("?") ? url.slice(url.indexOf("?")) : "";
    if (last?.text !== text) last = { text, query: checkShape(schema, queryOf(`http://server/${text}`), "The query") };
    return last.query;
  };
}

/** Values that went through a run are in the replies of these routes. A run's file is what its author wrote. */
const RUN_DATA = /\/(runs|firings|replay|saved-signals|inbox|tasks)(?!.*\/file$)/;

/** Serves every route: admits the caller, checks the request, calls its handler, and writes the reply. */
export function mountApi(router: ApiRouter, services: Services, { handlers, bodyReaders, gate, counts }: Api): void {
  const { engine, log } = services;
  const discretion = new Discretion(services);
  const logsRequests = log.isLevelEnabled("debug");
  for (const [key, route] of Object.entries(ROUTES) as [RouteKey, Route][]) {
    const [method, path] = key.split(" ") as [Method, string];
    const handle = handlers[key] as (request: unknown) => Promise<object | undefined>;
    const toBody =
      bodyReaders[key] ??
      (async (bytes: Buffer) => checkShape(route.body ?? NOTHING, await parseBody(bytes), "The body"));
    const pathSchema = route.params ?? paramsSchema(path);
    const readQuery = queryReader(route.query ?? NOTHING);
    const [hasRunData, namesRun] = [RUN_DATA.test(path), path.startsWith("/api/runs/:id")];
    // These would list the engine's refusal for each run, and reply 200.
    const isBarred = services.options.paused && method !== "GET" && path.startsWith("/api/bulk/");
    const count = counts.counterFor(key);
    const actOf = actsOf(key, route);
    const bodyPools = route.scope === "public" || route.scope === "signed-in" ? POOLS.withoutToken : POOLS.withToken;

    router.add(method, path, async (exchange, inPath) => {
      const { incoming } = exchange;
      const began = performance.now();
      const runId = namesRun ? inPath.id : undefined;
      let response: Response;
      let status = route.status ?? 200;
      let caller = NOBODY;
      try {
        if (route.scope !== "public") caller = await gate.admit(exchange, route, runId);
        const { actor, scopes, account, signInId } = caller;
        if (isBarred) throw pausedFault();
        const params = checkShape(pathSchema, inPath, "The path");
        const query = readQuery(incoming.url);
        let body: unknown;
        if (method !== "GET") {
          const { bytes } = await readBody(exchange, bodyPools);
          refuseIfBusy(services);
          body = await toBody(bytes, exchange);
          // Others have had their turn meanwhile.
          refuseIfBusy(services);
        }
        const header = (name: string) => incoming.headers[name];
        const act = actOf(exchange, actor, params, body);
        const reply = await handle({ params, query, body, header, actor, scopes, account, signInId, act, exchange });
        if (!act.recorded) await engine.record(withFieldsOf(reply, act));
        if (reply === undefined) response = new Response(null, { status: 204 });
        // `instanceof` would be slow here: node-server gives Response a `Symbol.hasInstance`.
        else if (Object.getPrototypeOf(reply) === Response.prototype || reply === RESPONSE_ALREADY_SENT)
          response = reply as Response;
        else {
          const json = await writeJson({ reply, scopes, hasRunData, runId }, discretion);
          response = sendJson(exchange, status, json, (reply as { revision?: number }).revision);
        }
      } catch (error) {
        const fault = toFault(error, log);
        response = problemReply(fault, await discretion.withoutLinks(JSON.stringify(problemOf(fault)), caller.scopes));
      }
      if (response !== RESPONSE_ALREADY_SENT) status = response.status;
      const ms = performance.now() - began;
      count(status, ms);
      // The route's pattern and not the address, so that no key or token can reach the log.
      if (logsRequests) log.debug({ route: key, status, ms: Math.round(ms) }, "Request");
      sendResponse(exchange, response);
    });
  }
}
