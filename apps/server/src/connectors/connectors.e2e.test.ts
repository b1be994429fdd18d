import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderForTest, ONE_DAY, sequence, serverForFile, serverForTest, unique } from "@signalbox/testing";
import { attempt, journalOf, setSecrets } from "@signalbox/testing/attempt";
import { commandLine } from "@signalbox/testing/command";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { oauthProviderForFile } from "@signalbox/testing/oauth-provider";
import { expect, test } from "vitest";

const [server, provider] = await Promise.all([serverForFile(ALLOW_MOCKS), oauthProviderForFile()]);
const { client } = server;
const { signalbox } = commandLine(server);
const KEY = "made-up-key-of-some-length";
await setSecrets(server, { key: KEY });
const BEARER = { type: "bearer", token: "{{ secrets.key }}" };

function documentOf(url, { path = "/notes", field = "text" } = {}) {
  const schema = { type: "object", required: [field], properties: { [field]: { type: "string" } } };
  const content = { "application/json": { schema } };
  const post = { operationId: "notes/add", requestBody: { required: true, content }, responses: { 201: { content } } };
  return {
    openapi: "3.0.3",
    info: { title: "Notes" },
    servers: [{ url }],
    paths: { [path]: { post, get: { operationId: "list" } } },
  };
}
const adding = (connector) => ({ type: "connector", connector, operation: "notes/add", body: { text: "Hi" } });
const listing = (connector, more) => attempt(server, "connector", { connector, operation: "list", ...more });
const stateOf = (id) => client.request("GET /api/pipelines/:id", { params: { id } });
const urlsOf = ({ requests }) => requests.map(({ url }) => url);

test("a version keeps its operations, and a newer document says what would no longer fit", async () => {
  const [api, name] = [await mockHttp(() => ({ body: { text: "kept" } })), unique("c")];
  await client.setConnector(name, { document: documentOf(api.url) });
  const id = await server.publish(
    sequence({ add: adding(name), done: { type: "finish", output: "{{ add.body.text }}" } }),
  );
  const run = async () => server.output((await client.start(id)).runId);

  const renamed = { document: documentOf(api.url, { field: "words" }) };
  const { changes, breaks } = await client.setConnector(name, renamed, { dryRun: true });
  expect(changes).toEqual({ added: [], changed: ["notes/add"], removed: [] });
  expect(breaks.map(({ pipeline, node, code }) => [pipeline, node, code])).toEqual([
    [id, "done", "undeclared-field"],
    [id, "add", "missing-field"],
  ]);
  expect((await stateOf(id)).unpublishedChanges).toBe(false);

  await client.setConnector(name, { document: documentOf(api.url, { path: "/v2/notes" }) });
  await server.restart();
  expect([await run(), (await stateOf(id)).unpublishedChanges]).toEqual(["kept", true]);
  const replay = () => client.request("POST /api/pipelines/:id/replay", { params: { id }, body: {} });
  expect(await replay()).toMatchObject({ same: 0, unknown: 1 });
  expect([(await client.publish(id)).version, (await client.publish(id)).version]).toEqual([2, 2]);
  await run();
  expect(urlsOf(api)).toEqual(["/notes", "/v2/notes"]);
  expect(await replay()).toMatchObject({ same: 1, unknown: 1 });
  await expect(client.request("DELETE /api/connectors/:name", { params: { name } })).rejects.toMatchObject({
    code: "connector-in-use",
  });
});

test("a run that is retried on a version with a mended operation sends that, as another request", async () => {
  const [api, name] = [await mockHttp(({ url }) => ({ status: url === "/notes" ? 500 : 200 })), unique("c")];
  await client.setConnector(name, { document: documentOf(api.url) });
  const { runId, pipeline } = await server.startRun(sequence({ add: adding(name) }));
  expect((await client.run(runId, { wait: 20_000 })).status).toBe("failed");
  await client.setConnector(name, { document: documentOf(api.url, { path: "/mended" }) });
  await client.publish(pipeline);
  await client.retry(runId, { version: "latest" });
  await server.output(runId);
  expect(urlsOf(api)).toEqual(["/notes", "/mended"]);
  expect(new Set(api.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(2);
});

test("auth goes only to the origin that it was set for, and is neither shown nor stored in a run", async () => {
  const echo = ({ headers }) => ({ body: { got: headers.authorization ?? null } });
  const [home, other, name] = [await mockHttp(echo), await mockHttp(echo), unique("c")];
  const auth = { type: "bearer", token: "a-made-up-token-written-out" };
  const shown = await client.setConnector(name, { document: documentOf(home.url), auth });
  expect(shown).toMatchObject({ auth: { type: "bearer", token: "[secret]" }, authOrigin: home.url });
  const { runId } = await server.startRun(sequence({ add: adding(name) }));
  await server.output(runId);
  expect(home.requests[0].headers.authorization).toBe(`Bearer ${auth.token}`);
  expect(JSON.stringify(await journalOf(server, runId))).not.toContain(auth.token);

  for (const change of [{ document: documentOf(other.url), auth }, { baseUrl: other.url }]) {
    await client.setConnector(name, change);
    expect((await listing(name)).body).toEqual({ got: null });
  }
  await expect(client.setConnector(name, { baseUrl: other.url, auth: shown.auth })).rejects.toThrow(
    "Enter `auth.token` again",
  );
  await expect(client.setConnector(name, { auth: { ...BEARER, token: "{{ run.id }}" } })).rejects.toThrow(
    "only secrets and env",
  );
  await client.setConnector(name, { baseUrl: other.url, auth: BEARER });
  await listing(name);
  expect(other.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
});

test("a connector has HTTP Request's paging, retries and keys", async () => {
  const api = await mockHttp((_, count) =>
    count === 2 ? { status: 503 } : { body: [count], headers: count === 1 ? { link: "<?page=2>; rel=next" } : {} },
  );
  const name = unique("c");
  await client.request("PUT /api/env/:name", { params: { name: "header" }, body: { value: "X-Key" } });
  await client.setConnector(name, {
    document: documentOf(api.url),
    auth: { type: "header", name: "{{ env.header }}", value: "{{ secrets.key }}" },
  });
  const retry = { attempts: 2, backoff: { value: 1, unit: "milliseconds" } };
  expect(await listing(name, { paging: { by: "link" }, retry })).toMatchObject({ items: [1, 3], pages: 2 });
  expect(api.requests.map(({ headers }) => headers["x-key"])).toEqual([KEY, KEY, KEY]);
  expect((await listing(name, { replyAs: "file" })).body).toMatchObject({ base64: btoa("[4]") });
});

test("a connector signs in through a connection", async () => {
  const params = { name: unique("c") };
  await client.request("PUT /api/connections/:name", { params, body: provider.connection });
  const auth = { type: "connection", connection: params.name };
  await client.setConnector(params.name, {
    document: documentOf(new URL(provider.api).origin, { path: "/api" }),
    auth,
  });
  expect(await listing(params.name)).toHaveProperty("error");
  await fetch(await provider.allow((await client.request("POST /api/connections/:name/connect", { params })).url));
  expect(await listing(params.name)).toMatchObject({ status: 200 });
});

test("a document is fetched by its URL, and its own address is the base of a relative server", async () => {
  const yaml = "openapi: 3.1.0\nservers: [{url: /api}]\npaths: {/notes: {get: {operationId: list}}}\n";
  const [site, name] = [await mockHttp(({ url }) => (url === "/gone" ? { status: 404 } : { body: yaml })), unique("c")];
  await expect(client.setConnector(name, { url: `${site.url}/gone` })).rejects.toThrow("replied 404");
  expect(await client.setConnector(name, { url: `${site.url}/a.yaml` })).toMatchObject({
    format: "yaml",
    server: `${site.url}/api`,
  });
  await expect(client.setConnector(name, { document: yaml }, { ifRevision: 0 })).rejects.toMatchObject({ status: 412 });
  const guarded = await serverForTest();
  await expect(guarded.client.setConnector(name, { url: `${site.url}/a.yaml` })).rejects.toThrow("--allow-host");

  const draft = sequence({ list: { type: "connector", connector: name, operation: "list" } });
  const { runId } = await client.request("POST /api/pipelines/:id/test-runs", {
    params: { id: name },
    body: { draft },
  });
  await server.output(runId);
  expect(urlsOf(site)).toEqual(["/gone", "/a.yaml", "/api/notes"]);
});

test("a live run's connector is deleted only by force, and the run can be retried once it is back", async () => {
  const [api, name] = [await mockHttp(), unique("c")];
  await client.setConnector(name, { document: documentOf(api.url) });
  const wait = { type: "long-wait", signal: name, timeout: ONE_DAY, continueOnTimeout: true };
  const { runId, pipeline } = await server.startRun(sequence({ wait, add: adding(name) }));
  await client.request("POST /api/pipelines/:id/archive", { params: { id: pipeline } });
  const remove = (force) => client.request("DELETE /api/connectors/:name", { params: { name }, query: { force } });
  await expect(remove(false)).rejects.toThrow(pipeline);
  await remove(true);
  await client.emit(name);
  expect((await client.run(runId, { wait: 20_000 })).error.code).toBe("unknown-connector");
  await client.setConnector(name, { document: documentOf(api.url) });
  await client.retry(runId);
  await server.output(runId);
});

test("connectors are checked, pushed and pulled with a folder, without the server's settings", async () => {
  const [api, name, folder, pulled] = [await mockHttp(), unique("c"), folderForTest(), folderForTest()];
  const write = (file, content) => writeFileSync(join(folder, file), JSON.stringify(content));
  write(`${name}.pipeline.json`, sequence({ add: adding(name), other: { type: "call-pipeline", pipeline: "absent" } }));
  write(`${name}.openapi.json`, documentOf(api.url));
  expect((await signalbox("push", folder, "--publish")).stderr).toContain("unknown-pipeline");
  expect((await client.list("GET /api/connectors")).map((one) => one.name)).not.toContain(name);

  write(`${name}.pipeline.json`, sequence({ add: adding(name) }));
  expect((await signalbox("push", folder, "--publish")).stdout).toContain("published as version 1");
  const auth = JSON.stringify({ type: "bearer", token: "a-made-up-token-written-out" });
  expect((await signalbox("connector", "set", name, "--base-url", `${api.url}/sandbox`, "--auth", auth)).status).toBe(
    0,
  );
  write(`${name}.openapi.json`, documentOf(api.url, { field: "words" }));
  expect((await signalbox("check", folder)).stdout).toContain("[missing-field]");
  write(`${name}.openapi.json`, documentOf(api.url, { path: "/v2" }));
  expect((await signalbox("push", folder, "--publish")).stdout).toContain("published as version 2");
  await server.output((await client.start(name)).runId);
  expect(api.requests).toMatchObject([
    { url: "/sandbox/v2", headers: { authorization: expect.stringContaining("written-out") } },
  ]);

  expect((await signalbox("pull", pulled)).status).toBe(0);
  const textOf = (within, file) => readFileSync(join(within, file), "utf8");
  expect(textOf(pulled, `${name}.openapi.json`)).toBe(textOf(folder, `${name}.openapi.json`));
  const files = readdirSync(pulled).filter((file) => !file.startsWith("."));
  expect(files.map((file) => textOf(pulled, file)).join()).not.toMatch(/written-out|sandbox|"operations"/);
});

test("a key that is written out as the user name is hidden in a reply, and its filler password is not", async () => {
  const [api, name] = [await mockHttp(() => ({ status: 417, body: { refused: KEY } })), unique("c")];
  const auth = { type: "basic", username: KEY, password: "x" };
  await client.setConnector(name, { document: documentOf(api.url), auth });
  const { error, body } = await listing(name);
  expect([error.message, body]).toEqual([expect.stringContaining("Expectation Failed"), { refused: "[secret]" }]);
});

test("large documents that nobody reads take no more than the room for replies", async () => {
  const own = await serverForTest();
  const info = { title: "Notes", description: "x".repeat(15e6) };
  await own.client.setConnector("large", { document: { ...documentOf("https://notes.example"), info } });
  const ask = () => own.fetch("/api/connectors/large/document");
  const replies = await Promise.all(Array.from({ length: 12 }, ask));
  // Either a request is refused, or a reader that has stalled is cut off to make room for it.
  const lengths = await Promise.all(replies.map(async (reply) => (await reply.text().catch(() => "")).length));
  expect(lengths.filter((length) => length > 15e6).length).toBeLessThan(replies.length);
  expect((await (await ask()).json()).info).toEqual(info);
});
