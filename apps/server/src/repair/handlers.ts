import type { Handlers } from "../http/handler.ts";
import type { Services } from "../services.ts";
import { moveBeforeRetry, moveRuns } from "./move-runs.ts";

export function repairHandlers(services: Services) {
  const { engine } = services;
  return {
    "POST /api/bulk/move": ({ body, actor, act }) => {
      act.target = body.runId;
      return moveRuns(services, body, actor);
    },
    "POST /api/runs/:id/retry": async ({ params: { id }, body, actor, act }) => {
      const { restart, force, endedAt, version: to, ...fields } = body;
      if (to !== undefined) {
        await moveBeforeRetry(services, id, { to, force, ...fields }, actor);
        act.details = { version: to };
      }
      return engine.recording(act).retry(id, actor, { restart, force, endedAt });
    },
    "POST /api/runs/:id/skip": ({ params, body, actor, act }) => engine.recording(act).skip(params.id, body, actor),
    "GET /api/runs/:id/vars": async ({ params }) => ({ vars: await engine.variables(params.id) }),
    "PATCH /api/runs/:id/vars": async ({ params, body, actor, act }) => ({
      vars: await engine.recording(act).changeVariables(params.id, body, actor),
    }),
  } satisfies Handlers;
}
