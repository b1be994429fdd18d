import type { Me } from "@signalbox/model/api";
import { LINK_REFUSED } from "@signalbox/model/scopes";
import type { Context } from "hono";
import type { Caller, Env, Handlers } from "../http/handler.ts";
import { PAGE_HEADERS } from "../http/headers.ts";
import { pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";
import { VERSION } from "../version.ts";
import { bearerOf, type Gate } from "./gate.ts";

export function accessHandlers({ options, store }: Services, gate: Gate) {
  const { tokens, passes, cookie } = gate;
  const server = { version: VERSION, publicUrl: options.publicUrl, store: store.dialect };
  const me = ({ actor, scopes }: Caller): Me => ({ name: actor.name, scopes, server });
  return {
    "GET /api/me": me,
    "POST /api/sign-in": async (request) => {
      // A cookie must not renew itself, or a copy of it would outlive the sign-out.
      if (bearerOf(request.c) !== undefined) {
        cookie.write(request.c, passes.issue("cookie", await gate.identify(request.c)));
      }
      return me(request);
    },
    "POST /api/sign-out": async ({ c }) => {
      await passes.withdraw(cookie.read(c) ?? "");
      cookie.write(c, "");
    },
    "GET /api/tokens": async ({ query }) => {
      const { items, next } = pageByName(await tokens.list(), query, (token) => token.name);
      return { tokens: items, next };
    },
    "POST /api/tokens": ({ body, actor }) => tokens.create(body.name, body.scopes, actor.name),
    "DELETE /api/tokens/:id": ({ params }) => tokens.revoke(params.id),
  } satisfies Handlers;
}

/** Follows `/?token=…`, and takes the token out of the address bar. After a wrong one, the editor says so. */
export async function signInByLink(
  c: Context<Env>,
  token: string,
  { guesses }: Services,
  gate: Gate,
): Promise<Response> {
  const identity = (await gate.tokens.identify(token)) ?? (await gate.passes.identify("link", token));
  if (identity) gate.cookie.write(c, gate.passes.issue("cookie", identity));
  const refusal = identity ? undefined : guesses.refuse(c);
  if (refusal) throw refusal;
  const location = identity ? "/" : `/${LINK_REFUSED}`;
  return new Response(null, { status: 303, headers: { ...PAGE_HEADERS, location, "cache-control": "no-store" } });
}
