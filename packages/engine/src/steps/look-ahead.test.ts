import { expect, test, vi } from "vitest";
import { fanOut, numbers, Rig, wait } from "../../test/rig.ts";
import { MemoryStore } from "../index.ts";

function distantRig() {
  const store = new MemoryStore({ remote: true });
  return { rig: new Rig(store), loads: vi.spyOn(store, "read") };
}

const keyed = wait("Done", { key: "job-{{ each.item }}" });

test("a For Each opens a slice of waits in one round trip", async () => {
  const { rig, loads } = distantRig();
  const run = await rig.launch(fanOut(150, keyed));
  const forSaved = loads.mock.calls.filter(([queries]) => queries.some(({ table }) => table === "saved"));
  expect(forSaved).toHaveLength(1);
  expect(await rig.parkedAt(run)).toHaveLength(150);
});

test("waits that were worked out ahead still take the signals that came early", async () => {
  const { rig } = distantRig();
  const pipeline = await rig.publish(fanOut(450, keyed));
  for (const item of numbers(449)) await rig.emit("Done", { key: `job-${item}` });
  const run = await rig.start(pipeline);
  await rig.engine.tick();
  expect((await rig.run(run)).waits).toMatchObject([{ key: "job-449" }]);
});

test("an item whose key cannot be worked out fails only when its turn comes", async () => {
  const { rig } = distantRig();
  const run = await rig.launch(fanOut(5, wait("Done", { key: "{{ each.item === 3 ? null : each.item }}" })));
  expect(await rig.journal(run, "wait")).toHaveLength(1 + 3);
  expect((await rig.run(run)).error).toMatchObject({ node: "step" });
});

test("iterations that are left in line, and the chores of their waits, are loaded many at a time", async () => {
  const store = new MemoryStore({ remote: true });
  const rig = new Rig(store, { slice: { steps: 40 } });
  const side = { side: wait("Other") };
  const run = await rig.launch(fanOut(400, wait("Done"), side, "step:waiting -> side"));
  const loads = vi.spyOn(store, "read");
  await rig.emit("Done");
  expect(await rig.output(run)).toBe(400);
  expect(loads.mock.calls.filter(([queries]) => queries.some(({ table }) => table === "frames")).length).toBeLessThan(
    50,
  );
});
