import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  echoing,
  folderForTest,
  graph,
  sequence,
  serverForFile,
  serverForTest,
  unique,
  waitingFor,
} from "@signalbox/testing";
import { commandLine } from "@signalbox/testing/command";
import { expect, test } from "vitest";

const EXAMPLES = join(import.meta.dirname, "../../../../../examples");
const server = await serverForFile();
const { client } = server;
const { signalbox } = commandLine(server);

/** Writes each value as JSON, and text as it is. */
function folderWith(files, folder = folderForTest()) {
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}
const pipelinesIn = (files, folder) =>
  folderWith(Object.fromEntries(Object.entries(files).map(([id, file]) => [`${id}.pipeline.json`, file])), folder);
const textsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.endsWith(".json"))
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
const stateOf = (id) => client.request("GET /api/pipelines/:id", { params: { id } }).catch(({ status }) => status);
const named = (name) => ({ ...echoing(), name });
const ending = (status, words) => ({ status, stderr: expect.stringContaining(words) });

test("the examples go to one server, into a folder, to another server and back, unchanged", async () => {
  const [one, other] = [await serverForTest(), await serverForTest()];
  const [source, pulled, again] = [folderForTest(), join(folderForTest(), "new"), folderForTest()];
  cpSync(EXAMPLES, source, { recursive: true });
  const [onOne, onOther] = [commandLine(one).signalbox, commandLine(other).signalbox];
  const read = Object.values(textsOf(EXAMPLES))
    .join()
    .matchAll(/\b(env|secrets)\.(\w+)/g);
  for (const [, kind, name] of read) {
    for (const { client } of [one, other])
      await client.request(`PUT /api/${kind}/:name`, { params: { name }, body: { value: "a-value" } });
  }

  const planned = await onOne("push", source, "--publish", "--dry-run", "--json");
  expect(await one.client.list("GET /api/pipelines")).toHaveLength(2);
  const done = await onOne("push", source, "--publish", "--json");
  expect(JSON.parse(done.stdout)).toEqual({ ...JSON.parse(planned.stdout), dryRun: false });
  expect(JSON.parse(done.stdout).items).toContainEqual({
    kind: "pipelines",
    name: "word-count",
    action: "create",
    version: 1,
  });
  expect(await onOne("push", source, "--publish")).toMatchObject({ ...ending(0, "0 changes"), stdout: "" });

  expect((await onOne("pull", pulled, "--dry-run")).stdout).toMatch(/^to create +Model Order$/m);
  expect(existsSync(pulled)).toBe(false);
  await onOne("pull", pulled);
  const { "signals.json": signals, "models.json": models, ...files } = textsOf(pulled);
  const meaning = (texts) => Object.entries(texts).map(([name, text]) => [name, JSON.parse(text)]);
  expect(meaning(files)).toEqual(meaning(textsOf(EXAMPLES)));
  expect([JSON.parse(signals), JSON.parse(models)]).toMatchObject([{ Approved: {} }, { Order: {} }]);

  expect((await onOther("push", pulled, "--publish")).status).toBe(0);
  await onOther("pull", again);
  expect(textsOf(again)).toEqual(textsOf(pulled));
  expect(await onOther("pull", again)).toMatchObject(ending(0, "0 changes"));
});

test("a push saves drafts, and --publish makes a version only of what differs from the published one", async () => {
  const [changed, steady] = [unique("p"), unique("p")];
  const folder = pipelinesIn({ [changed]: named("One"), [steady]: named("One") });
  await signalbox("push", folder);
  expect(await stateOf(changed)).toMatchObject({ version: null, draft: { name: "One" } });
  await signalbox("push", folder, "--publish");
  pipelinesIn({ [changed]: named("Two"), [steady]: `\uFEFF${JSON.stringify(named("One"), null, "\t")}\r\n` }, folder);
  expect((await signalbox("push", folder, "--publish")).stdout).toBe(
    `updated  pipeline ${changed}  published as version 2\n`,
  );
  expect((await stateOf(steady)).version).toBe(1);
});

test("every file that cannot be read is named, and nothing is sent", async () => {
  const good = unique("p");
  const folder = pipelinesIn({ [good]: echoing(), comma: '{\n"format": 1,\n}', "my copy": echoing() });
  folderWith({ "signals.json": { Paid: { parms: [] } } }, folder);
  const { status, stderr } = await signalbox("push", folder);
  expect([status, await stateOf(good)]).toEqual([1, 404]);
  expect(stderr).toMatch(/comma\.pipeline\.json: .*line 3.*\n.*my copy\.pipeline\.json: .*id.*\n.*signals\.json: /);
});

test("a pipeline with a problem is saved with a warning, but stops all of a push that publishes", async () => {
  const [good, bad] = [unique("p"), unique("p")];
  const folder = pipelinesIn({ [good]: echoing(), [bad]: sequence({}, "start -> nowhere") });
  expect(await signalbox("push", folder, "--publish")).toMatchObject(ending(1, "[unknown-node]"));
  expect(await stateOf(good)).toBe(404);
  expect(await signalbox("push", folder)).toMatchObject(ending(0, "[unknown-node]"));
  expect((await stateOf(bad)).version).toBeNull();
});

test("files and folders that are passed over are named", async () => {
  const folder = folderWith({ "refund.json": echoing() });
  mkdirSync(join(folder, "pipelines"));
  pipelinesIn({ refund: echoing() }, join(folder, "pipelines"));
  const { status, stderr } = await signalbox("push", folder);
  expect(status).toBe(1);
  for (const passedOver of ["refund.json", join(folder, "pipelines")]) expect(stderr).toContain(passedOver);
});

test("neither a push nor a pull overwrites the other side's change, unless it is forced", async () => {
  const id = unique("p");
  const folder = pipelinesIn({ [id]: named("Agreed") });
  const nameHere = () => JSON.parse(textsOf(folder)[`${id}.pipeline.json`]).name;
  const nameThere = async () => (await stateOf(id)).draft.name;
  await signalbox("push", folder);

  await client.saveDraft(id, named("Theirs"));
  expect(await signalbox("push", folder)).toMatchObject(ending(5, `pipeline ${id}: changed on the server`));
  await signalbox("pull", folder);
  expect(nameHere()).toBe("Theirs");

  pipelinesIn({ [id]: named("Mine") }, folder);
  expect((await signalbox("pull", folder)).stdout).toContain("changed here, and not pushed");
  await client.saveDraft(id, named("Theirs again"));
  expect([(await signalbox("pull", folder)).status, (await signalbox("push", folder)).status]).toEqual([5, 5]);
  expect([nameHere(), await nameThere()]).toEqual(["Mine", "Theirs again"]);
  await signalbox("push", folder, "--force");
  expect(await nameThere()).toBe("Mine");
});

test("from a fresh clone, a push replaces a published pipeline, but not a draft that exists nowhere else", async () => {
  const id = await server.publish(named("Published"));
  const push = () => signalbox("push", pipelinesIn({ [id]: named("From git") }), "--publish");
  expect((await push()).status).toBe(0);
  await client.saveDraft(id, named("Unpublished"));
  expect(await push()).toMatchObject(ending(5, "never published"));
});

test("a signal is declared by the file that declares it, whichever pipeline is published first", async () => {
  const [signal, params] = [unique("S"), [{ name: "amount", type: "number" }]];
  const declaring = (declaration) => ({ ...waitingFor(signal), signals: { [signal]: declaration } });
  const files = { [unique("a")]: waitingFor(signal), [unique("b")]: declaring({ params }) };
  const disagreeing = pipelinesIn({ ...files, [unique("c")]: declaring({ params: [] }) });
  expect(await signalbox("push", disagreeing, "--publish")).toMatchObject(ending(1, "differently"));
  await signalbox("push", pipelinesIn(files), "--publish");
  expect(await client.request("GET /api/signals/:name", { params: { name: signal } })).toMatchObject({ params });
});

test("a webhook's path moves between pipelines in one push, and two cannot share one", async () => {
  const [taker, giver, path] = [unique("a"), unique("b"), unique("hook")];
  const listening = (at) => graph({ hook: { type: "webhook", path: at } });
  await server.publish(listening(path), giver);
  const folder = pipelinesIn({ [taker]: listening(path) });
  expect(await signalbox("push", folder, "--publish")).toMatchObject(ending(1, "[webhook-path-taken]"));
  expect(await stateOf(taker)).toBe(404);
  pipelinesIn({ [giver]: listening(unique("hook")) }, folder);
  expect((await signalbox("push", folder, "--publish")).status).toBe(0);
  const { runId } = await (await fetch(`${server.url}/hooks/${path}`, { method: "POST" })).json();
  expect((await client.run(runId)).pipeline).toBe(taker);
});

test("a push does not bring an archived pipeline back", async () => {
  const id = await server.publish(named("Old"));
  await client.request("POST /api/pipelines/:id/archive", { params: { id } });
  expect((await signalbox("push", pipelinesIn({ [id]: named("New") }), "--publish")).stdout).toContain("archived");
  expect(await stateOf(id)).toMatchObject({ archived: true, version: 1 });
});

test("two paths that differ only in a parameter's name are one, in a dry run too", async () => {
  const base = unique("orders");
  const listening = (name) => graph({ hook: { type: "webhook", path: `${base}/:${name}` } });
  const folder = pipelinesIn({ [unique("a")]: listening("id"), [unique("b")]: listening("no") });
  expect(await signalbox("push", folder, "--publish", "--dry-run")).toMatchObject(ending(1, "[webhook-path-taken]"));
});

test("a push does not publish a pipeline until its environment values and secrets are set", async () => {
  const [id, host, key] = [unique("p"), unique("HOST"), unique("key")];
  const url = `{{ env.${host} }}/?key={{ secrets.${key} }}`;
  const folder = pipelinesIn({ [id]: sequence({ call: { type: "http-request", url } }) });
  const refused = await signalbox("push", folder, "--publish");
  expect([refused.status, await stateOf(id)]).toEqual([1, 404]);
  expect(refused.stderr).toMatch(/\[unknown-env\]\n.*\[unknown-secret\]/);
  await signalbox("env", "set", host, "https://crm.example");
  expect((await signalbox("env", "get", host)).stdout).toBe("https://crm.example\n");
  await client.request("PUT /api/secrets/:name", { params: { name: key }, body: { value: "a-key" } });
  expect((await signalbox("push", folder, "--publish")).status).toBe(0);
});

test("a push that would break a published pipeline changes nothing, unless it is forced", async () => {
  const [signal, id] = [unique("S"), unique("p")];
  const declared = (name) => ({ params: [{ name, type: "number" }] });
  const send = { type: "emit-signal", signal, payload: { amount: 1 } };
  const sender = await server.publish({ ...sequence({ send }), signals: { [signal]: declared("amount") } });
  const folder = folderWith({ "signals.json": { [signal]: declared("sum") } }, pipelinesIn({ [id]: echoing() }));
  for (const more of [[], ["--dry-run"]])
    expect(await signalbox("push", folder, ...more)).toMatchObject(ending(1, `"${sender}" (version 1) at "send"`));
  expect(await stateOf(id)).toBe(404);
  expect(await signalbox("push", folder, "--force")).toMatchObject(ending(0, `It breaks "${sender}"`));
});

test("a push says what the folder lacks, and --prune archives it", async () => {
  const own = await serverForTest();
  const push = (...args) => commandLine(own).signalbox("push", ...args);
  await own.publish(graph({ hook: { type: "webhook", path: "gone" } }), "deleted");
  const post = async () => (await fetch(`${own.url}/hooks/gone`, { method: "POST" })).status;
  const folder = pipelinesIn({ kept: echoing() });
  expect((await push(folder, "--publish")).stderr).toMatch(/^Left live .*deleted/m);
  expect(await push(join(folder, "kept.pipeline.json"), "--prune")).toMatchObject(ending(1, "give a folder"));
  expect(await post()).toBe(202);
  expect((await push(folder, "--prune")).stdout).toMatch(/^archived +pipeline deleted$/m);
  expect(await post()).toBe(404);
  expect((await push(folder)).stderr).not.toContain("Left live");
});

test("check holds a call to the pipeline beside it", async () => {
  const callee = sequence({ start: { type: "manual", params: [{ name: "email", type: "string" }] } });
  const caller = sequence({ call: { type: "call-pipeline", pipeline: "callee", payload: { emial: "a" } } });
  const { status, stdout } = await signalbox("check", pipelinesIn({ callee, caller }));
  expect([status, stdout]).toEqual([1, expect.stringMatching(/caller.pipeline.json: call: .*\[missing-field\]/)]);
});
