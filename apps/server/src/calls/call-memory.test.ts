import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { MemoryOfCall, SharedMemory } from "./call-memory.ts";
import { Spool } from "./spool.ts";

const MIB = 2 ** 20;
const clock = { stoppedFor: (waiting) => waiting, extend() {} };

function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-"));
  const shared = new SharedMemory(folder);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const newCall = () => {
    const memory = new MemoryOfCall(shared, "run");
    onTestFinished(() => memory.release());
    return memory;
  };
  return { folder, newCall };
}

async function* sending(bytes, then = async () => {}) {
  for (let from = 0; from < bytes.length; from += 50_000) yield bytes.subarray(from, from + 50_000);
  await then();
}

test("a large body comes back as it was, any number of times, and leaves no file", async () => {
  const { folder, newCall } = setUp();
  const bytes = randomBytes(MIB + 1);
  for (const kept of [await newCall().receive(sending(bytes), clock), await newCall().keep(MIB, () => bytes)]) {
    const copies = [await kept.read(), await buffer(kept.stream()), await kept.read()];
    expect(copies.map((copy) => copy.equals(bytes))).toEqual([true, true, true]);
  }
  expect(readdirSync(folder)).toEqual([]);
});

test("a large result waits until the one before is released, and a small one does not", async () => {
  const { newCall } = setUp();
  const [first, cancelled, next] = [newCall(), newCall(), newCall()];
  await first.hold(8 * MIB);
  const ended = [];
  const waits = [
    cancelled.hold(MIB).catch(() => ended.push("cancelled")),
    next.hold(8 * MIB).then(() => ended.push("next")),
  ];
  await newCall().hold(1000);
  cancelled.release();
  await setImmediate();
  expect(ended).toEqual(["cancelled"]);
  first.release();
  await Promise.all(waits);
  expect(ended).toEqual(["cancelled", "next"]);
});

test("senders that stall, more of them than there are turns, keep nobody from a turn or from room", async () => {
  const { newCall } = setUp();
  const bytes = randomBytes(200_000);
  const never = () => new Promise(() => {});
  for (let n = 0; n < 100; n++) newCall().receive(sending(bytes, never), clock);
  const memory = newCall();
  const received = await memory.receive(sending(bytes), clock);
  await memory.hold(16 * MIB);
  expect((await received.read()).equals(bytes)).toBe(true);
});

test("a reply that has lost its turn is written to the disk piece by piece, and one that has its turn is not", async () => {
  const { newCall } = setUp();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const writeOut = vi.spyOn(Spool.prototype, "writeOut");
  onTestFinished(() => {
    vi.useRealTimers();
    writeOut.mockRestore();
  });
  const bytes = randomBytes(2.5 * MIB);
  await newCall().receive(sending(bytes), clock);
  expect(writeOut).not.toHaveBeenCalled();
  async function* slowAtFirst() {
    yield bytes.subarray(0, 70_000);
    vi.advanceTimersByTime(100);
    yield* sending(bytes.subarray(70_000));
  }
  const received = await newCall().receive(slowAtFirst(), clock);
  expect([writeOut.mock.calls.length, (await received.read()).equals(bytes)]).toEqual([2, true]);
});
