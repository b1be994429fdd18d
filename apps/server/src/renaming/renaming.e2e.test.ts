import { sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { commandLine } from "@signalbox/testing/command";
import { expect, test } from "vitest";

const server = await serverForFile();
const { client } = server;
const { signalbox } = commandLine(server);

const text = (name) => [{ name, type: "string" }];
const rename = (rename, options) => client.request("POST /api/rename", { body: { rename, ...options } });
const read = (id) => client.request("GET /api/pipelines/:id", { params: { id } });
const signal = (name) => client.request("GET /api/signals/:name", { params: { name } });
const greeting = (name) =>
  sequence({
    start: { type: "manual", params: text(name) },
    done: { type: "finish", output: `{{ start.payload.${name} }}` },
  });
const calling = (pipeline, name) => sequence({ call: { type: "call-pipeline", pipeline, payload: { [name]: "Ada" } } });
const startingWith = (name) => [
  { name: "Greets", steps: [{ start: { payload: { [name]: "Ada" } } }, { expect: { output: "Ada" } }] },
];

test("a parameter is renamed in its pipeline, its callers and its tests, and a dry run only says so", async () => {
  const id = await server.publish(greeting("who"), unique("a"));
  const caller = await server.publish(calling(id, "who"), unique("b"));
  const bystander = await server.publish(greeting("who"));
  await client.request("PUT /api/pipelines/:id/scenarios", {
    params: { id },
    body: { scenarios: startingWith("who") },
  });

  const dry = await signalbox("rename", "parameter", "who", "person", "--pipeline", id, "--dry-run");
  expect(dry.stdout).toContain(`${id}: start, done, the test "Greets"`);
  expect(dry.stdout).toContain(`publish together: ${id} ${caller}`);
  expect((await read(id)).revision).toBe(1);

  expect((await signalbox("rename", "parameter", "who", "person", "--pipeline", id)).status).toBe(0);
  expect((await read(id)).draft.nodes).toEqual(greeting("person").nodes);
  expect((await read(caller)).draft.nodes).toEqual(calling(id, "person").nodes);
  const { entries } = await client.request("GET /api/audit");
  expect(entries.filter(({ action }) => action === "rename")).toHaveLength(1);
  expect((await read(bystander)).revision).toBe(1);
  const { scenarios } = await client.request("GET /api/pipelines/:id/scenarios", { params: { id } });
  expect(scenarios).toEqual(startingWith("person"));
  expect((await signalbox("rename", "parameter", "who", "person", "--pipeline", id)).stderr).toMatch(
    /no parameter "who"/,
  );
});

test("renames at the same time all take effect, and a save from before them is refused", async () => {
  const { id, revision } = await client.saveDraft(unique("p"), greeting("who"));
  await Promise.all([
    rename({ kind: "node", pipeline: id, from: "start", to: "begin" }),
    rename({ kind: "node", pipeline: id, from: "done", to: "end" }),
    rename({ kind: "parameter", pipeline: id, from: "who", to: "person" }),
  ]);
  expect((await read(id)).draft.nodes[1]).toMatchObject({
    id: "end",
    config: { output: "{{ begin.payload.person }}" },
  });
  await expect(client.saveDraft(id, greeting("who"), revision)).rejects.toMatchObject({ status: 412 });
});

test("a signal's old name lasts while an older version's run waits for it, and goes when nothing uses it", async () => {
  const [old, current, newest] = [unique("S"), unique("S"), unique("S")];
  const id = await server.publish(waitingFor(old));
  const { runId } = await client.start(id, { payload: { key: "k" } });
  await server.publish(greeting("who"), id);
  await client.saveDraft(id, waitingFor(old));

  const { stillUsedBy } = await rename({ kind: "signal", from: old, to: current });
  expect(stillUsedBy).toEqual([{ pipeline: id, version: 1, liveRuns: 1 }]);
  await client.request("POST /api/emit", { body: { signal: old, key: "k", payload: { paid: true } } });
  expect(await server.output(runId)).toEqual({ paid: true });

  await rename({ kind: "signal", from: current, to: newest });
  expect((await read(id)).draft.nodes).toEqual(waitingFor(newest).nodes);
  await expect(signal(current)).rejects.toMatchObject({ status: 404 });
});

test("a field of a signal that a published version uses is renamed only by force", async () => {
  const name = unique("S");
  const sending = (field) => ({
    ...sequence({ send: { type: "emit-signal", signal: name, payload: { [field]: "Ada" } } }),
    signals: { [name]: { params: text(field) } },
  });
  const id = await server.publish(sending("by"));
  const field = { kind: "field", signal: name, from: "by", to: "payer" };
  await expect(rename(field)).rejects.toMatchObject({ code: "breaks-others" });
  expect([(await signal(name)).params, (await read(id)).draft]).toEqual([text("by"), sending("by")]);
  await rename(field, { force: true });
  expect([(await signal(name)).params, (await read(id)).draft]).toEqual([text("payer"), sending("payer")]);
});
