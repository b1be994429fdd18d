import { Fault } from "@signalbox/model";
import type { CallSecrets } from "../../../server/executor.ts";
import type { Reply } from "./reply.ts";
import type { OutgoingRequest } from "./request.ts";
import type { Transport } from "./transport.ts";

const MOST_REDIRECTS = 10;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** Any other header could be a credential under a name of the API's own, so it stays with its origin. */
const HARMLESS_HEADERS = /^(accept(-.*)?|content-type|idempotency-key|range|traceparent|user-agent)$/;

function redirected(request: OutgoingRequest, status: number, location: string, secrets: CallSecrets): OutgoingRequest {
  const refusal = (why: string) => new Fault("http-failed", `${request.url.host} redirected the request ${why}.`);
  const url = URL.canParse(location, request.url.href) ? new URL(location, request.url) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") throw refusal("to something that is not an HTTP URL");
  const next = { ...request, url, headers: new Map(request.headers) };
  if (status === 303 ? request.method !== "HEAD" : status <= 302 && request.method === "POST") {
    next.method = "GET";
    next.body = undefined;
    next.headers.delete("content-type");
  }
  if (url.origin === request.url.origin) return next;
  if (next.body && secrets.appearsIn(next.body)) throw refusal(`to ${url.host}, but its body holds a secret`);
  for (const [name, value] of next.headers) {
    if (!HARMLESS_HEADERS.test(name) || secrets.appearsIn(value)) next.headers.delete(name);
  }
  return next;
}

/** Sends a request, and follows redirects to the final reply. */
export async function follow(
  transport: Transport,
  first: OutgoingRequest,
  secrets: CallSecrets,
  signal: AbortSignal,
): Promise<Reply> {
  let request = first;
  for (let count = 0; count <= MOST_REDIRECTS; count++) {
    const reply = await transport.send(request, signal);
    const { location } = reply.headers;
    if (location === undefined || !REDIRECT_STATUSES.includes(reply.status)) return reply;
    request = redirected(request, reply.status, location, secrets);
  }
  throw new Fault("http-failed", `${first.url.host} redirected the request more than ${MOST_REDIRECTS} times.`);
}
