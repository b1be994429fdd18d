import { graph, ONE_DAY, sequence, serverForFile, unique } from "@signalbox/testing";
import { expect, test } from "vitest";

const server = await serverForFile();
const { client } = server;

const text = (name) => [{ name, type: "string" }];
const taking = (field, more = {}) => sequence({ start: { type: "manual", params: text(field) }, ...more });
const call = (pipeline, field) => ({ type: "call-pipeline", pipeline, payload: { [field]: "a" } });
const pause = { type: "delay", duration: ONE_DAY };
const versionOf = async (id) => (await client.request("GET /api/pipelines/:id", { params: { id } })).version;
const together = (pipelines, query) => client.request("POST /api/publish", { body: { pipelines }, query });
const declare = (name, params) => client.request("PUT /api/signals/:name", { params: { name }, body: { params } });
const breaking = (...problems) => ({ status: 422, code: "breaks-others", problems });
const reading = (signal, field) =>
  sequence({
    hold: { type: "long-wait", signal, timeout: ONE_DAY, continueOnTimeout: true },
    done: { type: "finish", output: `{{ hold.payload.${field} }}` },
  });

test("a publish that breaks a caller is refused unless it is forced", async () => {
  const callee = await server.publish(taking("email"));
  const caller = await server.publish(sequence({ call: call(callee, "email") }));
  await client.saveDraft(callee, taking("address"));
  const problem = { pipeline: caller, version: 1, node: "call", code: "missing-field" };
  await expect(client.publish(callee)).rejects.toMatchObject(breaking(problem));
  expect(await together([callee], { dryRun: true })).toMatchObject({ breaks: [problem] });
  expect(await versionOf(callee)).toBe(1);
  expect((await client.publish(callee, undefined, { force: true })).version).toBe(2);
  // What is broken already holds up no later version.
  await client.saveDraft(callee, taking("address", { pause }));
  expect((await client.publish(callee)).version).toBe(3);
});

test("an older version counts for as long as it has live runs", async () => {
  const callee = await server.publish(taking("email"));
  const caller = await server.publish(sequence({ pause, call: call(callee, "email") }));
  const { runId } = await client.start(caller);
  await client.saveDraft(callee, taking("address"));
  await client.saveDraft(caller, sequence({ call: call(callee, "address") }));
  const problem = { pipeline: caller, version: 1, published: false, liveRuns: 1 };
  await expect(together([callee, caller])).rejects.toMatchObject(breaking(problem));
  await client.cancel(runId);
  expect((await together([callee, caller])).pipelines.map(({ version }) => version)).toEqual([2, 2]);
});

test("renaming a wait that another pipeline's emit names breaks that pipeline", async () => {
  const signal = unique("S");
  const waitingAt = (node) => sequence({ [node]: { type: "long-wait", signal, timeout: ONE_DAY } });
  const waiter = await server.publish(waitingAt("hold"));
  const sender = await server.publish(sequence({ send: { type: "emit-signal", signal, node: "hold" } }));
  await client.saveDraft(waiter, waitingAt("approval"));
  await expect(client.publish(waiter)).rejects.toMatchObject(breaking({ pipeline: sender, code: "unknown-node" }));
});

test("pipelines that call each other publish together, and none does if one has a problem", async () => {
  const [ping, pong] = [unique("p"), unique("p")];
  await client.saveDraft(ping, taking("a", { call: call(pong, "b") }));
  await client.saveDraft(pong, taking("b", { call: call(ping, "c") }));
  await expect(together([ping, pong])).rejects.toMatchObject({ problems: [{ pipeline: pong, code: "missing-field" }] });
  expect([await versionOf(ping), await versionOf(pong)]).toEqual([null, null]);
  await client.saveDraft(pong, taking("b", { call: call(ping, "a") }));
  await together([ping, pong]);
  expect([await versionOf(ping), await versionOf(pong)]).toEqual([1, 1]);
});

test("an unchanged draft keeps its version, even when it is published twice at once or brought back", async () => {
  const id = unique("p");
  await client.saveDraft(id, taking("a"));
  expect(await Promise.all([client.publish(id), client.publish(id)])).toEqual(Array(2).fill({ id, version: 1 }));
  await client.request("POST /api/pipelines/:id/archive", { params: { id } });
  expect(await client.publish(id)).toEqual({ id, version: 1 });
  expect((await client.start(id, { payload: { a: "" } })).status).toBe("completed");
});

test("of a new caller and a change to its callee that are published at once, only one gets in", async () => {
  const [callee, caller] = [await server.publish(taking("email")), unique("p")];
  await client.saveDraft(callee, taking("address"));
  await client.saveDraft(caller, sequence({ call: call(callee, "email") }));
  const results = await Promise.allSettled([client.publish(callee), client.publish(caller)]);
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("a signal's change and deletion say what they break, and are made", async () => {
  const name = unique("S");
  await declare(name, text("amount"));
  const id = await server.publish({ ...reading(name, "amount"), signals: { [name]: { params: text("amount") } } });
  await client.start(id);
  await server.publish(taking("a"), id);
  const place = { pipeline: id, version: 1, liveRuns: 1 };
  expect((await declare(name, [...text("amount"), ...text("note")])).breaks).toEqual([]);
  expect((await declare(name, text("sum"))).breaks).toMatchObject([{ ...place, code: "undeclared-field" }]);
  const deleted = await client.request("DELETE /api/signals/:name", { params: { name } });
  expect(deleted.breaks).toMatchObject([{ ...place, node: "hold", code: "unknown-signal" }]);
});

test("a Model's change breaks those that read it through a signal", async () => {
  const [name, signal] = [unique("M"), unique("S")];
  const shape = (field) => {
    const schema = { type: "object", properties: { [field]: { type: "string" } } };
    return client.request("PUT /api/models/:name", { params: { name }, body: { schema } });
  };
  await shape("id");
  await declare(signal, [{ name: "order", type: name }]);
  const pipeline = await server.publish(reading(signal, "order.id"));
  expect((await shape("number")).breaks).toMatchObject([{ pipeline, node: "done", published: true }]);
});

test("a push that is refused for its last item leaves nothing of the others", async () => {
  const [name, fresh, taken] = [unique("S"), unique("p"), await server.publish(taking("a"))];
  const drafts = [fresh, taken].map((id) => ({ id, file: taking("b"), ifRevision: 0 }));
  const body = { signals: [{ name, declaration: { params: [] } }], drafts, publish: [{ id: fresh }] };
  await expect(client.request("POST /api/push", { body })).rejects.toMatchObject({ status: 412 });
  await expect(versionOf(fresh)).rejects.toMatchObject({ status: 404 });
  await expect(client.request("GET /api/signals/:name", { params: { name } })).rejects.toMatchObject({ status: 404 });
});

test("a Webhook node reads environment values", async () => {
  const [path, name] = [unique("hook"), unique("ORIGIN")];
  await server.publish(graph({ hook: { type: "webhook", path, dedupe: `{{ env.${name} }}` } }));
  const post = () => fetch(`${server.url}/hooks/${path}`, { method: "POST" }).then((reply) => reply.json());
  expect((await post()).code).toBe("unknown-env");
  await client.request("PUT /api/env/:name", { params: { name }, body: { value: "same" } });
  expect((await post()).runId).toBe((await post()).runId);
});
