import { isOwnId, ownerOf } from "@signalbox/engine";
import { type Account, Fault, notFound } from "@signalbox/model";
import type { Handlers } from "../http/handler.ts";
import { pageById } from "../http/page.ts";
import { markdownView } from "../links/markdown.ts";
import type { Services } from "../services.ts";
import { TaskReader } from "./task-reader.ts";

function addressOf(account: Account | undefined): string {
  if (account) return account.email;
  throw new Fault("no-account", "A token has no tasks, so it has no deputy. Sign in with an account.");
}

export function taskHandlers(services: Services) {
  const { engine } = services;
  const tasks = new TaskReader(services);

  return {
    "GET /api/tasks": ({ account, query }) =>
      account ? tasks.list(account, query.decided ?? false, pageById(query)) : { tasks: [], next: null },

    "GET /api/tasks/:id": async ({ account, params }) => {
      const found = account && (await tasks.findFor(account, params.id));
      if (!found) throw notFound("task", params.id);
      return { ...(await tasks.detail(found)), messageHtml: String(await markdownView(found.question.message)) };
    },

    "POST /api/tasks/:id/decision": ({ account, params, body }) => {
      if (!account) throw notFound("task", params.id);
      return engine.decide(params.id, body, { person: account.email });
    },

    "POST /api/tasks/:id/reassign": async ({ actor, scopes, params, body }) => ({
      id: await engine.reassign(params.id, body.to, actor, scopes.includes("admin")),
    }),

    "GET /api/absence": async ({ account }) => ({ absence: account ? await tasks.absenceOf(account) : null }),
    "PUT /api/absence": ({ account, body, act }) => engine.recording(act).setAbsence(addressOf(account), body),
    "DELETE /api/absence": ({ account, act }) => engine.recording(act).setAbsence(addressOf(account), null),

    "GET /api/runs/:id/questions": ({ params, query }) => {
      if (!isOwnId(params.id)) throw notFound("run", params.id);
      return tasks.questionsOf(params.id, pageById(query));
    },

    "POST /api/runs/:id/test-decision": ({ params, body: { task, ...given }, actor }) => {
      if (ownerOf(task) !== params.id) throw notFound("task", task);
      return engine.decide(task, given, { tester: actor });
    },
  } satisfies Handlers;
}
