/* Every route that changes something is audited unless it says otherwise, so a new one cannot be forgotten. */

import { type PendingAct, withFieldsOf } from "@signalbox/engine";
import { type Actor, type Answer, type JsonObject, verdictIn } from "@signalbox/model";
import { actionOf, auditOf, type Route } from "@signalbox/model/api";
import { bearerOf } from "../access/gate.ts";
import type { Exchange } from "../http/exchange.ts";

/** What a route that is not audited gives its handler. */
const NO_ACT: PendingAct = Object.freeze({ by: { kind: "server" as const }, action: "", recorded: true });

/** Gives what a request to this route will add to the audit log, if it succeeds. */
export function actsOf(key: string, route: Route) {
  const [audit, action, fields] = [auditOf(key, route), actionOf(route), route.auditFields];
  return (exchange: Exchange, actor: Actor, params: object, body: unknown): PendingAct => {
    if (audit !== "always" && !(audit === "by-hand" && bearerOf(exchange) === undefined)) return NO_ACT;
    const [[, target] = [], ...others] = Object.entries(params);
    const details = others.length > 0 ? Object.fromEntries(others) : undefined;
    return withFieldsOf(body, { by: actor, action, target: target?.toString(), details, fields });
  };
}

/** What is kept of an answer: its verdict, if it has one, and nothing else of its payload. */
export function answerDetails({ signal, payload = null }: Answer): JsonObject {
  const approved = verdictIn(payload);
  return approved === undefined ? { signal } : { signal, approved };
}
