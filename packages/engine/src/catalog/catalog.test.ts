import { expect, test, vi } from "vitest";
import { graph, onEachStore, sequence, wait } from "../../test/rig.ts";

const hook = (path) => graph({ start: { type: "webhook", method: "POST", path } });
const starting = (signal) => graph({ start: { type: "receive-signal", signal } });

onEachStore((newRig) => {
  test("a publish and an emit go through none of the other pipelines and signals", async () => {
    const rig = newRig();
    await rig.publish(hook("old"), "old");
    const catalog = await rig.engine.catalog();
    const walks = [catalog.pipelines, catalog.signals].flatMap((items) =>
      ["keys", "values", "entries", Symbol.iterator].map((way) => vi.spyOn(items, way)),
    );
    await rig.publish(hook("new"), "hook");
    await rig.publish(sequence({ hold: wait("Paid") }), "waits");
    await rig.publish(starting("Paid"), "starts");
    expect((await rig.emit("Paid")).started).toHaveLength(1);
    expect(walks.flatMap(({ mock }) => mock.calls)).toEqual([]);
  });

  test("signals and paths follow their pipelines, also when two swap them in one change", async () => {
    const rig = newRig();
    const catalog = await rig.engine.catalog();
    const change = async (files, archived = {}) => {
      await rig.engine.applyChange({
        files: new Map(Object.entries(files)),
        archived: new Map(Object.entries(archived)),
      });
      const starters = catalog.listeners("Go").starters.map(({ entry }) => `${entry.id}${entry.version}`);
      return [...["x", "y"].map((path) => catalog.webhook("POST", path)?.pipeline), ...starters];
    };
    const [x, y, go] = [hook("x"), hook("y"), starting("Go")];
    expect(await change({ a: x, b: y, d: go, c: go })).toEqual(["a", "b", "c1", "d1"]);
    expect(await change({ a: y, b: x, c: go })).toEqual(["b", "a", "c2", "d1"]);
    await expect(change({ e: x })).rejects.toThrow('"b" already listens');
    expect(await change({ c: starting("Other") }, { a: true, d: true })).toEqual(["b", undefined]);
    expect(catalog.isHeard("Go")).toBe(false);
  });
});
