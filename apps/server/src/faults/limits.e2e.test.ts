import { echoing, graph, ONE_DAY, sequence, serverForFile, unique } from "@signalbox/testing";
import { attempt } from "@signalbox/testing/attempt";
import { describe, expect, test } from "vitest";
import { report, sized } from "./testing/sizes.ts";
import { cpuSeconds, HAS_PROC, heapOf, peakMebibytes } from "./testing/usage.ts";

const MIB = 2 ** 20;
const server = await serverForFile({ env: heapOf(256) });
const { client } = server;
const echo = await server.publish(echoing());
await client.request("PUT /api/signals/:name", { params: { name: "Go" }, body: { params: [] } });

const RUNS = `/api/pipelines/${echo}/runs`;
const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
const long = "k".repeat(1001);

async function reply(method, path, body, headers) {
  const response = await server.fetch(path, {
    method,
    headers,
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  return `${response.status} ${(await response.json()).code}`;
}

const nodeError = async (type, config, payload) => (await attempt(server, type, config, payload)).error.code;
const expressionError = (source, payload) => nodeError("set", { values: { x: `{{ ${source} }}` } }, payload);
const runError = async ({ runId }) => (await client.run(runId, { wait: 100_000 })).error.code;
const withNodes = (count) => ({
  ...echoing(),
  nodes: Array.from({ length: count }, (_, index) => ({ id: `n${index}`, type: "join" })),
});

/** The code of the error with which the last of a pipeline's chain of runs failed. */
async function endOfChain(file, id, start) {
  await server.publish(file, id);
  await start();
  const runs = () => client.list("GET /api/runs", { query: { pipeline: id } });
  await expect.poll(async () => (await runs())[0].status, { timeout: 60_000 }).toBe("failed");
  expect((await runs()).length).toBeLessThanOrEqual(101);
  return (await runs())[0].error.code;
}

const signalLoop = graph(
  { heard: { type: "receive-signal", signal: "Again" }, say: { type: "emit-signal", signal: "Again" } },
  "heard -> say",
);
const selfCalling = sequence({ call: { type: "call-pipeline", pipeline: "self" } });
const spinning = sequence({ turn: { type: "set", values: {} } }, "turn -> turn");
const forking = sequence(
  { turn: { type: "set", values: {} }, again: { type: "set", values: {} } },
  "turn -> turn",
  "again -> turn",
);
const waitingOn = (key) => ({ signal: "Go", key, timeout: ONE_DAY, continueOnTimeout: true });
const many = "'x'.repeat(1e5).split('')";

// biome-ignore format: one limit to a line
const LIMITS = [
  ["a body of 17 MiB", "413 too-large", () => reply("POST", RUNS, { payload: "x".repeat(17 * MIB) })],
  ["a value of 18 MiB", "expression-failed", () => expressionError("[start.payload, start.payload]", "x".repeat(9 * MIB))],
  ["a body of 201 levels", "400 too-deep", () => reply("POST", RUNS, `{"payload": ${nested(201)}}`)],
  ["a body of 8,000,000 levels", "400 too-deep", () => reply("POST", RUNS, `{"payload": ${nested(8e6)}}`)],
  ["a value of 201 levels", "expression-failed", () => expressionError("Array(201).fill(0).reduce(a => [a], 0)")],
  ["an emit's key of 1,001 characters", "400 invalid-key", () => reply("POST", "/api/emit", { signal: "Go", key: long })],
  ["an emit's id of 1,001 characters", "400 invalid-field", () => reply("POST", "/api/emit", { signal: "Go", id: long })],
  ["a signal's name of 1,001 characters", "400 invalid-field", () => reply("PUT", `/api/signals/${long}`, { params: [] })],
  ["a pipeline's id of 1,001 characters", "400 invalid-field", () => reply("PUT", `/api/pipelines/${long}`, echoing())],
  ["an idempotency key of 1,001 characters", "400 invalid-field", () => reply("POST", RUNS, {}, { "idempotency-key": long })],
  ["a wait's key of 1,001 characters", "invalid-key", () => nodeError("long-wait", waitingOn("{{ start.payload }}"), long)],
  ["metadata of 9 KB", "422 invalid-metadata", () => reply("POST", RUNS, { metadata: { note: "x".repeat(9000) } })],
  ["5,001 nodes", "422 too-many-nodes", () => reply("PUT", `/api/pipelines/${unique("p")}`, withNodes(5001))],
  ["400,000 nodes", "422 too-many-nodes", () => reply("PUT", `/api/pipelines/${unique("p")}`, withNodes(400_000))],
  ["100,001 emits in a list", "400 invalid-field", () => reply("POST", "/api/emit", Array(100_001).fill({ signal: "Go" }))],
  ["an expression's work", "expression-failed", () => expressionError(`${many}.map(a => ${many}.filter(b => b !== a).length)`)],
  ["an expression's memory", "expression-failed", () => expressionError("Array(1e4).fill(0).map(() => Array(1e4).fill(0.5)).length")],
  ["a Code node's memory", "code-failed", () => nodeError("code", { code: "const all = []; for (;;) all.push('x'.repeat(1e6) + all.length);" })],
  ["branches that multiply", "too-many-branches", async () => runError(await server.startRun(forking))],
  ["a loop of signals", "signal-loop", () => endOfChain(signalLoop, "loop", () => client.emit("Again"))],
  ["a pipeline that calls itself", "signal-loop", () => endOfChain(selfCalling, "self", () => client.start("self"))],
];

// These cannot be refused before they are reached.
// biome-ignore format: one limit to a line
const SLOW_LIMITS = [
  ["a Code node's time", "code-failed", () => nodeError("code", { code: "for (;;);", timeout: { value: sized(1, 30), unit: "seconds" } })],
  ["1,000,000 steps without a park", "step-limit", async () => runError(await server.startRun(spinning))],
];

describe.skipIf(!HAS_PROC)("with a heap of 256 MB", () => {
  const refusedWithin = (mostSeconds) => async (limit, refusal, provoke) => {
    const before = cpuSeconds(server);
    expect(await provoke()).toBe(refusal);
    const seconds = cpuSeconds(server) - before;
    report({ limit, cpuSeconds: Number(seconds.toFixed(2)), peakMebibytes: peakMebibytes(server) });
    expect(seconds).toBeLessThan(mostSeconds);
    expect(peakMebibytes(server)).toBeLessThan(768);
    expect((await client.start(echo, { payload: "well" })).output).toBe("well");
  };
  test.each(LIMITS)("%s is refused (%s) within 5 s of CPU", refusedWithin(5));
  test.each(SLOW_LIMITS)("%s is refused (%s)", refusedWithin(40));
});
