import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { expect, test } from "vitest";
import { finish, numbers, Rig, request, sequence } from "../../test/rig.ts";
import { MemoryStore } from "../index.ts";
import { Reader } from "./reader.ts";

test.each([
  ["small files at once", 10, 0],
  ["large files with a turn for others after each", 100_000, 5],
])("a row of versions is read: %s", async (_, size, expected) => {
  const rig = new Rig(new MemoryStore());
  for (const version of numbers(5)) await rig.publish(sequence({ done: finish(`${version}`.repeat(size)) }), "orders");
  let turns = 0;
  const reader = new Reader(rig.store, NODE_DEFINITIONS, async () => void turns++);
  for (const version of numbers(5)) expect(await reader.version("orders", version + 1)).toBeDefined();
  expect(turns).toBe(expected);
});

test("a page of the journal ends once its logs have filled it", async () => {
  const rig = new Rig(new MemoryStore());
  const run = await rig.launch(sequence({ first: request(), second: request(), done: finish(1) }));
  for (const index of [0, 1]) await rig.endCall(index, { outputs: {}, logs: ["x".repeat(9 * 2 ** 20)] });
  const { entries, more } = await rig.engine.read.journal(run, { limit: 100, values: false });
  expect([entries.at(-1).node, more]).toEqual(["second", true]);
});
