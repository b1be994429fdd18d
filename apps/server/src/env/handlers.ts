import type { EnvEntry } from "@signalbox/engine";
import { notFound } from "@signalbox/model";
import type { Handlers } from "../http/handler.ts";
import { pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";

function viewOf(name: string, entry: EnvEntry | undefined) {
  if (!entry) throw notFound("environment value", name);
  return { name, value: entry.value, updatedAt: new Date(entry.setAt).toISOString() };
}

export const envHandlers = ({ engine }: Services) =>
  ({
    "GET /api/env": async ({ query }) => {
      const { env } = await engine.catalog();
      const { items, next } = pageByName(env.keys(), query, String, (name) => env.get(name));
      return { values: items.map((name) => viewOf(name, env.get(name))), next };
    },
    "GET /api/env/:name": async ({ params: { name } }) => viewOf(name, (await engine.catalog()).env.get(name)),
    "PUT /api/env/:name": async ({ params: { name }, body, act }) =>
      viewOf(name, await engine.recording(act).setEnv(name, body.value)),
    "DELETE /api/env/:name": ({ params: { name }, act }) => engine.recording(act).deleteEnv(name),
  }) satisfies Handlers;
