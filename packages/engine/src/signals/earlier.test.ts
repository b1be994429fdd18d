import { LIMITS } from "@signalbox/model";
import { expect, test, vi } from "vitest";
import {
  ADMIN,
  DAY,
  days,
  delay,
  finish,
  graph,
  numbers,
  onEachStore,
  race,
  sequence,
  session,
  wait,
} from "../../test/rig.ts";

const done = finish("{{ race.winner }}");
const signal = { name: "signal", signal: "S" };
const tool = { name: "tool", run: "{{ tool.runId }}" };

onEachStore((newRig) => {
  test.each([[[signal, tool]], [[tool, signal]]])(
    "a run's last signal comes before its end, in the same millisecond too: %j",
    async (branches) => {
      const rig = newRig();
      const pipeline = await rig.publish(sequence({ tell: { type: "emit-signal", signal: "S" } }));
      const call = { type: "call-pipeline", pipeline, wait: false };
      const run = await rig.launch(sequence({ tool: call, pause: delay(1), race: race(branches), done }));
      await rig.pass(DAY);
      expect(await rig.output(run)).toBe("signal");
    },
  );

  test.each([[[signal, tool]], [[tool, signal]]])(
    "of a signal and a run's end in one millisecond, the first listed wins: %j",
    async (branches) => {
      const rig = newRig();
      const call = { type: "call-pipeline", pipeline: await rig.publish(sequence({})), wait: false };
      const run = await rig.launch(sequence({ tool: call, pause: delay(1), race: race(branches), done }));
      await rig.emit("S");
      await rig.pass(DAY);
      expect(await rig.output(run)).toBe(branches[0].name);
    },
  );

  test("a wait passes over a slice of others' signals in each batch, and the earliest of its own still wins", async () => {
    const rig = newRig({ slice: { rows: 5 } });
    const branches = ["A", "B"].map((name) => ({ name, signal: name }));
    const id = await rig.publish(
      graph(
        { start: { type: "manual" }, race: race(branches), done, other: wait("A") },
        "start -> race -> done",
        "race:timeout -> other",
      ),
    );
    const others = numbers(100).map(() => ({ signal: "A", node: "other" }));
    await rig.engine.emit([...others, { signal: "A" }, { signal: "B" }], ADMIN);
    rig.skip(DAY);
    const find = vi.spyOn(rig.store, "find");
    const run = await rig.start(id);
    expect(Math.max(...find.mock.results.map(({ value }) => value.length))).toBeLessThan(10);
    expect([await rig.output(run), rig.rows("saved").length, rig.leftovers()]).toEqual(["A", 101, []]);
  });

  test("a race takes a signal at which the slice of another of its branches ends", async () => {
    const rig = newRig({ slice: { rows: 1 } });
    const branches = ["b", "a"].map((key) => ({ name: key, signal: "Go", key }));
    const pipeline = await rig.publish(
      sequence({ start: session("Go"), first: race(branches), done: finish("{{ first.winner }}") }),
    );
    await rig.emit("Go", { key: "a" });
    expect(await rig.output(rig.runsOf(pipeline)[0].id)).toBe("a");
  });

  test("a wait that finds only others' signals opens once it has passed over them all", async () => {
    const rig = newRig({ slice: { rows: 5 } });
    const id = await rig.publish(sequence({ own: wait("A"), other: wait("A") }));
    await rig.engine.emit(
      numbers(23).map(() => ({ signal: "A", node: "other" })),
      ADMIN,
    );
    rig.skip(DAY);
    const run = await rig.start(id);
    expect([await rig.parkedAt(run), (await rig.emit("A")).reached]).toEqual([["own"], [run]]);
  });

  test("a wait takes no more saved signals in one batch than one value can hold", async () => {
    const rig = newRig();
    const all = { type: "wait-for-multiple", signal: "A", keys: numbers(3), timeout: days(1), continueOnTimeout: true };
    const id = await rig.publish(sequence({ all }));
    for (const key of numbers(3)) await rig.emit("A", { key, payload: `${key}`.repeat(LIMITS.valueBytes * 0.35) });
    const taken = [];
    await rig.watching(
      ({ saved }) => taken.push(...(saved ? [saved.remove.length] : [])),
      () => rig.start(id),
    );
    expect(taken).toEqual([2, 1]);
  });

  test("a race that a retry reopens is won by the earliest of the signals that came meanwhile", async () => {
    const rig = newRig();
    const branches = ["A", "B"].map((name) => ({ name, signal: name }));
    const nodes = {
      start: { type: "manual" },
      race: race(branches),
      done,
      gate: wait("Gate"),
      tell: { type: "emit-signal", signal: "T" },
    };
    const run = await rig.launch(graph(nodes, "start -> race -> done", "start -> gate -> tell"));
    await rig.engine.declareSignal("T", null);
    await rig.emit("Gate");
    for (const name of ["B", "A"]) await rig.emit(name);
    await rig.engine.declareSignal("T", { params: [] });
    await rig.engine.retry(run, ADMIN);
    expect([await rig.output(run), rig.rows("saved").length]).toEqual(["B", 1]);
  });
});
