import { expect, test, vi } from "vitest";
import {
  ADMIN,
  DAY,
  days,
  delay,
  finish,
  graph,
  onEachStore,
  sequence,
  set,
  wait,
  waitingFor,
} from "../../test/rig.ts";
import { StoreUnavailable } from "../index.ts";

const startMany = (rig, id, count) => Promise.all(Array.from({ length: count }, () => rig.start(id, { key: "k" })));

onEachStore((newRig) => {
  test("keys match exactly, whatever they hold", async () => {
    const rig = newRig();
    const id = await rig.publish(waitingFor("S"));
    const keys = ["a", "A", "a ", 'a"', "a\u0000", "\ud83d", "__proto__", "x".repeat(999), "x".repeat(1000)];
    const runs = await Promise.all(keys.map((key) => rig.start(id, { key })));
    for (const [index, key] of keys.entries()) expect((await rig.emit("S", { key })).reached).toEqual([runs[index]]);
  });

  test.each([null, "", true, {}, 2 ** 53])("the key %j is refused, and is no broadcast", async (key) => {
    const rig = newRig();
    await rig.launch(sequence({ hold: wait("S") }));
    await expect(rig.emit("S", { key })).rejects.toMatchObject({ code: "invalid-key" });
    expect(rig.rows("firings")).toEqual([]);
  });

  test("a list with one bad emit sends none, and does not take its batch with it", async () => {
    const rig = newRig();
    const [one, other] = [
      await rig.launch(sequence({ hold: wait("A") })),
      await rig.launch(sequence({ hold: wait("B") })),
    ];
    const [list] = await Promise.allSettled([
      rig.engine.emit([{ signal: "A" }, { signal: "Nope" }], ADMIN),
      rig.emit("B"),
    ]);
    expect(list.reason.message).toMatch(/Emit 2 of the list.*Nope/);
    expect([await rig.status(one), await rig.status(other)]).toEqual(["waiting", "completed"]);
  });

  test("a saved signal is gone when its time is up, even before the timer fires", async () => {
    const rig = newRig();
    const id = await rig.publish(waitingFor("S", { timeout: days(9) }));
    await rig.emit("S", { key: "k", keepFor: days(1), payload: "x".repeat(5000) });
    rig.skip(DAY);
    expect(await rig.status(await rig.start(id, { key: "k" }))).toBe("waiting");
    await rig.pass(0);
    expect([rig.rows("saved"), rig.rows("blobs").length]).toEqual([[], 1]);
  });

  test("a signal is saved for an old version only while that version has live runs", async () => {
    const rig = newRig();
    const id = await rig.publish(sequence({ pause: delay(1), hold: wait("S"), done: finish("{{ hold.payload }}") }));
    const run = await rig.start(id);
    await rig.publish(sequence({ done: finish(0) }), id);
    expect((await rig.emit("S", { payload: 1 })).outcome).toBe("saved");
    await rig.pass(DAY);
    expect([await rig.output(run), (await rig.emit("S")).outcome]).toEqual([1, "no-listener"]);
  });

  test("a signal saved for one run is for no other, fits any key if it has none, and goes when the run ends", async () => {
    const rig = newRig();
    const id = await rig.publish(
      sequence({ pause: delay(1), hold: wait("S", { key: "k" }), done: finish("{{ hold.payload }}") }),
    );
    const [other, run] = [await rig.start(id), await rig.start(id)];
    for (const payload of [1, 2]) expect((await rig.emit("S", { runId: run, payload })).outcome).toBe("saved");
    await rig.pass(DAY);
    expect([await rig.output(run), await rig.status(other), rig.rows("saved")]).toEqual([1, "waiting", []]);
    expect((await rig.journal(run, "dropped"))[0].output.count).toBe(1);
  });

  test("a signal saved for one node is not taken by another", async () => {
    const rig = newRig();
    const id = await rig.publish(
      sequence({ first: wait("S"), second: wait("S"), done: finish("{{ [first.payload, second.payload] }}") }),
    );
    await rig.emit("S", { node: "second", payload: 2 });
    const run = await rig.start(id);
    await rig.emit("S", { payload: 1 });
    expect(await rig.output(run)).toEqual([1, 2]);
  });

  test.each(["before", "after"])("one emit fills one entry of a Wait for Multiple, sent %s it opens", async (when) => {
    const rig = newRig();
    const signals = ["first", "second"].map((as) => ({ signal: "S", as }));
    const id = await rig.publish(sequence({ all: { type: "wait-for-multiple", signals, timeout: days(1) } }));
    if (when === "before") await rig.emit("S", { cleanup: false });
    const run = await rig.start(id);
    if (when === "after") await rig.emit("S");
    expect((await rig.run(run)).waits).toHaveLength(1);
  });

  test("an emit to more waits than a slice reaches each once, though they wait again meanwhile", async () => {
    const rig = newRig();
    const runs = await startMany(
      rig,
      await rig.publish(sequence({ hold: wait("S", { key: "k" }), count: set({ n: 1 }) }, "count -> hold")),
      1100,
    );
    const result = await rig.emit("S", { key: "k" });
    expect([result.outcome, result.reached]).toEqual(["delivered", runs.slice(0, 1000)]);
    await rig.pass(0);
    for (const run of [runs[0], runs[199], runs[200], runs[1099]])
      expect(await rig.journal(run, "event")).toHaveLength(1);
    expect([rig.rows("saved"), rig.rows("tasks"), rig.rows("waits").length]).toEqual([[], [], 1100]);
  });

  test("a large emit that a crash cuts off is finished after the restart", async () => {
    const rig = newRig();
    const id = await rig.publish(waitingFor("S"));
    await startMany(rig, id, 450);
    const begin = vi.spyOn(rig.store, "begin");
    rig.engine.onNotice(() => begin.mockRejectedValue(new StoreUnavailable("crashed")));
    await expect(rig.emit("S", { key: "k" })).rejects.toThrow("crashed");
    begin.mockRestore();
    expect(rig.runsOf(id).some(({ status }) => status === "waiting")).toBe(true);
    rig.engine = rig.newEngine();
    await rig.pass(0);
    expect(rig.runsOf(id).filter(({ status }) => status === "completed")).toHaveLength(450);
  });

  test.each(["a list", "a run"])(
    "the second of two large emits from %s does not overtake the first",
    async (sender) => {
      const rig = newRig();
      const runs = await startMany(rig, await rig.publish(waitingFor("S")), 450);
      const emits = [1, 2].map((payload) => ({ signal: "S", key: "k", payload }));
      const [first, second] = emits.map((fields) => ({ type: "emit-signal", ...fields }));
      if (sender === "a list") await rig.engine.emit(emits, ADMIN);
      else
        expect(
          await rig.output(await rig.launch(sequence({ first, second, done: finish("{{ first.reached.length }}") }))),
        ).toBe(450);
      expect([await rig.output(runs[449]), rig.rows("saved").length]).toEqual([1, 1]);
    },
  );

  test("a start replies only once the wait behind its large emit is open", async () => {
    const rig = newRig();
    await startMany(rig, await rig.publish(waitingFor("S")), 450);
    const run = await rig.launch(
      sequence({ tell: { type: "emit-signal", signal: "S", key: "k" }, hold: wait("Done") }),
    );
    expect(await rig.parkedAt(run)).toEqual(["hold"]);
  });

  test("a wait that opens during a large emit is not left beside the saved signal", async () => {
    const rig = newRig();
    const late = await rig.publish(waitingFor("S"));
    await startMany(rig, await rig.publish(waitingFor("S")), 450);
    const [, run] = await Promise.all([rig.emit("S", { key: "k", payload: 1 }), rig.start(late, { key: "k" })]);
    expect([await rig.output(run), rig.rows("saved")]).toEqual([1, []]);
  });

  test("a failure emits RunFailed, but not the failure of a run that RunFailed started", async () => {
    const rig = newRig();
    const helper = await rig.publish(sequence({ boom: { type: "fail", message: "no pager" } }));
    const alerts = await rig.publish(
      graph(
        { got: { type: "receive-signal", signal: "RunFailed" }, page: { type: "call-pipeline", pipeline: helper } },
        "got -> page",
      ),
    );
    const run = await rig.launch(sequence({ boom: { type: "fail", message: "no stock" } }));
    await rig.pass(0);
    expect(rig.runsOf(alerts).map(({ status }) => status)).toEqual(["failed"]);
    const [trigger] = await rig.journal(rig.runsOf(alerts)[0].id, "step");
    expect(trigger.output.payload).toMatchObject({ runId: run, message: "no stock", node: "boom" });
  });

  test("a test run neither takes nor wakes anything of real runs", async () => {
    const rig = newRig();
    const id = await rig.publish(waitingFor("S"));
    const subscriber = await rig.publish(graph({ got: { type: "receive-signal", signal: "S" } }));
    await rig.emit("S", { key: "saved", pipeline: id });
    const real = await rig.start(id, { key: "open" });
    const tell = (more) => ({ type: "emit-signal", signal: "S", key: "open", ...more });
    const draft = sequence({ tell: tell(), aim: tell({ runId: real }), hold: wait("S", { key: "saved" }) });
    const trial = await rig.start(id, {}, { draft });
    expect((await rig.emit("S", { key: "saved", pipeline: id })).reached).toEqual([]);
    expect(await rig.run(trial)).toMatchObject({ status: "waiting", test: true, version: 0 });
    expect([await rig.status(real), rig.runsOf(subscriber)]).toEqual(["waiting", []]);
    expect(await rig.answer(trial, "S")).toBe(true);
  });
});
