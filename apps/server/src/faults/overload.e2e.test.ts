import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { echoing, serverForTest } from "@signalbox/testing";
import { describe, expect, test } from "vitest";
import { report, sized } from "./testing/sizes.ts";
import { HAS_PROC, heapOf, peakMebibytes } from "./testing/usage.ts";

const MIB = 2 ** 20;
const REFUSED = "503, retry after 1";

const outcomeOf = (status, retryAfter) => (retryAfter ? `${status}, retry after ${retryAfter}` : `${status}`);
const count = (outcomes, wanted) => outcomes.filter((outcome) => outcome === wanted).length;

/** Starts that all reach the server at one moment: it is paused while they are written, many to a connection. */
async function flood(server, pipeline, starts) {
  const head = `HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${server.token}\r\n`;
  const sockets = Array.from({ length: starts / 100 }, () => connect(server.port, "127.0.0.1"));
  for (const socket of sockets) socket.write(`HEAD /api/health ${head}\r\n`);
  await Promise.all(sockets.map((socket) => once(socket, "readable")));
  const start = `POST /api/pipelines/${pipeline}/runs ${head}`;
  const burst = `${`${start}\r\n`.repeat(99)}${start}connection: close\r\n\r\n`;
  server.process.kill("SIGSTOP");
  await Promise.all(sockets.map((socket) => new Promise((written) => socket.write(burst, written))));
  server.process.kill("SIGCONT");
  const replies = (await Promise.all(sockets.map(text))).flatMap((all) => all.split("HTTP/1.1 ").slice(2));
  return replies.map((reply) => outcomeOf(reply.slice(0, 3), /retry-after: (\d+)/.exec(reply)?.[1]));
}

describe.skipIf(!HAS_PROC)("with a heap of 512 MB", () => {
  const serve = async () => {
    const server = await serverForTest({ env: heapOf(512) });
    return { server, pipeline: await server.publish(echoing()) };
  };

  function expectShedding(load, server, outcomes, success) {
    expect([...new Set(outcomes)].sort()).toEqual([success, REFUSED]);
    report({ load, sent: outcomes.length, refused: count(outcomes, REFUSED), peakMebibytes: peakMebibytes(server) });
    expect(peakMebibytes(server)).toBeLessThan(1024);
  }

  test("of a flood of starts, each is made or refused, and a refused one leaves nothing", async () => {
    const { server, pipeline } = await serve();
    const outcomes = await flood(server, pipeline, sized(5000, 20_000));
    expectShedding("starts", server, outcomes, "201");
    expect(await server.client.list("GET /api/runs", { query: { pipeline } })).toHaveLength(count(outcomes, "201"));
  });

  test.each([
    ["text", JSON.stringify("x".repeat(15 * MIB))],
    ["small objects", `[${'{"n":1},'.repeat((15 * MIB) / 8)}0]`],
  ])("of many large bodies of %s at once, some are refused", async (kind, payload) => {
    const { server, pipeline } = await serve();
    const body = Buffer.from(`{"payload": ${payload}}`);
    const send = async () => {
      const response = await server.fetch(`/api/pipelines/${pipeline}/runs`, { method: "POST", body });
      await response.body.cancel();
      return outcomeOf(response.status, response.headers.get("retry-after"));
    };
    expectShedding(kind, server, await Promise.all(Array.from({ length: 40 }, send)), "201");
  });

  test("large replies that nobody reads are bounded, small ones pass, and the room comes back", async () => {
    const { server, pipeline } = await serve();
    const { runId } = await server.client.start(pipeline, { payload: "x".repeat(15 * MIB) });
    // Requests for the run itself would share its bytes.
    const address = `${server.url}/api/runs/${runId}/journal?limit=2`;
    const options = { agent: false, headers: { authorization: `Bearer ${server.token}` } };
    const ask = async () => (await once(get(address, options), "response"))[0];
    const unread = await Promise.all(Array.from({ length: sized(8, 100) }, ask));
    const outcomes = unread.map(({ statusCode, headers }) => outcomeOf(statusCode, headers["retry-after"]));
    expectShedding("unread replies", server, outcomes, "200");
    expect((await server.client.start(pipeline, { payload: "small" })).output).toBe("small");
    for (const reply of unread) reply.destroy();
    await expect.poll(async () => (await ask()).resume().statusCode).toBe(200);
  });
});
