import { expect, test } from "vitest";
import { ADMIN, finish, graph, onEachStore, sequence, wait } from "../../test/rig.ts";

const subscriber = graph(
  { got: { type: "receive-signal", signal: "Build" }, call: { type: "http-request", url: "https://example.test/" } },
  "got -> call",
);
const build = (more) => ({ type: "emit-signal", signal: "Build", waitForCompletion: true, ...more });
const sender = (more) => sequence({ tell: build(more), done: finish("{{ tell.outcome }}") });
const REFUSED = { error: { code: "http-status", message: "404" } };

onEachStore((newRig) => {
  async function failedSender(more) {
    const rig = newRig();
    const pipeline = await rig.publish(subscriber);
    const run = await rig.launch(sender(more));
    await rig.endCall(0, REFUSED);
    expect((await rig.run(run)).error.code).toBe("subscriber-failed");
    return { rig, run, started: () => rig.runsOf(pipeline).map(({ id }) => id) };
  }

  test.each([{}, { id: "nightly" }])(
    "a retried sender takes up its failed subscriber, and emits no more: %j",
    async (more) => {
      const { rig, run, started } = await failedSender(more);
      expect((await rig.engine.retry(run, ADMIN)).waits).toMatchObject([{ awaitedRunId: started()[0] }]);
      await rig.endCall(1, { outputs: {} });
      expect([await rig.output(run), started().length, rig.rows("firings").length, rig.leftovers()]).toEqual([
        "delivered",
        1,
        1,
        [],
      ]);
    },
  );

  test("a duplicate of another run's emit has started nothing, and waits for nothing", async () => {
    const { rig } = await failedSender({ id: "nightly" });
    const other = await rig.launch(sequence({ tell: build({ id: "nightly" }), hold: wait("Next") }));
    expect(await rig.parkedAt(other)).toEqual(["hold"]);
  });
});
