import { createHmac } from "node:crypto";
import { graph, ONE_DAY, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { setSecrets } from "@signalbox/testing/attempt";
import { expect, test } from "vitest";

const server = await serverForFile();
const JSON_TYPE = { "content-type": "application/json" };
const ECHO = { type: "finish", output: "{{ hook }}" };

const fileOf = (config, next = ECHO) => graph({ hook: { type: "webhook", ...config }, next }, "hook -> next");
const sender =
  (path) =>
  (init, query = "") =>
    fetch(`${server.url}/hooks/${path}${query}`, { method: "POST", ...init });
const runsOf = (pipeline) => server.client.list("GET /api/runs", { query: { pipeline } });
const outputAfter = async (reply) => server.output((await (await reply).json()).runId);

async function publishHook(config = {}, next = ECHO) {
  const path = unique("shop/");
  return { path, id: await server.publish(fileOf({ path, ...config }, next)), send: sender(path) };
}

const form = (body, charset = "") => ({
  headers: { "content-type": `application/x-www-form-urlencoded${charset}` },
  body,
});
const parts = (...texts) => ({
  headers: { "content-type": 'multipart/form-data; boundary="b"' },
  body: Buffer.from(`${texts.map((text) => `--b\r\n${text}\r\n`).join("")}--b--\r\n`, "latin1"),
});
const multipart = new FormData();
multipart.append("name", "Zoë");
multipart.append("scan", new File(["hi"], "a.txt", { type: "text/plain" }));

test.each([
  ["JSON", { headers: JSON_TYPE, body: '\uFEFF{"a":[1]}' }, { a: [1] }],
  ["a form", { body: new URLSearchParams("a=Zo%C3%AB+%26&b=1&b=2") }, { a: "Zoë &", b: ["1", "2"] }],
  [
    "a multipart form",
    { body: multipart },
    { name: "Zoë", scan: { filename: "a.txt", type: "text/plain", size: 2, base64: "aGk=" } },
  ],
  ["a form in Latin-1", form("a=J%F6rg+%80&b=5%u1234%", "; charset=windows-1252"), { a: "Jörg €", b: "5%u1234%" }],
  ["a form that hides its charset", form("a=J%F6rg&b=Zoë"), { a: { base64: "SvZyZw==" }, b: "Zoë" }],
  [
    "a multipart form as .NET sends it",
    parts(
      "Content-Type: text/plain; charset=iso-8859-1\r\nContent-Disposition: form-data; name=a\r\n\r\nJ\xf6rg",
      "Content-Disposition: form-data;name=scan; filename=a.txt; filename*=utf-8''%C3%A4.txt\r\n\r\nhi",
    ),
    { a: "Jörg", scan: { filename: "ä.txt", type: "text/plain", size: 2, base64: "aGk=" } },
  ],
  ["a long field", parts(`Content-Disposition: form-data; name=a\r\n\r\n${"x".repeat(2e6)}`), { a: "x".repeat(2e6) }],
  [
    "a PDF that is labelled as UTF-8",
    { headers: { "content-type": "application/pdf; charset=utf-8" }, body: Buffer.from([0xe9]) },
    { base64: "6Q==" },
  ],
  ["text", { headers: { "content-type": "text/csv; charset=iso-8859-1" }, body: Buffer.from([0xe9]) }, "é"],
  ["nothing", {}, {}],
])("%s becomes the payload", async (_, init, payload) => {
  const { send } = await publishHook();
  const outputs = await outputAfter(send(init, "?from=site&n=1&n=2"));
  expect([outputs.payload, outputs.query]).toEqual([payload, { from: "site", n: ["1", "2"] }]);
});

test("a multipart form that is cut off anywhere is refused", async () => {
  const { id, send } = await publishHook();
  const { headers, body } = parts(
    'Content-Disposition: form-data; name="a"\r\n\r\ntext',
    'Content-Disposition: form-data; name="b"; filename="b"\r\n\r\nbytes',
  );
  for (let length = 1; length < body.length - "--\r\n".length; length++) {
    expect([length, (await send({ headers, body: body.subarray(0, length) })).status]).toEqual([length, 400]);
  }
  expect(await runsOf(id)).toEqual([]);
});

test("64-bit ids that a double cannot tell apart each resume their own run", async () => {
  const signal = unique("Paid");
  const waiter = await server.publish(waitingFor(signal));
  const tell = { type: "emit-signal", signal, key: "{{ String(hook.payload.id) }}" };
  const { send } = await publishHook({}, { ...tell, payload: "order {{ hook.payload.id }}" });
  const ids = ["1152921504606847000", "1152921504606847001", "1152921504606847002"];
  const runs = await Promise.all(ids.map((key) => server.client.start(waiter, { payload: { key } })));
  for (const id of ids) await send({ headers: JSON_TYPE, body: `{"id": ${id}}` });
  expect(await Promise.all(runs.map(({ runId }) => server.output(runId)))).toEqual(ids.map((id) => `order ${id}`));
});

test("a method that is written in lower case is listened for", async () => {
  const { send } = await publishHook({ method: "put" });
  expect((await send({ method: "PUT" })).status).toBe(202);
});

test("a Respond in a handler answers the caller", async () => {
  const [path, signal] = [unique("shop/"), unique("Quoted")];
  const nodes = {
    hook: { type: "webhook", path },
    tell: { type: "emit-signal", signal, runId: "{{ run.id }}" },
    quoted: { type: "on-signal", signal },
    reply: { type: "respond", body: "12.50" },
  };
  await server.publish(graph(nodes, "hook -> tell", "quoted -> reply"));
  expect(await (await sender(path)()).text()).toBe("12.50");
});

test("a request that cannot be taken is told why, and starts nothing", async () => {
  const { id, send } = await publishHook();
  const wrongMethod = await send({ method: "GET" });
  expect([wrongMethod.status, wrongMethod.headers.get("allow")]).toEqual([405, "POST"]);
  expect((await sender("nobody")()).status).toBe(404);
  expect((await send({ headers: JSON_TYPE, body: "{" })).status).toBe(400);
  expect((await send({ headers: { "content-type": "multipart/form-data; boundary=x" }, body: "?" })).status).toBe(400);
  expect((await send({ body: new URLSearchParams("a=1&".repeat(10_001)) })).status).toBe(413);
  expect((await send({ body: "\x01".repeat(3e6) })).status).toBe(413);
  expect((await send({ body: new URLSearchParams({ a: "\x01".repeat(3e6) }) })).status).toBe(413);
  expect((await send({ body: Buffer.alloc(2 ** 24 + 1) })).status).toBe(413);
  expect(await runsOf(id)).toEqual([]);
});

test("a signed webhook takes nothing until its secret is set, and then only what is signed", async () => {
  const { id, send } = await publishHook({ verify: { preset: "github", secret: "{{ secrets.github }}" } });
  const body = '{ "a":  "Zoë" }';
  const signed = (key) =>
    send({
      body,
      headers: {
        ...JSON_TYPE,
        "x-hub-signature-256": `sha256=${createHmac("sha256", key).update(body).digest("hex")}`,
      },
    });
  expect((await signed("")).status).toBe(500);
  await expect.poll(() => server.log).toMatch(/no secret \\?"github/);
  await setSecrets(server, { github: "the key" });
  expect([(await signed("a guess")).status, (await send({ body })).status, (await signed("the key")).status]).toEqual([
    401, 401, 202,
  ]);
  expect(await runsOf(id)).toHaveLength(1);
});

test("requests with one dedupe value share a run and its reply; those without one do not", async () => {
  const { send } = await publishHook({ dedupe: "{{ hook.payload.id }}" }, { type: "respond", body: "{{ run.id }}" });
  const runFor = async (payload) => (await send({ headers: JSON_TYPE, body: JSON.stringify(payload) })).text();
  const copies = [...(await Promise.all([runFor({ id: 7 }), runFor({ id: "7" })])), await runFor({ id: 7 })];
  expect(new Set(copies).size).toBe(1);
  expect(new Set([copies[0], await runFor({ id: 8 }), await runFor({}), await runFor({})]).size).toBe(4);
});

test("the server's token, cookies and secrets are not kept, and other headers are", async () => {
  const { send } = await publishHook();
  await setSecrets(server, { shared: "a-shared-password" });
  const own = { authorization: `Bearer ${server.token}`, cookie: "a=1", "x-token": "a-shared-password" };
  const { headers } = await outputAfter(send({ headers: own }));
  expect([headers.authorization, headers.cookie, headers["x-token"]]).toEqual([undefined, undefined, "[secret]"]);
  expect((await outputAfter(send({ headers: { authorization: "Bearer theirs" } }))).headers.authorization).toBe(
    "Bearer theirs",
  );
});

test.each([
  [{ status: 201, body: { a: 1 } }, 201, "application/json", '{"a":1}'],
  [{ body: "<b>Zoë</b>" }, 200, "text/plain; charset=utf-8", "<b>Zoë</b>"],
  [
    { body: "<b>", headers: { "Content-Type": "text/html", "Content-Length": "99" } },
    200,
    "text/html; charset=utf-8",
    "<b>",
  ],
  [{ body: "f()", headers: { "content-type": "text/javascript" } }, 200, "text/plain; charset=utf-8", "f()"],
  [{ status: 204, body: "dropped" }, 204, null, ""],
])("Respond with %j", async (config, status, type, text) => {
  const reply = await (await publishHook({}, { type: "respond", ...config })).send();
  expect([reply.status, reply.headers.get("content-type"), await reply.text()]).toEqual([status, type, text]);
});

test("Respond can set no cookie, and cannot lift its sandbox", async () => {
  const given = { "Set-Cookie": "a=1", "Content-Security-Policy": "sandbox allow-scripts", "x-mine": "1" };
  const { headers } = await (await publishHook({}, { type: "respond", headers: given })).send();
  expect(Object.keys(given).map((name) => headers.get(name))).toEqual([null, "sandbox allow-forms allow-popups", "1"]);
});

test("a caller is not held for a Respond that its run cannot reach, or did not", async () => {
  const [parked, skipped] = [unique("a"), unique("b")];
  const nodes = {
    parked: { type: "webhook", path: parked },
    hold: { type: "delay", duration: ONE_DAY },
    skipped: { type: "webhook", path: skipped },
    never: { type: "if", condition: false },
    reply: { type: "respond" },
  };
  await server.publish(graph(nodes, "parked -> hold", "skipped -> never:true -> reply"));
  for (const path of [parked, skipped])
    expect((await sender(path)({ signal: AbortSignal.timeout(20_000) })).status).toBe(202);
});

test("two pipelines cannot publish one path, and a new version moves it", async () => {
  const { id, path, send } = await publishHook();
  await expect(server.publish(fileOf({ path }))).rejects.toMatchObject({ problems: [{ code: "webhook-path-taken" }] });
  expect((await send()).status).toBe(202);
  await server.publish(fileOf({ path: `${path}/v2` }), id);
  expect([(await send()).status, (await sender(`${path}/v2`)()).status]).toEqual([404, 202]);
});

const capture = (method, id) =>
  server.client.request(`${method} /api/pipelines/:id/captures/:node`, { params: { id, node: "hook" } });

test("a draft's path takes one sample request, and starts nothing", async () => {
  const [id, path] = [unique("p"), unique("draft")];
  await server.client.saveDraft(id, fileOf({ path }));
  expect((await sender(path)()).status).toBe(404);
  expect(await capture("POST", id)).toMatchObject({ url: `${server.url}/hooks/${path}`, outputs: null });
  expect([(await sender(path)({ body: "first" })).status, (await sender(path)({ body: "second" })).status]).toEqual([
    202, 404,
  ]);
  expect((await capture("GET", id)).outputs.payload).toBe("first");
  expect(await runsOf(id)).toEqual([]);
});

test("a sample does not keep the credential that the draft asks for", async () => {
  const [id, path] = [unique("p"), unique("draft")];
  const auth = { type: "basic", username: "shop", password: "{{ secrets.notSetYet }}" };
  await server.client.saveDraft(id, fileOf({ path, auth }));
  await capture("POST", id);
  await sender(path)({ headers: { authorization: `Basic ${btoa("shop:made-up")}`, topic: "orders" } });
  const { authorization, topic } = (await capture("GET", id)).outputs.headers;
  expect([authorization, topic]).toEqual([undefined, "orders"]);
});

test("a published path gives a sample and still starts its run, but not to another pipeline", async () => {
  const { id, path, send } = await publishHook();
  await capture("POST", id);
  const outputs = await outputAfter(send({ body: "live" }));
  expect((await capture("GET", id)).outputs).toEqual(outputs);
  await server.client.saveDraft("other", fileOf({ path }));
  await expect(capture("POST", "other")).rejects.toMatchObject({ code: "webhook-path-taken" });
});
