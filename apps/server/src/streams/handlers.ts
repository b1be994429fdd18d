import { notFound } from "@signalbox/model";
import { ROUTES } from "@signalbox/model/api";
import type { Gate } from "../access/gate.ts";
import type { Handlers } from "../http/handler.ts";
import type { Services } from "../services.ts";
import { RunStreams } from "./run-streams.ts";

export function streamHandlers(services: Services, gate: Gate) {
  const streams = new RunStreams(services);
  return {
    "GET /api/runs/:id/stream": async ({ params: { id }, query, header, scopes, exchange }) => {
      if (!(await services.engine.read.versionsOfRun(id))) throw notFound("run", id);
      const lastEventId = header("last-event-id") ?? "";
      const after = /^\d{1,15}$/.test(lastEventId) ? Number(lastEventId) : (query.after ?? 0);
      const isAdmitted = () => gate.stillAdmits(exchange, ROUTES["GET /api/runs/:id/stream"], scopes);
      return streams.reply(exchange, id, after, { scopes, isAdmitted });
    },
  } satisfies Handlers;
}
