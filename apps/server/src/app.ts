import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Fault } from "@signalbox/model";
import { type Context, Hono } from "hono";
import { RegExpRouter } from "hono/router/reg-exp-router";
import type { Gate } from "./access/gate.ts";
import { signInByLink } from "./access/handlers.ts";
import { invitationRoutes } from "./accounts/invitations.ts";
import { signInRoutes } from "./accounts/sign-in-routes.ts";
import { createApi } from "./api.ts";
import { connectionPages } from "./connections/connecting.ts";
import { formRoutes, requestRoutes } from "./forms/routes.ts";
import { ApiRouter } from "./http/api-router.ts";
import { editorFiles } from "./http/editor-files.ts";
import type { Env } from "./http/handler.ts";
import { mountApi } from "./http/mount.ts";
import { problemReply, toFault } from "./http/problem.ts";
import { linkRoutes } from "./links/routes.ts";
import { mcpRoutes } from "./mcp/routes.ts";
import { pipelineSchema } from "./reference/handlers.ts";
import type { Services } from "./services.ts";
import { webhookRoutes } from "./webhooks/routes.ts";

function noSuchRoute(api: ApiRouter, app: Hono<Env>, { req: { method, path }, env }: Context<Env>): Fault {
  const allow = ["GET", "POST", "PUT", "PATCH", "DELETE"]
    .filter((other) => api.takes(other, env) || app.router.match(other, path)[0].length > 0)
    .join(", ");
  if (allow) return new Fault("method-not-allowed", `This address takes ${allow}, and not ${method}.`, 405, { allow });
  return new Fault("not-found", "There is no such route. /api/reference lists them all.", 404);
}

/** All that the server answers. */
export function createListener(services: Services, gate: Gate): RequestListener {
  const api = new ApiRouter(services.log);
  mountApi(api, services, createApi(services, gate));
  const serveOthers = getRequestListener(createApp(services, gate, api).fetch);
  return (incoming, outgoing) => {
    if (!api.serve({ incoming, outgoing })) void serveOthers(incoming, outgoing);
  };
}

/** What is not the API: the ways in that need no token, and the editor. */
export function createApp(services: Services, gate: Gate, api: ApiRouter): Hono<Env> {
  // Named, so that a path which fits two routes stops the start. Left to choose, Hono would take a slower router.
  const app = new Hono<Env>({ router: new RegExpRouter() });
  app.route("/hooks", webhookRoutes(services, gate.tokens));
  app.route("/auth", signInRoutes(services, gate));
  app.route("/connections", connectionPages(services));
  app.route("/forms", formRoutes(services, gate));
  app.route("/requests", requestRoutes(services));
  app.route("/invitations", invitationRoutes(services, gate));
  app.route("/links", linkRoutes(services));
  app.route("/mcp", mcpRoutes(services, gate));
  app.get("/pipeline.schema.json", async (c) => c.json(await pipelineSchema()));
  app.onError((error) => problemReply(toFault(error, services.log)));

  // As a wildcard route, the editor would be a second match for every request, and so slow them all.
  const editor = editorFiles();
  return app.notFound(async (c) => {
    const { method, path } = c.req;
    const isApi = /^\/api(\/|$)/.test(path);
    if (isApi) await gate.identify(c.env);
    if (isApi || (method !== "GET" && method !== "HEAD")) throw noSuchRoute(api, app, c);
    const token = path === "/" ? c.req.query("token") : undefined;
    return token === undefined ? editor.fetch(c.req.raw, c.env) : signInByLink(c.env, token, services, gate);
  });
}
