import { expect, test } from "vitest";
import { ADMIN, graph, onEachStore, sequence, wait } from "../../test/rig.ts";

const charge = { type: "http-request", method: "POST", url: "https://shop.example/charge" };
const error = { code: "http-failed", message: "No" };

onEachStore((newRig) => {
  test.each([
    ["same", { error }],
    ["new", { error, noEffect: true }],
  ])("the plan foretells a call under the %s key", async (key, result) => {
    const rig = newRig();
    const runId = await rig.launch(sequence({ charge }));
    await rig.endCall(0, result);
    expect((await rig.engine.planRetry(runId)).steps).toEqual([{ node: "charge", key }]);
    await rig.engine.retry(runId, ADMIN);
    await rig.engine.tick();
    expect(rig.calls[1].idempotencyKey === rig.calls[0].idempotencyKey).toBe(key === "same");
  });

  test("the plan has the calls that were under way in other iterations", async () => {
    const rig = newRig();
    const each = { type: "for-each", items: [1, 2, 3], concurrency: 3 };
    const runId = await rig.launch(graph({ start: { type: "manual" }, each, charge }, "start -> each:each -> charge"));
    await rig.endCall(0, { outputs: {} });
    await rig.endCall(1, { error, noEffect: true });
    expect((await rig.engine.planRetry(runId)).steps.map(({ key }) => key)).toEqual(["new", "same"]);
  });

  test("the plan tells a child that resumes from one that only a restart starts anew", async () => {
    const rig = newRig();
    const child = await rig.publish(sequence({ charge, hold: wait("Paid") }));
    const parent = await rig.launch(sequence({ call: { type: "call-pipeline", pipeline: child } }));
    const [{ id: runId }] = rig.runsOf(child);
    await rig.endCall(0, { error });
    expect(await rig.engine.planRetry(parent)).toMatchObject({ steps: [], children: [{ runId, fate: "retry" }] });

    await rig.engine.retry(runId, ADMIN);
    expect((await rig.engine.planRetry(parent)).children).toEqual([{ runId, fate: "keep" }]);
    expect((await rig.engine.planRetry(runId)).refusal.code).toBe("not-failed");
    await rig.cancel(runId);
    expect((await rig.engine.planRetry(parent)).children).toEqual([{ runId, fate: "ended" }]);
  });
});
