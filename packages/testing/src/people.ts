import { Client } from "@signalbox/client";
import type { Sent } from "@signalbox/model/api";
import { unique } from "./pipelines.ts";
import type { TestServer } from "./server.ts";

export const PASSWORD = "four otters row upstream";

export const postJson = (url: string, body: unknown, headers: Record<string, string> = {}): Promise<Response> =>
  fetch(url, {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "content-type": "application/json", ...headers },
  });

/** Acts as the browser that got this reply: `headers` for `fetch`, and a client that sends them. */
export function browserOf(server: TestServer, reply: Response) {
  if (!reply.ok) throw new Error(`The sign-in was refused with ${reply.status}.`);
  const headers = { cookie: reply.headers.getSetCookie()[0]?.split(";")[0] ?? "", origin: server.url };
  const withCookie: typeof fetch = (url, init) =>
    fetch(url, { ...init, headers: { ...Object.fromEntries(new Headers(init?.headers)), ...headers } });
  return { headers, client: new Client({ url: server.url, retries: 0, fetch: withCookie }) };
}

/** Someone who has accepted an invitation with `PASSWORD`, and is signed in. */
export async function newPerson(server: TestServer, fields: Partial<Sent<"POST /api/users", "body">> = {}) {
  const body = { email: `${unique("u")}@example.test`, ...fields };
  const account = await server.client.request("POST /api/users", { body });
  const accepted = await postJson(server.url + new URL(account.invitation).pathname, { password: PASSWORD });
  return { ...account, ...browserOf(server, accepted) };
}
