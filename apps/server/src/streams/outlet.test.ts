import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { BytePool } from "../http/byte-pool.ts";
import { Outlet } from "./outlet.ts";

const TURN = "x".repeat(600_000);

function reader(pool) {
  const outgoing = new PassThrough();
  const outlet = new Outlet(outgoing, pool);
  const read = vi.fn(async () => TURN);
  return { outgoing, read, sent: outlet.withRoom(read).then((turn) => outlet.write(turn)) };
}

test("a large turn keeps its room until it is taken, and the next reader reads it again once there is some", async () => {
  const pool = new BytePool(1e6);
  const readers = [reader(pool), reader(pool)];
  await setImmediate();
  expect(readers.map(({ outgoing }) => outgoing.writableLength > 0)).toEqual([true, false]);
  for (const { outgoing, sent } of readers) {
    const taken = text(outgoing);
    expect(await sent).toBe(true);
    outgoing.end();
    expect((await taken).length).toBe(TURN.length);
  }
  expect([readers[1].read.mock.calls.length, pool.makeRoom(1e6)]).toEqual([2, true]);
});

test("a reader that takes nothing is cut off for one that needs its room", async () => {
  const pool = new BytePool(1e6);
  const [idle, eager] = [reader(pool), reader(pool)];
  eager.outgoing.resume();
  expect([await idle.sent, await eager.sent, idle.outgoing.destroyed]).toEqual([false, true, true]);
});
