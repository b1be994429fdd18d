import { expect, test } from "vitest";
import { ADMIN, DAY, delay, finish, graph, onEachStore, race, sequence, wait } from "../../test/rig.ts";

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
