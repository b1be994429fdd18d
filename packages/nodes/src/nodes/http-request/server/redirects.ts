import { Fault } from "@signalbox/model";
import type { CallSecrets } from "../../../server/executor.ts";
import type { FinalReply, Reply } from "./reply.ts";
import type { OutgoingRequest } from "./request.ts";

const MOST_REDIRECTS = 10;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** Any other header could be a credential under a name of the API's own, so it stays with its origin. */
const HARMLESS_HEADERS = /^(accept(-.*)?|content-type|idempotency-key|range|traceparent|user-agent)$/;

/** Headers are read as Latin-1, but a Location that is not ASCII is UTF-8. Either way its bytes are what is meant. */
export const withBytesEncoded = (location: string) =>
  location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

/** A Cookie header with what a reply has set. A later value replaces an earlier one of its name. */
function withCookies(header: string | undefined, setCookies: string[]): string {
  const pairs = [...(header?.split(";") ?? []), ...setCookies.map((line) => line.split(";", 1)[0] as string)];
  return [...new Map(pairs.map((pair) => [pair.split("=", 1)[0]?.trim(), pair.trim()])).values()].join("; ");
}

async function redirected(
  request: OutgoingRequest,
  reply: Reply,
  location: string,
  secrets: Pick<CallSecrets, "appearsIn">,
) {
  const refusal = (why: string) => new Fault("http-failed", `${request.url.host} redirected the request ${why}.`);
  const url = URL.parse(location, request.url.href);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") throw refusal("to something that is not an HTTP URL");
  const next = { ...request, url, headers: new Map(request.headers) };
  if (reply.status === 303 ? request.method !== "HEAD" : reply.status <= 302 && request.method === "POST") {
    next.method = "GET";
    next.body = undefined;
    next.headers.delete("content-type");
  }
  if (url.origin === request.url.origin) {
    const set = reply.headers["set-cookie"];
    if (set) next.headers.set("cookie", withCookies(next.headers.get("cookie"), set));
    return next;
  }
  if (next.body && secrets.appearsIn(String(await next.body.read()))) {
    throw refusal(`to ${url.host}, but its body holds a secret`);
  }
  for (const [name, value] of next.headers) {
    if (!HARMLESS_HEADERS.test(name) || secrets.appearsIn(value)) next.headers.delete(name);
  }
  return next;
}

/** Sends a request, and follows redirects to the final reply, which is given the cookies of them all. */
export async function follow(
  first: OutgoingRequest,
  send: (request: OutgoingRequest) => Promise<Reply>,
  secrets: Pick<CallSecrets, "appearsIn">,
): Promise<FinalReply> {
  const cookies: string[] = [];
  let request = first;
  for (let count = 0; count <= MOST_REDIRECTS; count++) {
    const reply = await send(request);
    cookies.push(...(reply.headers["set-cookie"] ?? []));
    const location = reply.headers.location?.[0];
    if (location === undefined || !REDIRECT_STATUSES.includes(reply.status)) {
      const headers = cookies.length > 0 ? { ...reply.headers, "set-cookie": cookies } : reply.headers;
      return { ...reply, headers, url: request.url, method: request.method };
    }
    request = await redirected(request, reply, withBytesEncoded(location), secrets);
  }
  throw new Fault("http-failed", `${first.url.host} redirected the request more than ${MOST_REDIRECTS} times.`);
}
