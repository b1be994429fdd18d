import { beforeEach, expect, test, vi } from "vitest";
import { BytePool } from "./byte-pool.ts";

const MB = 1e6;
beforeEach(() => {
  vi.useFakeTimers();
  return () => vi.useRealTimers();
});

function begin(pool, size) {
  const transfer = {
    size,
    cutOff(reason) {
      transfer.reason = reason;
      pool.release(size);
    },
  };
  pool.take(size);
  pool.watch(transfer);
  return transfer;
}

function pass(seconds, pool, ...rates) {
  for (let tenth = 0; tenth < seconds * 10; tenth++) {
    for (const [transfer, bytesPerSecond] of rates) pool.moved(transfer, bytesPerSecond / 10);
    vi.advanceTimersByTime(100);
  }
}

test("when the pool is full, one that trickles gives way and a brisk one does not", () => {
  const pool = new BytePool(32 * MB);
  const [brisk, slow] = [begin(pool, 16 * MB), begin(pool, 16 * MB)];
  expect(pool.makeRoom(MB)).toBe(false);
  pass(2, pool, [brisk, MB], [slow, 50_000]);
  expect(slow.reason).toBeUndefined();
  expect([pool.makeRoom(MB), brisk.reason, slow.reason]).toEqual([true, undefined, "crowded"]);
  expect([pool.makeRoom(17 * MB), brisk.reason]).toEqual([false, undefined]);
});

test("a much smaller transfer displaces a large one at once", () => {
  const pool = new BytePool(16 * MB);
  const large = begin(pool, 16 * MB);
  expect([pool.makeRoom(1, 9 * MB), pool.makeRoom(1, MB), large.reason]).toEqual([false, true, "crowded"]);
});

test("below the minimum rate a transfer ends, however much room there is", () => {
  const pool = new BytePool(32 * MB);
  const [modest, dripping] = [begin(pool, 0), begin(pool, 0)];
  pass(31, pool, [modest, 1000], [dripping, 10]);
  expect([modest.reason, dripping.reason]).toEqual([undefined, "stalled"]);
});

test("room goes to the newest that waits, and none to one that has given up", async () => {
  const pool = new BytePool(MB);
  begin(pool, MB);
  const patience = new AbortController();
  const [older, newer] = [pool.takeWhenFree(MB, patience.signal), pool.takeWhenFree(MB, patience.signal)];
  pass(2, pool);
  expect(await newer).toBe(true);
  patience.abort();
  expect(await older).toBe(false);
  pool.release(MB);
  expect(pool.makeRoom(MB)).toBe(true);
});
