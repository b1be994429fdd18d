import { setTimeout as sleep } from "node:timers/promises";
import { echoing, graph, sequence, serverForFile, serverForTest } from "@signalbox/testing";
import { attempt, attempting } from "@signalbox/testing/attempt";
import { ALLOW_MOCKS, mockHttp, silence } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const request = (url) => ({ type: "http-request", method: "POST", url });

test.each(["SIGKILL", "SIGTERM"])(
  "a call cut off by %s is made again with its key, and the one before it is not",
  async (signal) => {
    const own = await serverForTest(ALLOW_MOCKS);
    const api = await mockHttp((_, count) => (count === 2 ? silence() : {}));
    const { runId } = await own.startRun(
      sequence({ charge: request(`${api.url}/charge`), ship: request(`${api.url}/ship`) }),
    );
    await expect.poll(() => api.requests).toHaveLength(2);
    await own.kill(signal);
    await own.start();
    await own.output(runId);
    expect(api.requests.map(({ url }) => url)).toEqual(["/charge", "/ship", "/ship"]);
    const [charge, ship, again] = api.requests.map(({ headers }) => headers["idempotency-key"]);
    expect([charge === ship, ship === again]).toEqual([false, true]);
  },
);

test("a retry that is waiting survives a kill", async () => {
  const own = await serverForTest(ALLOW_MOCKS);
  const api = await mockHttp((_, count) => ({ status: count === 1 ? 503 : 200 }));
  const { runId } = await own.startRun(attempting("http-request", { url: api.url, retry: { attempts: 2 } }));
  await expect.poll(() => api.requests).toHaveLength(1);
  await own.restart();
  expect((await own.output(runId)).status).toBe(200);
});

test("cancelling a run hangs up on its call", async () => {
  const api = await mockHttp(silence);
  const { runId } = await server.startRun(sequence({ call: request(api.url) }));
  await expect.poll(() => api.requests).toHaveLength(1);
  await server.client.cancel(runId);
  await expect.poll(() => api.requests[0].aborted).toBe(true);
  expect((await server.client.run(runId)).status).toBe("cancelled");
});

test("a slow call holds up no other branch, and is dropped when that branch finishes the run", async () => {
  const slow = await mockHttp(silence);
  const quick = await mockHttp(async () => {
    while (slow.requests.length === 0) await sleep(10);
    return {};
  });
  const nodes = {
    start: { type: "manual" },
    slow: request(slow.url),
    quick: request(quick.url),
    done: { type: "finish", output: 1 },
  };
  const { runId } = await server.startRun(graph(nodes, "start -> slow", "start -> quick -> done"));
  expect(await server.output(runId)).toBe(1);
  await expect.poll(() => slow.requests[0].aborted).toBe(true);
});

test("1,000 calls under way hold up no other run or call", async () => {
  const [slow, quick] = [await mockHttp(silence), await mockHttp()];
  const nodes = {
    start: { type: "manual" },
    each: { type: "for-each", items: Array(1000).fill(0), concurrency: 1000 },
    call: request(slow.url),
  };
  const { runId } = await server.startRun(graph(nodes, "start -> each:each -> call"));
  await expect.poll(() => slow.requests.length).toBe(1000);
  expect(await server.output((await server.startRun(echoing(), 7)).runId)).toBe(7);
  expect((await attempt(server, "http-request", { url: quick.url })).status).toBe(200);
  expect(slow.requests.filter(({ aborted }) => aborted)).toEqual([]);
  await server.client.cancel(runId);
});

test("a schedule makes up for downtime with one run", async () => {
  const own = await serverForTest();
  const tick = { type: "schedule", cron: "* * * * * *", timezone: "UTC" };
  const pipeline = await own.publish(
    graph({ tick, done: { type: "finish", output: "{{ tick.scheduledAt }}" } }, "tick -> done"),
  );
  await own.kill();
  const down = Date.now();
  await sleep(3100);
  const up = Date.now();
  await own.start();
  const runsSince = async (time) =>
    (await own.client.list("GET /api/runs", { query: { pipeline } })).filter(
      ({ startedAt }) => Date.parse(startedAt) > time,
    );
  await expect.poll(async () => (await runsSince(up)).length).toBeGreaterThanOrEqual(2);
  const times = await Promise.all(
    (await runsSince(down)).map(async ({ runId }) => Date.parse(await own.output(runId))),
  );
  // Three times or more were missed.
  expect(times.filter((time) => time <= up)).toHaveLength(1);
  expect(new Set(times).size).toBe(times.length);
});
