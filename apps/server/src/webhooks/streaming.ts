import { MILLISECONDS_IN, measureJson } from "@signalbox/model";
import type { Context } from "hono";
import type { Env } from "../http/handler.ts";
import type { Audience } from "../streams/run-streams.ts";

/** A run may wait for a person for a week, and its caller should not. */
const LONGEST_SILENCE_MS = 5 * MILLISECONDS_IN.minutes;
/** This event does not wait for room in the pool of replies, so it has to be small. */
const LARGEST_BODY = 2 ** 20;

export const asksForStream = (c: Context<Env>): boolean =>
  /\btext\/event-stream\b/i.test(c.env.incoming.headers.accept ?? "");

/** The caller may be anybody. It hears only the Agents that say so, and only until it has its reply. */
export const CALLER: Audience = {
  scopes: [],
  hears: (definition, written) => definition.streamsToCaller?.(written) ?? false,
  lastEvents({ response }, silentMs) {
    if (!response) return silentMs > LONGEST_SILENCE_MS ? [] : undefined;
    const { status, body } = response;
    return [{ type: "response", status, body: measureJson(body).size > LARGEST_BODY ? undefined : body }];
  },
};
