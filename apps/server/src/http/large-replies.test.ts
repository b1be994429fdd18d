import { EventEmitter } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { BytePool } from "./byte-pool.ts";
import { pacedReply, readWithRoom } from "./large-replies.ts";

const SIZE = 1_000_000;

test("a library's reply that nobody reads gives up the room that was reserved for it", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const pools = { replies: new BytePool(SIZE) };
  const socket = Object.assign(new EventEmitter(), { destroy: vi.fn() });
  const exchange = { incoming: { socket }, outgoing: new EventEmitter() };
  const text = await readWithRoom(
    exchange,
    pools,
    async () => "x".repeat(SIZE),
    () => SIZE,
  );
  await pacedReply(new Response(text), exchange, pools).body.getReader().read();
  expect(pools.replies.makeRoom(SIZE)).toBe(false);
  vi.advanceTimersByTime(1000);
  expect([pools.replies.makeRoom(SIZE), socket.destroy.mock.calls.length]).toEqual([true, 1]);
});

test("all the room that was reserved for the parts of one reply comes back at its end", async () => {
  const pools = { replies: new BytePool(3 * SIZE) };
  const exchange = { incoming: { socket: new EventEmitter() }, outgoing: new EventEmitter() };
  for (const size of [SIZE, SIZE, SIZE]) await readWithRoom(exchange, pools, async () => size, Number);
  exchange.outgoing.emit("close");
  expect(pools.replies.makeRoom(3 * SIZE)).toBe(true);
});
