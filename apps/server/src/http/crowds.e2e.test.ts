import { once } from "node:events";
import { request } from "node:http";
import { gzipSync } from "node:zlib";
import { graph, ONE_DAY, sequence, serverForTest } from "@signalbox/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { report, sized } from "../faults/testing/sizes.ts";
import { HAS_PROC, heapOf, peakMebibytes } from "../faults/testing/usage.ts";

const MIB = 2 ** 20;
const many = (count, make) => Array.from({ length: count }, make);
const largeText = (size) => `{{ "x".repeat(${size}) }}`;

/** A request whose body is the test's to write, and whose reply nobody reads. */
function neglected(server, path, headers = {}) {
  const outgoing = request(server.url + path, { method: "POST", agent: false, headers });
  onTestFinished(() => void outgoing.destroy());
  return outgoing.on("error", () => {}).on("response", (reply) => reply.on("error", () => {}));
}

test("callers with no token who dawdle keep out neither the API nor other webhook callers", async () => {
  const server = await serverForTest();
  await server.publish(graph({ hook: { type: "webhook", path: "in" } }));
  const pipeline = await server.publish(sequence({}));
  const almostAll = Buffer.alloc(16 * MIB - 1, " ");
  for (let n = 0; n < 4; n++) {
    await new Promise((sent) => neglected(server, "/hooks/in", { "content-length": 16 * MIB }).write(almostAll, sent));
  }
  const statusOf = async (size) =>
    (await fetch(`${server.url}/hooks/in`, { method: "POST", body: Buffer.alloc(size, "x") })).status;
  expect((await server.client.start(pipeline, { payload: "x".repeat(MIB) })).status).toBe("completed");
  expect(await statusOf(20_000)).toBe(202);
  await expect.poll(() => statusOf(15 * MIB).catch(() => 503)).toBe(202);
});

test("a caller that is held for a Respond keeps no room for its body", async () => {
  const server = await serverForTest();
  const nodes = {
    hook: { type: "webhook", path: "in" },
    hold: { type: "delay", duration: ONE_DAY },
    reply: { type: "respond" },
  };
  const pipeline = await server.publish(graph(nodes, "hook -> hold -> reply"));
  for (let held = 1; held <= 5; held++) {
    neglected(server, "/hooks/in").end(Buffer.alloc(14 * MIB, "x"));
    await expect.poll(() => server.client.list("GET /api/runs", { query: { pipeline } })).toHaveLength(held);
  }
});

describe.skipIf(!HAS_PROC)("with a heap of 512 MB", () => {
  const serve = () => serverForTest({ env: heapOf(512) });
  function expectBounded(load, server) {
    report({ load, peakMebibytes: peakMebibytes(server) });
    expect(peakMebibytes(server)).toBeLessThan(1024);
  }

  test("Respond replies that nobody reads are bounded, and one that is read gets through whole", async () => {
    const server = await serve();
    const nodes = { hook: { type: "webhook", path: "in" }, reply: { type: "respond", body: largeText(8e6) } };
    await server.publish(graph(nodes, "hook -> reply"));
    const unread = many(sized(24, 150), () => neglected(server, "/hooks/in").end());
    await Promise.any(unread.map((outgoing) => once(outgoing, "response")));
    const reply = await fetch(`${server.url}/hooks/in`, { method: "POST" });
    expect([reply.status, (await reply.text()).length]).toEqual([200, 8e6]);
    expectBounded("unread Respond replies", server);
  });

  test("requests that are held for one run all get its large output, which takes room only once", async () => {
    const server = await serve();
    const hold = { type: "long-wait", signal: "Go", timeout: ONE_DAY, continueOnTimeout: true };
    const { runId } = await server.startRun(sequence({ hold, done: { type: "finish", output: largeText(4e6) } }));
    const polls = many(150, () => server.fetch(`/api/runs/${runId}?wait=60000`));
    await server.client.run(runId, { wait: 200 });
    await server.client.answer(runId, { signal: "Go" });
    const replies = await Promise.all(polls);
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
    expect((await replies[149].json()).output).toHaveLength(4e6);
    await Promise.all(replies.slice(0, 149).map(({ body }) => body.cancel()));
    expectBounded("held polls", server);
  });

  test("small bodies that expand past the limit are refused, many at once too", async () => {
    const server = await serve();
    await server.publish(graph({ hook: { type: "webhook", path: "in" } }));
    const init = { method: "POST", headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(17 * MIB)) };
    const replies = await Promise.all(many(sized(20, 200), () => fetch(`${server.url}/hooks/in`, init)));
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([413]));
    expectBounded("compressed bodies", server);
  });
});
