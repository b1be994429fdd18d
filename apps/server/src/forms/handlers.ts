import type { Handlers } from "../http/handler.ts";
import { pageById, pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";
import { Requests } from "./requests.ts";

export function formHandlers(services: Services) {
  const { engine, options } = services;
  const requests = new Requests(services);
  return {
    "GET /api/forms": async ({ query, account, scopes }) => {
      const all = account || scopes.includes("read") ? (await engine.catalog()).forms() : [];
      const { items, next } = pageByName(all, query, ({ path }) => path);
      const forms = items.map(({ path, title, access }) => ({
        path,
        title,
        access,
        url: `${options.publicUrl}/forms/${path}`,
      }));
      return { forms, next };
    },
    "GET /api/requests": ({ query, account }) =>
      account ? requests.sentBy(account.email, pageById(query)) : { requests: [], next: null },
  } satisfies Handlers;
}
