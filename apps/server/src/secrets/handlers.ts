import type { Handlers } from "../http/handler.ts";
import { pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";
import { Vault } from "./vault.ts";

export function secretHandlers(services: Services) {
  const vault = new Vault(services);
  return {
    "GET /api/secrets": async ({ query }) => {
      const { items, next } = pageByName(await vault.list(), query, ({ name }) => name);
      return { secrets: items, next };
    },
    "PUT /api/secrets/:name": ({ params, body, act }) => vault.set(params.name, body.value, act),
    "DELETE /api/secrets/:name": ({ params, act }) => vault.delete(params.name, act),
  } satisfies Handlers;
}
