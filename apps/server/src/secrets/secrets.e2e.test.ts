import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { serverForFile, serverForTest, unique } from "@signalbox/testing";
import { attempt, attempting, journalOf, setSecrets } from "@signalbox/testing/attempt";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const bearer = (url, name) => ({ url, headers: { authorization: `Bearer {{ secrets.${name} }}` } });

test("a text taken from a JSON secret, and a secret URL's password, are masked when they are echoed", async () => {
  const api = await mockHttp(({ headers }) => ({ body: [headers["x-key"], atob(headers.authorization.slice(6))] }));
  const url = api.url.replace("//", `//ann:${unique("pass%2F")}@`);
  await setSecrets(server, { account: JSON.stringify({ keys: { live: unique("key-") } }), url });
  const headers = { "x-key": "{{ JSON.parse(secrets.account).keys.live }}" };
  const { body } = await attempt(server, "http-request", { url: "{{ secrets.url }}", headers });
  expect(body).toEqual(["[secret]", "ann:[secret]"]);
});

test("a secret that is echoed back is in no reply, journal, log or file", async () => {
  const core = unique("core");
  await setSecrets(server, { crm: `${core} /"` });
  const api = await mockHttp(({ url, body, headers: { "x-key": key } }) => ({
    status: 400,
    headers: { "x-echo": key },
    body: { url, body, [key]: btoa(key) },
  }));
  const everywhere = { key: "{{ secrets.crm }}" };
  const config = {
    url: api.url,
    method: "POST",
    query: everywhere,
    body: everywhere,
    headers: { "x-key": everywhere.key },
  };
  const { runId } = await server.startRun(attempting("http-request", config));
  const { body } = await server.output(runId);
  expect(body).toEqual({ url: "/?key=[secret]", body: '{"key":"[secret]"}', "[secret]": "[secret]" });
  const files = readdirSync(server.data, { withFileTypes: true }).filter((entry) => entry.isFile());
  const seen = [
    JSON.stringify([await journalOf(server, runId), await server.client.list("GET /api/secrets")]),
    server.log,
    ...files.map(({ name }) => readFileSync(join(server.data, name), "latin1")),
  ];
  expect(seen.filter((text) => text.includes(core))).toEqual([]);
});

test("a long secret is masked in calls that did not read it, and a short one only in those that did", async () => {
  await setSecrets(server, { long: "a-long-secret", short: "blue" });
  const api = await mockHttp(() => ({ body: "a-long-secret blue" }));
  expect((await attempt(server, "http-request", { url: api.url })).body).toBe("[secret] blue");
  expect((await attempt(server, "http-request", bearer(api.url, "short"))).body).toBe("[secret] [secret]");
});

test("the path of a secret URL is masked, and so is a secret in an expression's error", async () => {
  const api = await mockHttp(({ url }) => ({ status: 404, body: `Cannot GET ${url}` }));
  await setSecrets(server, { chat: `${api.url}/services/T0/abcdef`, pin: "zq81" });
  expect((await attempt(server, "http-request", { url: "{{ secrets.chat }}" })).body).toBe("Cannot GET [secret]");
  const { error } = await attempt(server, "http-request", { url: "{{ JSON.parse(secrets.pin) }}" });
  expect([error.code, error.message.includes("zq81")]).toEqual(["expression-failed", false]);
});

test("of a secret that is a whole Authorization header, the token alone is masked too", async () => {
  const api = await mockHttp(({ headers }) => ({ body: `Bad key ${headers.authorization.slice(7)}` }));
  await setSecrets(server, { header: "Bearer sk-4417" });
  const config = { url: api.url, headers: { authorization: "{{ secrets.header }}" } };
  expect((await attempt(server, "http-request", config)).body).toBe("Bad key [secret]");
});

test("a call uses a secret's latest value, and once it is deleted sends nothing", async () => {
  const api = await mockHttp();
  for (const token of ["one", "two"]) {
    await setSecrets(server, { token });
    await attempt(server, "http-request", bearer(api.url, "token"));
  }
  await server.client.request("DELETE /api/secrets/:name", { params: { name: "token" } });
  const { error } = await attempt(server, "http-request", bearer(api.url, "token"));
  expect(error).toMatchObject({ code: "unknown-secret", message: expect.stringContaining('"token"') });
  expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer one", "Bearer two"]);
  expect((await server.fetch("/api/secrets/token", { method: "DELETE" })).status).toBe(404);
});

test("under another secret key a secret is unreadable, until it is set again", async () => {
  const [own, api] = [await serverForTest({ ...ALLOW_MOCKS }), await mockHttp()];
  await setSecrets(own, { token: "one" });
  own.options.env = { SIGNALBOX_SECRET_KEY: unique("another-secret-key") };
  await own.restart();
  const { error } = await attempt(own, "http-request", bearer(api.url, "token"));
  expect(error).toMatchObject({ code: "secret-unreadable", message: expect.stringContaining("SIGNALBOX_SECRET_KEY") });
  await setSecrets(own, { token: "two" });
  expect((await attempt(own, "http-request", bearer(api.url, "token"))).status).toBe(200);
});
