import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { mockMcp, referenceMcpServer } from "@signalbox/testing/mcp-servers";
import { afterAll, expect, test } from "vitest";
import { AddressGuard } from "../../../server/address-guard.ts";
import { inMemory, SMALL_BYTES } from "../../../server/memory.ts";
import { Transport } from "../../http-request/server/transport.ts";
import { callMcpTool } from "./mcp-call.ts";
import { withRoom } from "./mcp-messages.ts";

const transport = new Transport(new AddressGuard(["127.0.0.1"]));
afterAll(() => transport.close());

const LARGE = "x".repeat(300_000);

/** Calls `echo`, and says how much room the call holds at its end. */
async function echo(mcp) {
  let held = 0;
  const memory = {
    receive: async (chunks) => inMemory(await buffer(chunks)),
    hold: async (size) => (held = size),
    shrink: (size) => (held = size),
  };
  const tool = { name: "echo", inputSchema: { type: "object" } };
  const call = { attempt: 1, input: { server: { mcp }, tool, input: { message: LARGE } } };
  const context = { call, memory, secrets: { fill: (evaluate) => evaluate({}) } };
  const { outputs } = await callMcpTool({ timeout: { value: 20, unit: "seconds" } }, context, { transport });
  await setImmediate();
  return { result: outputs?.result, held };
}

test.each([
  ["as JSON", () => mockMcp([], () => `Echo: ${LARGE}`)],
  ["as an event", referenceMcpServer],
])("a large result that comes %s holds room in memory", async (_, start) => {
  const { result, held } = await echo((await start()).url);
  // The chunk that follows the end of an event is handed on at once.
  expect([result === `Echo: ${LARGE}`, held >= LARGE.length - SMALL_BYTES]).toEqual([true, true]);
});

test("a large message that is not the result holds no room while the server works on", async () => {
  const rooms = [];
  const memory = {
    receive: async (chunks) => inMemory(await buffer(chunks)),
    hold: async (size) => void rooms.push(size),
    shrink: (size) => rooms.push(size),
  };
  async function* events() {
    yield Buffer.from(`data: ${LARGE}\n\n`);
    await expect.poll(() => rooms).toEqual([LARGE.length + 8, 0]);
    yield Buffer.from("data: done\n\n");
  }
  const head = { headers: { "content-type": ["text/event-stream"] } };
  const reader = { memory, clock: { stoppedFor: (waiting) => waiting }, isWaiting: () => true };
  expect(`${await buffer(withRoom(events(), head, reader))}`).toMatch(/x\n\ndata: done\n\n$/);
});

test.each(["\n", "\r\n", "\r"])(
  "an event of many short lines that end in %j waits for room as a whole",
  async (end) => {
    const rooms = [];
    const memory = {
      receive: async (chunks) => inMemory(await buffer(chunks)),
      hold: async (size) => void rooms.push(size),
      shrink() {},
    };
    const line = Buffer.from(`data: ${"x".repeat(1000)}${end}`);
    async function* events() {
      yield* Array(100).fill(line);
      yield Buffer.from(end);
      await expect.poll(() => rooms).toEqual([100 * line.length + end.length]);
    }
    const head = { headers: { "content-type": ["text/event-stream"] } };
    const reader = { memory, clock: { stoppedFor: (waiting) => waiting }, isWaiting: () => true };
    expect(await buffer(withRoom(events(), head, reader))).toHaveLength(100 * line.length + end.length);
  },
);
