import { expect, test } from "vitest";
import { ADMIN, DAY, days, graph, numbers, onEachStore, waitingFor } from "../../test/rig.ts";

onEachStore((newRig) => {
  async function withWrongKey(fields = {}, options = {}) {
    const rig = newRig(options);
    const pipeline = await rig.publish(waitingFor("Paid"));
    const runId = await rig.start(pipeline, { key: "4711" });
    const { id } = await rig.emit("Paid", { key: "#4711", payload: { amount: 5 }, ...fields });
    return { rig, pipeline, runId, id, mend: (key = "4711") => rig.engine.mend(id, { key }, ADMIN) };
  }

  test("two people who mend a signal at once move it once, and leave nothing saved", async () => {
    const { rig, runId, id, mend } = await withWrongKey();
    const [first, second] = await Promise.all([mend(), mend()]);
    expect([first.reached, second]).toEqual([
      [runId],
      { id: first.id, outcome: "duplicate", reached: [], started: [] },
    ]);
    expect(await rig.output(runId)).toEqual({ amount: 5 });
    expect(rig.rows("saved")).toEqual([]);
    expect((await rig.engine.read.firing(id)).mendedAs).toBe(first.id);
  });

  test("only that signal moves, with its metadata, its cleanup and the time that it had left", async () => {
    const { rig, mend } = await withWrongKey({ metadata: { shop: "a" }, cleanup: false, keepFor: days(2) });
    await rig.emit("Paid", { key: "#4711" });
    const [wrong, other] = rig.rows("saved");
    rig.skip(DAY / 2);
    const { id } = await mend();
    const [stayed, moved] = rig.rows("saved");
    expect([stayed, moved.dueAt]).toEqual([other, wrong.dueAt]);
    expect(await rig.engine.read.savedSignal(moved.id)).toMatchObject({ key: "4711", cleanup: false });
    expect((await rig.engine.read.firing(id)).metadata).toEqual({ shop: "a" });
  });

  test("a signal that a run has taken meanwhile is not sent a second time", async () => {
    const { rig, pipeline, runId, mend } = await withWrongKey();
    await rig.output(await rig.start(pipeline, { key: "#4711" }));
    await expect(mend()).rejects.toMatchObject({ code: "not-saved" });
    expect(await rig.status(runId)).toBe("waiting");
  });

  test("a mend that is refused leaves the signal where it was", async () => {
    const { rig, mend } = await withWrongKey();
    await expect(mend("")).rejects.toMatchObject({ code: "invalid-key" });
    expect(rig.rows("saved")).toHaveLength(1);
  });

  test("a signal that was saved for one run is moved within that run", async () => {
    const { rig, runId } = await withWrongKey();
    const { id } = await rig.emit("Paid", { runId, key: "4712" });
    expect((await rig.engine.mend(id, { key: "4711" }, ADMIN)).reached).toEqual([runId]);
    expect(await rig.journal(runId, "dropped")).toEqual([]);
  });

  test("a mend reaches more waits than a slice holds, and starts no subscriber again", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const subscriber = await rig.publish(graph({ got: { type: "receive-signal", signal: "Paid" } }));
    const pipeline = await rig.publish(waitingFor("Paid"));
    for (let count = 0; count < 5; count++) await rig.start(pipeline, { key: "4711" });
    const { id } = await rig.emit("Paid", { key: "#4711" });
    expect((await rig.engine.mend(id, { key: "4711" }, ADMIN)).reached).toHaveLength(5);
    expect([rig.runsOf(subscriber).length, rig.rows("saved")]).toEqual([1, []]);
  });

  test("a signal is found in slices among the many that were saved on its key", async () => {
    const rig = newRig({ slice: { rows: 4 } });
    await rig.publish(waitingFor("Paid"));
    const results = await rig.engine.emit(
      numbers(100).map((payload) => ({ signal: "Paid", key: "wrong", payload })),
      ADMIN,
    );
    let [rows, most] = [0, 0];
    const count = (found) => {
      rows += found.length;
      most = Math.max(most, rows);
      return found;
    };
    const mend = () => rig.engine.mend(results.at(-1).id, { key: "right" }, ADMIN);
    await rig.watching(() => (rows = 0), mend, count);
    expect(most).toBeLessThan(20);
    expect(rig.rows("saved").map(({ key }) => key)).toEqual([...Array(99).fill('"wrong"'), '"right"']);
  });
});
