import { STATUS_CODES } from "node:http";
import { StoreUnavailable } from "@signalbox/engine";
import { Fault } from "@signalbox/model";
import type { Logger } from "pino";
import { JSON_HEADERS } from "./headers.ts";

/** The client repeats any request that is refused with this code or `shutting-down`, so nothing may have been done. */
export const overloaded = (): Fault =>
  new Fault("overloaded", "The server has more work than it can take, and did nothing. Try again shortly.", 503);

export const shuttingDown = (): Fault =>
  new Fault("shutting-down", "The server is stopping, and did nothing. Try again shortly.", 503);

/** What to tell the caller. An error that is the server's own goes to the log, and its text stays there. */
export function toFault(error: unknown, log: Logger): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof StoreUnavailable) return new Fault("store-unavailable", error.message, 503);
  log.error({ err: error }, "A request failed");
  return new Fault("internal", "Something went wrong in the server. Its log has the details.", 500);
}

/** An RFC 9457 problem. */
export function problemOf({ status, code, message, details }: Fault): object {
  return { ...details, type: "about:blank", title: STATUS_CODES[status], status, code, detail: message };
}

export function problemReply(fault: Fault, json = JSON.stringify(problemOf(fault))): Response {
  const { status, details } = fault;
  const headers: Record<string, string> = { ...JSON_HEADERS, "content-type": "application/problem+json" };
  if (status === 401) headers["www-authenticate"] = `${details?.challenge ?? "Bearer"}`;
  if (status === 429 || status === 503) headers["retry-after"] = `${details?.retryAfter ?? 1}`;
  if (details?.allow) headers.allow = `${details.allow}`;
  return new Response(json, { status, headers });
}
