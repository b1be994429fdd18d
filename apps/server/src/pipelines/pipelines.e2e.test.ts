import { ROUTES } from "@signalbox/model/api";
import { echoing, graph, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { expect, test } from "vitest";

const server = await serverForFile();
const { client } = server;

/** Also holds the reply to its route's schema. */
const call = async (route, id, more = {}) => {
  const reply = await client.request(route, { params: { id }, ...more });
  expect(ROUTES[route].reply?.parse(reply)).toEqual(reply);
  return reply;
};
const listed = async (id, query) =>
  (await client.list("GET /api/pipelines", { query })).find((pipeline) => pipeline.id === id);

test("a draft is saved with its problems, and neither published nor run", async () => {
  const [id, file] = [unique("p"), graph({ done: { type: "finish" } })];
  expect((await client.saveDraft(id, file)).problems.map(({ code }) => code)).toContain("no-trigger");
  expect(await call("GET /api/pipelines/:id", id)).toMatchObject({
    draft: file,
    version: null,
    unpublishedChanges: true,
  });
  await expect(client.publish(id)).rejects.toMatchObject({
    status: 422,
    problems: expect.arrayContaining([expect.objectContaining({ code: "no-trigger" })]),
  });
  await expect(client.start(id)).rejects.toMatchObject({ code: "not-published" });
});

test("of saves from one revision exactly one wins, and a stale publish is refused", async () => {
  const id = unique("p");
  const { revision } = await client.saveDraft(id, echoing(), 0);
  await expect(client.saveDraft(id, echoing(), 0)).rejects.toMatchObject({ status: 412, code: "already-exists" });
  const saves = await Promise.allSettled(
    ["a", "b", "c"].map((name) => client.saveDraft(id, { ...echoing(), name }, revision)),
  );
  expect(saves.map((save) => save.reason?.status ?? 200).sort()).toEqual([200, 412, 412]);
  expect((await call("GET /api/pipelines/:id", id)).draft.name).toBe("abc"[saves.findIndex((save) => save.value)]);
  await expect(client.publish(id, revision)).rejects.toMatchObject({ status: 412 });
});

test("If-Match takes the ETag, also once a proxy has weakened it, and nothing else", async () => {
  const path = `/api/pipelines/${await server.publish(echoing())}`;
  const save = (tag) =>
    server.fetch(path, { method: "PUT", body: JSON.stringify(echoing()), headers: { "if-match": tag } });
  const saved = await save((await server.fetch(path)).headers.get("etag"));
  expect((await save(`W/${saved.headers.get("etag")}`)).status).toBe(200);
  expect((await save('"nonsense"')).status).toBe(412);
});

test("a draft has unpublished changes only while it differs from the published version", async () => {
  const file = waitingFor(unique("S"));
  const id = await server.publish(file);
  expect((await listed(id)).unpublishedChanges).toBe(false);
  expect((await client.saveDraft(id, { ...file, name: "Other" })).unpublishedChanges).toBe(true);
  const exported = await call("GET /api/pipelines/:id/export", id, { query: { version: 1 } });
  expect((await client.saveDraft(id, exported)).unpublishedChanges).toBe(false);
});

test("an export is the same text however a parameter's keys were ordered", async () => {
  const exported = async (param) => {
    const id = await server.publish(graph({ start: { type: "manual", params: [param] } }));
    return JSON.stringify(await call("GET /api/pipelines/:id/export", id));
  };
  expect(await exported({ type: "string", name: "a" })).toBe(await exported({ name: "a", type: "string" }));
});

test("the list and the versions count live runs, and page", async () => {
  const file = { ...waitingFor(unique("S")), settings: { concurrency: { limit: 2 } } };
  const { pipeline: id } = await server.startRun(file, { key: 1 });
  await server.publish({ ...file, name: "Second" }, id);
  for (const key of [2, 3]) await client.start(id, { payload: { key } });
  expect(await listed(id, { limit: 1 })).toMatchObject({ name: "Second", version: 2, active: 2, queued: 1 });
  const versions = await client.list("GET /api/pipelines/:id/versions", { params: { id }, query: { limit: 1 } });
  expect(versions).toMatchObject([
    { version: 2, liveRuns: 2, by: { name: "admin" } },
    { version: 1, liveRuns: 1 },
  ]);
  expect((await call("GET /api/pipelines/:id/versions/:version", id, { params: { id, version: 1 } })).file).toEqual(
    file,
  );
});

test("a published pipeline is archived and not deleted", async () => {
  const id = await server.publish(echoing());
  await expect(call("DELETE /api/pipelines/:id", id)).rejects.toMatchObject({ code: "published" });
  expect((await call("POST /api/pipelines/:id/archive", id)).archived).toBe(true);
  expect([await listed(id, { archived: false }), (await listed(id, { archived: true })).id]).toEqual([undefined, id]);
  await call("POST /api/pipelines/:id/unarchive", id);
  expect((await client.start(id)).status).toBe("completed");
});

test("a deleted draft leaves nothing to a later pipeline with its id", async () => {
  const id = unique("p");
  await client.saveDraft(id, echoing());
  await call("POST /api/pipelines/:id/halt", id);
  const scenarios = [{ name: "one", steps: [{ start: {} }, { expect: { status: "completed" } }] }];
  const saveTests = (list) => call("PUT /api/pipelines/:id/scenarios", id, { body: { scenarios: list } });
  await saveTests(scenarios);
  await expect(saveTests([{ name: "two" }])).rejects.toThrow("`scenarios[0].steps` is required.");
  expect((await call("GET /api/pipelines/:id/scenarios", id)).scenarios).toEqual(scenarios);
  await call("DELETE /api/pipelines/:id", id);
  await client.saveDraft(id, echoing(), 0);
  expect((await call("GET /api/pipelines/:id", id)).halted).toBe(false);
  expect((await call("GET /api/pipelines/:id/scenarios", id)).scenarios).toEqual([]);
});

test("signals and Models say who uses them, and an export carries them", async () => {
  const [signal, model, draft] = [unique("Paid/ é"), unique("Order"), unique("p")];
  const declaration = { params: [{ name: "order", type: model }] };
  await client.request("PUT /api/models/:name", { params: { name: model }, body: { schema: { type: "object" } } });
  await client.request("PUT /api/signals/:name", { params: { name: signal }, body: declaration });
  const id = await server.publish(waitingFor(signal));
  await client.saveDraft(draft, sequence({ tell: { type: "emit-signal", signal } }));

  const published = { pipeline: id, node: "hold", role: "catch", key: "{{ start.payload.key }}" };
  expect((await call("GET /api/signals/:name", id, { params: { name: signal } })).uses).toMatchObject([published]);
  const { uses } = (await client.list("GET /api/signals", { query: { drafts: true, limit: 2 } })).find(
    ({ name }) => name === signal,
  );
  expect(uses).toMatchObject([published, { pipeline: draft, role: "emit", draft: true }]);
  expect(await call("GET /api/models/:name", id, { params: { name: model } })).toMatchObject({
    signals: [signal],
    uses: [{ pipeline: id }],
  });
  expect(await call("GET /api/pipelines/:id/export", id)).toMatchObject({
    signals: { [signal]: declaration },
    models: { [model]: { schema: { type: "object" } } },
  });
});

test("a Model's pattern cannot stall the server, and one that needs backtracking is refused", async () => {
  const [model, signal] = [unique("Code"), unique("Coded")];
  const declare = (pattern) =>
    client.request("PUT /api/models/:name", { params: { name: model }, body: { schema: { pattern } } });
  await declare("^(a+)+$");
  await expect(declare("^(?!0)")).rejects.toMatchObject({
    code: "invalid-model",
    message: expect.stringContaining("look-around"),
  });
  const body = { strict: true, params: [{ name: "code", type: model }] };
  await client.request("PUT /api/signals/:name", { params: { name: signal }, body });
  const emit = (code) => client.request("POST /api/emit", { body: { signal, payload: { code } } });
  await expect(emit(`${"a".repeat(10_000)}!`)).rejects.toMatchObject({ code: "payload-mismatch" });
  expect((await emit("aaa")).outcome).toBe("no-listener");
});
