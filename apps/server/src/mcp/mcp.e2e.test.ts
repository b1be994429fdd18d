import { once } from "node:events";
import { request } from "node:http";
import { sequence, serverForFile, serverForTest, unique, waitingFor } from "@signalbox/testing";
import { CallToolResultSchema, earlierMcpClient, mcpClient, mcpTasksClient } from "@signalbox/testing/mcp-clients";
import { postgresForFile } from "@signalbox/testing/postgres";
import { describe, expect, test } from "vitest";

const [server, postgres] = await Promise.all([serverForFile(), postgresForFile()]);

const newToken = async (scope = "tools", on = server) =>
  (await on.client.request("POST /api/tokens", { body: { name: unique("t"), scopes: [scope] } })).token;
const token = await newToken();

function asTool(file, start = {}) {
  file.nodes[0].config = start;
  return { ...file, description: "Tells of an order.", settings: { tool: true } };
}
const ORDER = [{ name: "order", type: "string" }];
const STATE = [
  { name: "state", type: "string" },
  { name: "note", type: "string", optional: true },
];
const finishing = (output, start) => asTool(sequence({ done: { type: "finish", output } }), start);
const signal = unique("S");
const waitingTool = asTool(waitingFor(signal), { returns: STATE });
const waiting = await server.publish(waitingTool);
const release = (key, on = server) => on.client.emit(signal, { key, payload: { state: `${key} shipped` } });

describe.each([
  ["2026-07-28", mcpClient],
  ["2025-11-25", earlierMcpClient],
])("a client of %s", (_, connect) => {
  test("sees a tool as it is published, and no draft, archived or other pipeline", async () => {
    const file = finishing(
      { state: "{{ start.payload.order }} shipped", note: null },
      { params: ORDER, returns: STATE },
    );
    const [name, archived] = [await server.publish(file), await server.publish(file)];
    const other = await server.publish({ ...file, settings: {} });
    await server.client.saveDraft(other, file);
    await server.client.request("POST /api/push", { body: { archive: [archived] } });
    const client = await connect(server.url, token);
    const { tools } = await client.listTools();
    expect(tools.filter((tool) => [name, archived, other].includes(tool.name))).toMatchObject([
      { name, description: file.description, inputSchema: { properties: { order: { type: "string" } } } },
    ]);
    const result = await client.callTool({ name, arguments: { order: "A-1" } });
    expect(result.structuredContent).toEqual({ state: "A-1 shipped" });
    expect(JSON.parse(result.content[0].text).state).toBe("A-1 shipped");
    for (const hidden of [archived, other])
      await expect(client.callTool({ name: hidden, arguments: { order: "A" } })).rejects.toMatchObject({
        code: -32602,
      });
    expect(await server.client.list("GET /api/runs", { query: { pipeline: other } })).toEqual([]);
  });

  test("is told why arguments do not fit, a run failed, or an output is not the declared one", async () => {
    const client = await connect(server.url, token);
    const errorOf = async (file, given) => {
      const { isError, content } = await client.callTool({ name: await server.publish(file), arguments: given });
      return isError && content[0].text;
    };
    expect(await errorOf(finishing(1, { params: ORDER }), { order: 5 })).toContain("order must be a string");
    expect(await errorOf(asTool(sequence({ no: { type: "fail", message: "Sold out." } })))).toContain("Sold out.");
    expect(await errorOf(finishing("{{ start.payload }}", { returns: STATE }), { state: 7 })).toMatch(
      /completed.*state must be a string.*"state":7/,
    );
  });

  test("without tasks gets a long run's id, and its result from a tool that answers only its own caller", async () => {
    const [key, client] = [unique("k"), await connect(server.url, token)];
    await client.listTools();
    const pending = await client.callTool({ name: waiting, arguments: { key } });
    const runId = pending.structuredContent.pendingRunId;
    expect([pending.isError, pending.content[0].text]).toEqual([undefined, expect.stringContaining(runId)]);
    await release(key);
    const ask = (asker, id) => asker.callTool({ name: "get_result", arguments: { runId: id } });
    expect((await ask(client, runId)).structuredContent).toEqual({ state: `${key} shipped` });
    const refusal = await ask(await connect(server.url, await newToken()), runId);
    expect(refusal.isError).toBe(true);
    for (const id of ["0000000000000000", "\0", 5]) expect(await ask(client, id)).toEqual(refusal);
  });
});

test("an output that is no object is wrapped only for a client that needs an object", async () => {
  const name = await server.publish(finishing([1, 2]));
  const outputFor = async (connect) => (await (await connect(server.url, token)).callTool({ name })).structuredContent;
  expect([await outputFor(mcpClient), await outputFor(earlierMcpClient)]).toEqual([[1, 2], { result: [1, 2] }]);
});

test("a long run becomes a task that outlasts a kill, and only its own caller can read or cancel it", async () => {
  const [tasks, stranger] = [
    await mcpTasksClient(server.url, token),
    await mcpTasksClient(server.url, await newToken()),
  ];
  const quick = await tasks.callTool({ name: await server.publish(finishing({ n: 1 })) });
  expect(quick).toMatchObject({ kind: "result", result: { structuredContent: { n: 1 } } });
  const calls = await Promise.all(
    ["kept", "dropped"].map((key) => tasks.callTool({ name: waiting, arguments: { key } })),
  );
  const [kept, dropped] = calls.map(({ task }) => task.taskId);
  await server.restart();
  await expect(stranger.get(kept)).rejects.toMatchObject({ code: -32602 });
  await expect(stranger.cancel(kept)).rejects.toMatchObject({ code: -32602 });
  expect(await tasks.get(kept)).toMatchObject({ status: "working", statusMessage: "The run is waiting for a signal." });
  await tasks.cancel(dropped);
  await release("kept");
  expect((await tasks.waitFor(kept)).result.structuredContent).toEqual({ state: "kept shipped" });
  expect([(await tasks.get(dropped)).status, (await server.client.run(dropped)).status]).toEqual([
    "cancelled",
    "cancelled",
  ]);
  const { entries } = await server.client.request("GET /api/audit");
  expect(entries).toContainEqual(expect.objectContaining({ action: "cancel-run", target: dropped }));
});

test("a client of 2025-11-25 can ask for a task, wait for its result, and cancel one", async () => {
  const client = await earlierMcpClient(server.url, token);
  await client.listTools();
  const { tasks } = client.experimental;
  const begin = async (key) => (await tasks.callToolStream({ name: waiting, arguments: { key } }).next()).value.task;
  const [{ taskId }, dropped] = [await begin("old"), await begin("old dropped")];
  expect((await tasks.getTask(taskId)).status).toBe("working");
  const [result] = await Promise.all([tasks.getTaskResult(taskId, CallToolResultSchema), release("old")]);
  expect([result.structuredContent, (await tasks.getTask(taskId)).status]).toEqual([
    { state: "old shipped" },
    "completed",
  ]);
  expect((await tasks.cancelTask(dropped.taskId)).status).toBe("cancelled");
  await expect(tasks.cancelTask(taskId)).rejects.toMatchObject({ code: -32602 });
});

test("a pipeline can have the name of the result tool", async () => {
  await server.publish(finishing({ own: true }), "get_result");
  const client = await mcpClient(server.url, token);
  expect((await client.listTools()).tools.at(-1).name).toBe("get_result_");
  expect((await client.callTool({ name: "get_result" })).structuredContent).toEqual({ own: true });
});

test("a result does not show a link with which its reader could answer a wait", async () => {
  const file = waitingFor(signal, { key: "link" });
  file.nodes.push({ id: "tell", type: "finish", config: { output: { url: "{{ hold.url }}" } } });
  file.edges.push({ from: "hold", pin: "waiting", to: "tell" });
  const result = await (await mcpClient(server.url, token)).callTool({ name: await server.publish(asTool(file)) });
  expect(result.structuredContent.url).toContain("[hidden]");
});

test("a tool must have a Manual Start", async () => {
  const file = { ...finishing(1), nodes: [{ id: "hook", type: "webhook", config: { path: "tool" } }], edges: [] };
  await expect(server.publish(file)).rejects.toThrow("no Manual Start");
});

test("it takes only a token with the scope, under the server's own name, and from no other site's page", async () => {
  const statusOf = async (headers, body = '{"jsonrpc":"2.0","id":1,"method":"ping"}', method = "POST") => {
    const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    const [reply] = await once(
      request(`${server.url}/mcp`, { method, headers: { ...usual, ...headers } }).end(body),
      "response",
    );
    return reply.resume().statusCode;
  };
  const own = { authorization: `Bearer ${token}` };
  expect(await statusOf({})).toBe(401);
  expect(await statusOf({ authorization: `Bearer ${await newToken("operate")}` })).toBe(403);
  expect(await statusOf({ ...own, host: "elsewhere.example.test" })).toBe(403);
  for (const origin of ["http://elsewhere.example.test", "null"]) expect(await statusOf({ ...own, origin })).toBe(403);
  expect(await statusOf({ ...own, origin: server.url })).toBe(200);
  expect([await statusOf(own, "{"), await statusOf(own, "[]"), await statusOf(own, "", "GET")]).toEqual([
    400, 400, 405,
  ]);
});

test.skipIf(!postgres)("any instance of a cluster answers for a task that another began", async () => {
  const args = ["--database-url", await postgres.newDatabase()];
  const [first, second] = await Promise.all([serverForTest({ args }), serverForTest({ args })]);
  const [name, own] = [await first.publish(waitingTool), await newToken("tools", first)];
  const { task } = await (await mcpTasksClient(second.url, own)).callTool({ name, arguments: { key: "far" } });
  await second.kill();
  await release("far", first);
  const { result } = await (await mcpTasksClient(first.url, own)).waitFor(task.taskId);
  expect(result.structuredContent).toEqual({ state: "far shipped" });
});

test("a batch of large results comes whole, and leaves the room for later replies", async () => {
  const size = 3e6;
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const params = { name: await server.publish(finishing(`{{ "x".repeat(${size}) }}`)) };
  const batch = Array.from({ length: 24 }, (_, id) => ({ jsonrpc: "2.0", id, method: "tools/call", params }));
  const reply = await server.fetch("/mcp", { method: "POST", headers, body: JSON.stringify(batch) });
  let length = 0;
  for await (const chunk of reply.body) length += chunk.length;
  expect(length).toBeGreaterThan(batch.length * size);
  const [{ runId }] = await server.client.list("GET /api/runs", { query: { pipeline: params.name } });
  expect((await server.client.run(runId)).output).toHaveLength(size);
});
