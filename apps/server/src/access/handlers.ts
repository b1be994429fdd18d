import type { Me } from "@signalbox/model/api";
import { LINK_REFUSED } from "@signalbox/model/scopes";
import { type Exchange, sourceOf } from "../http/exchange.ts";
import type { Caller, Handlers } from "../http/handler.ts";
import { PAGE_HEADERS } from "../http/headers.ts";
import { pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";
import { VERSION } from "../version.ts";
import { bearerOf, type Gate } from "./gate.ts";
import type { Identity } from "./tokens.ts";

async function signInWithToken(
  exchange: Exchange,
  identity: Identity,
  { engine }: Services,
  gate: Gate,
): Promise<void> {
  gate.cookie.write(exchange, gate.passes.issue("cookie", identity));
  await engine.record({
    by: identity.actor,
    action: "sign-in",
    details: { method: "token", from: sourceOf(exchange) },
  });
}

export function accessHandlers(services: Services, gate: Gate) {
  const { options, store } = services;
  const { tokens, passes, cookie, signIns } = gate;
  const server = { version: VERSION, publicUrl: options.publicUrl, store: store.dialect };
  const me = ({ actor, scopes, account }: Caller): Me => ({ name: actor.name, account, scopes, server });
  return {
    "GET /api/me": me,
    "POST /api/sign-in": async ({ body: { email, password }, exchange }) => {
      if (email !== undefined || password !== undefined)
        return me(await signIns.openByPassword(exchange, email ?? "", password ?? ""));
      const caller = await gate.identify(exchange);
      // A cookie must not renew itself, or a copy of it would outlive the sign-out.
      const identity = await tokens.identify(bearerOf(exchange) ?? "");
      if (identity) await signInWithToken(exchange, identity, services, gate);
      return me(caller);
    },
    "POST /api/sign-out": async ({ exchange, account, signInId, act }) => {
      if (account) await signIns.end(account, act, signInId);
      else await passes.withdraw(cookie.read(exchange) ?? "");
      cookie.write(exchange, "");
    },
    "GET /api/tokens": async ({ query }) => {
      const { items, next } = pageByName(await tokens.list(), query, (token) => token.name);
      return { tokens: items, next };
    },
    "POST /api/tokens": ({ body, act }) => tokens.create(body.name, body.scopes, act),
    "DELETE /api/tokens/:id": ({ params, act }) => tokens.revoke(params.id, act),
  } satisfies Handlers;
}

/**
 * Follows `/?token=…`, and takes the token out of the address bar. After a wrong one, the editor says so. While there is
 * no account, the link that a start prints leads to making the first.
 */
export async function signInByLink(
  exchange: Exchange,
  token: string,
  services: Services,
  gate: Gate,
): Promise<Response> {
  const printed = await gate.passes.identify("link", token);
  const identity = printed ?? (await gate.tokens.identify(token));
  if (identity) await signInWithToken(exchange, identity, services, gate);
  const refusal = identity ? undefined : services.guesses.refuse(exchange);
  if (refusal) throw refusal;
  const isFirst = printed && !(await gate.signIns.accounts.exist());
  const location = isFirst ? "/welcome" : identity ? "/" : `/${LINK_REFUSED}`;
  return new Response(null, { status: 303, headers: { ...PAGE_HEADERS, location, "cache-control": "no-store" } });
}
