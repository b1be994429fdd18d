import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { graph, serverForFile, serverForTest, unique } from "@signalbox/testing";
import { attempt, attempting, journalOf, setSecrets } from "@signalbox/testing/attempt";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const bearer = (url, name) => ({ url, headers: { authorization: `Bearer {{ secrets.${name} }}` } });

test("a text taken from a JSON secret, and a secret URL's password, are masked when they are echoed", async () => {
  const api = await mockHttp(({ headers }) => ({ body: [headers["x-key"], atob(headers.authorization.slice(6))] }));
  const url = api.url.replace("//", `//ann:${unique("a-long-pass%2F")}@`);
  await setSecrets(server, { account: JSON.stringify({ keys: { live: unique("a-long-key-") } }), url });
  const headers = { "x-key": "{{ JSON.parse(secrets.account).keys.live }}" };
  const { body } = await attempt(server, "http-request", { url: "{{ secrets.url }}", headers });
  expect(body).toEqual(["[secret]", "ann:[secret]"]);
});

test("a secret that is echoed back is in no reply, journal, log or file", async () => {
  const core = unique("a-long-core");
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

/** What the step `step` gave to its run, and what the journal shows of it. */
async function givenAndShown(runId) {
  const given = await server.output(runId);
  const shown = (await journalOf(server, runId)).findLast(({ node, output }) => node === "step" && output).output;
  return { given, shown };
}
const calling = async (config) => givenAndShown((await server.startRun(attempting("http-request", config))).runId);

test("a reply is rewritten only for a secret of 16 characters that its own call sent", async () => {
  const [long, short] = ["sixteen-letters!", "fifteen-letters"];
  await setSecrets(server, { long, short });
  const api = await mockHttp(() => ({ body: [long, `a ${long}`, `a ${short}`] }));
  const bodies = async (config) => Object.values(await calling(config)).map(({ body }) => body);
  expect(await bodies(bearer(api.url, "long"))).toEqual(Array(2).fill(["[secret]", "a [secret]", `a ${short}`]));
  expect(await bodies(bearer(api.url, "short"))).toEqual([
    [long, `a ${long}`, `a ${short}`],
    ["[secret]", `a ${long}`, "a [secret]"],
  ]);
});

test("of a webhook, only a header or query value that is a whole secret is rewritten", async () => {
  const [boss, key, path] = ["maria@example.com", unique("a-long-key-"), unique("hook-")];
  await setSecrets(server, { boss, key, word: "test" });
  await server.publish(
    graph({ step: { type: "webhook", path }, done: { type: "finish", output: "{{ step }}" } }, "step -> done"),
  );
  const payload = { to: `anna${boss}`, cc: boss };
  const reply = await fetch(`${server.url}/hooks/${path}?key=${key}&to=anna${boss}&mode=test`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      authorization: `Bearer ${key}`,
      "x-key": `Basic ${btoa(`a:${key}`)}`,
    },
    body: JSON.stringify(payload),
  });
  const { given, shown } = await givenAndShown((await reply.json()).runId);
  expect(given).toMatchObject({
    payload,
    query: { key: "[secret]", to: `anna${boss}`, mode: "test" },
    headers: { authorization: "Bearer [secret]", "x-key": "Basic [secret]" },
  });
  expect(shown).toMatchObject({ payload: { ...payload, cc: "[secret]" }, query: { mode: "[secret]" } });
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
  expect((await calling(config)).shown.body).toBe("Bad key [secret]");
});

test("a credential header around a short secret is masked when it is echoed whole", async () => {
  const api = await mockHttp(({ headers }) => ({ body: [headers.authorization] }));
  await setSecrets(server, { brief: "twelve-chars" });
  expect((await calling(bearer(api.url, "brief"))).given.body).toEqual(["[secret]"]);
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
