import { expect, test } from "vitest";
import { ADMIN, finish, graph, onEachStore, sequence, wait } from "../../test/rig.ts";
import { LEASE_MILLISECONDS } from "../state/call.ts";

const request = { type: "http-request", url: "https://example.test/" };
const calling = sequence({ call: request, done: finish("{{ call.body }}") });

onEachStore((newRig) => {
  test("a call holds up no other branch, and its run is running meanwhile", async () => {
    const rig = newRig();
    const run = await rig.launch(
      graph({ start: { type: "manual" }, call: request, hold: wait("S") }, "start -> call", "start -> hold"),
    );
    expect([await rig.status(run), await rig.answer(run, "S")]).toEqual(["running", true]);
  });

  test("after its lease another instance makes the call with the same id, and the first can no longer write", async () => {
    const rig = newRig();
    const run = await rig.launch(calling);
    rig.engine = rig.newEngine();
    await rig.pass(LEASE_MILLISECONDS);
    expect(rig.calls.map(({ id, attempt }) => [id, attempt])).toEqual(Array(2).fill([rig.calls[0].id, 1]));
    await rig.endCall(0, { outputs: { body: "stale" } });
    await rig.endCall(1, { outputs: { body: "fresh" } });
    expect(await rig.output(run)).toBe("fresh");
  });

  test("a retry is a timer that outlives the instance", async () => {
    const rig = newRig();
    await rig.launch(calling);
    await rig.endCall(0, { error: { code: "http-status", message: "503" }, retryIn: 60_000 });
    rig.engine = rig.newEngine();
    await rig.pass(59_999);
    expect(rig.calls).toHaveLength(1);
    await rig.pass(1);
    expect(rig.calls[1]).toMatchObject({ id: rig.calls[0].id, attempt: 2 });
  });

  test("an instance that stops hands its calls over at once", async () => {
    const rig = newRig();
    await rig.launch(calling);
    await rig.engine.stop();
    rig.engine = rig.newEngine();
    await rig.pass(0);
    expect(rig.calls.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  });

  test("a cancel aborts the call", async () => {
    const rig = newRig();
    await rig.cancel(await rig.launch(calling));
    expect([rig.calls[0].signal.aborted, rig.leftovers()]).toEqual([true, []]);
  });

  test("calls past the capacity wait for a place", async () => {
    const rig = newRig();
    rig.engine = rig.newEngine(2);
    const id = await rig.publish(calling);
    await Promise.all([1, 2, 3].map(() => rig.start(id)));
    expect(rig.calls).toHaveLength(2);
    await rig.endCall(0, { outputs: {} });
    expect(rig.calls).toHaveLength(3);
  });

  test.each([
    ["its pause has ended", (rig) => rig.endCall(0, { error: { code: "http-status", message: "503" }, retryIn: 1000 })],
    ["its lease has ended", () => {}],
    ["its instance has stopped", (rig) => rig.engine.stop()],
  ])("a call is made again before those that still wait for a place, once %s", async (name, interrupt) => {
    const rig = newRig();
    rig.engine = rig.newEngine(1);
    const id = await rig.publish(calling);
    for (let count = 0; count < 4; count++) await rig.start(id);
    rig.skip(1);
    await interrupt(rig);
    const isPaused = name.includes("pause");
    if (!isPaused) rig.engine = rig.newEngine(1);
    await rig.pass(isPaused ? 1000 : LEASE_MILLISECONDS);
    if (isPaused) await rig.endCall(1, { outputs: {} });
    expect(rig.calls.map(({ id }) => id).lastIndexOf(rig.calls[0].id)).toBe(isPaused ? 2 : 1);
  });

  test("a retried run makes its failed call anew, with a new id", async () => {
    const rig = newRig();
    const run = await rig.launch(calling);
    await rig.endCall(0, { error: { code: "http-status", message: "404" } });
    await rig.engine.retry(run, ADMIN);
    expect(rig.calls[1].id).not.toBe(rig.calls[0].id);
  });

  test("secrets are filled in only for the call, and what is made beside them is the same on each try", async () => {
    const rig = newRig();
    const headers = { authorization: "{{ secrets.key }} {{ start.payload.user }} {{ uuid() }}" };
    const run = await rig.launch(sequence({ call: { ...request, headers } }), { user: "ann" });
    await rig.endCall(0, { error: { code: "http-status", message: "503" }, retryIn: 0 });
    const [first, second] = rig.calls.map((call) => call.config({ key: "s3cret" }).headers.authorization);
    expect([first, second]).toEqual([expect.stringMatching(/^s3cret ann [\da-f-]{36}$/), first]);
    expect((await rig.journal(run, "call"))[0].input.headers).toEqual(headers);
  });

  test("a pinned sample stands in for the call in a test run alone", async () => {
    const rig = newRig();
    const file = structuredClone(calling);
    file.nodes[1].pinned = { body: "sample" };
    const id = await rig.publish(file);
    expect([await rig.output(await rig.start(id, {}, { draft: file })), rig.calls.length]).toEqual(["sample", 0]);
    await rig.start(id);
    expect(rig.calls).toHaveLength(1);
  });
});
