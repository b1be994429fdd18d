import { expect, test } from "vitest";
import {
  ADMIN,
  child,
  DAY,
  fanOut,
  finish,
  graph,
  numbers,
  onEachStore,
  request,
  sequence,
  wait,
} from "../../test/rig.ts";
import { taskIn } from "../state/tasks.ts";

const TIMED_OUT = { error: { code: "http-timeout", message: "No reply." } };
const REFUSED = { error: { code: "http-status", message: "402" }, noEffect: true };
const OK = { outputs: {} };

onEachStore((newRig) => {
  const retry = async (rig, run, options) => {
    await rig.engine.retry(run, ADMIN, options);
    await rig.engine.tick();
  };
  const sent = ({ idempotencyKey, repeat, config }) => ({ idempotencyKey, repeat, body: config({ TOKEN: "t" }).body });

  test("a skip or a retry that was meant for one failure is refused at the next", async () => {
    const rig = newRig();
    const run = await rig.launch(sequence({ first: request(), second: request() }));
    await rig.endCall(0, REFUSED);
    const { endedAt } = await rig.run(run);
    const skip = () => rig.engine.skip(run, { outputs: { body: "first" }, endedAt }, ADMIN);
    await rig.pass(1000);
    await skip();
    await rig.engine.tick();
    await rig.endCall(1, REFUSED);
    await expect(skip()).rejects.toMatchObject({ code: "failed-again" });
    await expect(retry(rig, run, { endedAt })).rejects.toMatchObject({ code: "failed-again" });
    await retry(rig, run, { endedAt: (await rig.run(run)).endedAt });
    expect(rig.calls.map(({ node }) => node)).toEqual(["first", "second", "second"]);
  });

  test.each(["{{ Math.random() }} {{ Date.now() }}", "{{ secrets.TOKEN }} {{ Math.random() }} {{ Date.now() }}"])(
    "a call that may have taken effect is sent again as it was, under its key: %s",
    async (body) => {
      const rig = newRig();
      const run = await rig.launch(sequence({ charge: request({ body }) }));
      // The refusal of a later try says nothing of the first.
      for (const [index, result] of [TIMED_OUT, REFUSED].entries()) {
        await rig.endCall(index, result);
        await rig.pass(5000);
        await retry(rig, run);
      }
      const [first, ...again] = rig.calls.map(sent);
      expect([first.repeat, again]).toEqual([false, [1, 2].map(() => ({ ...first, repeat: true }))]);
    },
  );

  test("a call that was refused at each try gets a new key", async () => {
    const rig = newRig();
    const run = await rig.launch(sequence({ charge: request() }));
    await rig.endCall(0, { ...REFUSED, retryIn: 10 });
    await rig.pass(10);
    await rig.endCall(1, REFUSED);
    await retry(rig, run);
    expect(rig.calls.map(({ repeat }) => repeat)).toEqual([false, false, false]);
    expect(new Set(rig.calls.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(2);
  });

  test("a call that another's failure cut off is a repeat, and one retry takes up all that had failed", async () => {
    const rig = newRig();
    const run = await rig.launch(fanOut(3, request()));
    rig.calls[1].resolve(TIMED_OUT);
    await rig.endCall(0, TIMED_OUT);
    await retry(rig, run);
    const keys = (calls) => calls.map(({ idempotencyKey }) => idempotencyKey).sort();
    expect(keys(rig.calls.slice(3))).toEqual(keys(rig.calls.slice(0, 3)));
    expect(rig.calls.slice(3).every(({ repeat }) => repeat)).toBe(true);
    for (const index of [3, 4, 5]) await rig.endCall(index, OK);
    expect([await rig.output(run), rig.leftovers()]).toEqual([3, []]);
  });

  test.each([false, true])(
    "a parent resumes its failed children and keeps the rest; one was retried first: %s",
    async (childFirst) => {
      const rig = newRig();
      const pipeline = await rig.publish(sequence({ reserve: request(), charge: request() }));
      const run = await rig.launch(fanOut(3, child(pipeline)));
      for (const [index, result] of [OK, OK, OK, OK, TIMED_OUT, TIMED_OUT].entries()) await rig.endCall(index, result);
      if (childFirst) await retry(rig, rig.calls[4].runId);
      await retry(rig, run);
      for (const index of [6, 7]) await rig.endCall(index, OK);
      expect([await rig.output(run), rig.runsOf(pipeline).length, rig.leftovers()]).toEqual([3, 3, []]);
      expect(rig.calls.slice(6).map(({ node }) => node)).toEqual(["charge", "charge"]);
    },
  );

  test("a retry reaches a failed grandchild", async () => {
    const rig = newRig();
    const inner = await rig.publish(sequence({ charge: request(), done: finish(7) }));
    const calling = (pipeline) => sequence({ call: child(pipeline), done: finish("{{ call.output }}") });
    const run = await rig.launch(calling(await rig.publish(calling(inner))));
    await rig.endCall(0, TIMED_OUT);
    await retry(rig, run);
    await rig.endCall(1, OK);
    expect([await rig.output(run), rig.rows("runs").length]).toEqual([7, 3]);
  });

  test.each([
    [0, 100],
    [1, 100],
    [0, 2],
    [1, 2],
  ])("one retry renews all the waits that have timed out (%s hours apart, %s rows in a slice)", async (apart, rows) => {
    const rig = newRig({ slice: { rows } });
    await rig.engine.changeAccount({ address: "ann@x.org", change: () => ({}) });
    const pause = { type: "delay", duration: { value: `{{ 1 + each.index * ${apart} }}`, unit: "hours" } };
    const id = await rig.launch(
      fanOut(
        5,
        pause,
        { hold: { type: "ask", title: "Pay?", people: "ann@x.org", timeout: { value: 1, unit: "days" } } },
        "step -> hold",
      ),
    );
    for (const _ of numbers(5)) await rig.pass(DAY / 24);
    for (const _ of [1, 2]) {
      await rig.pass(3 * DAY);
      expect((await rig.run(id)).error.code).toBe("ask-timeout");
      if (rows > 5) expect((await rig.engine.planRetry(id)).steps).toEqual(Array(5).fill({ node: "hold" }));
      await rig.engine.retry(id, ADMIN);
      await rig.engine.tick();
      expect([await rig.status(id), await rig.parkedAt(id)]).toEqual(["waiting", Array(5).fill("hold")]);
    }
    expect([rig.rows("tasks").filter((row) => taskIn(row).status === "open").length, rig.errors]).toEqual([5, []]);
  });

  test("a retry renews an approval that is overdue, and none that a move makes overdue afterwards", async () => {
    const rig = newRig();
    await rig.engine.changeAccount({ address: "ann@x.org", change: () => ({}) });
    const ask = (value) => ({ type: "ask", title: "Pay?", people: "ann@x.org", timeout: { value, unit: "days" } });
    const nodes = { start: { type: "manual" }, pay: request(), lead: ask(1) };
    const version = (time) => graph({ ...nodes, boss: ask(time) }, "start -> pay", "start -> lead", "start -> boss");
    const id = await rig.start(await rig.publish(version(9), "shop"));
    await rig.endCall(0, { error: { code: "no", message: "No." }, noEffect: true });
    await rig.pass(3 * DAY);
    await rig.engine.retry(id, ADMIN);
    await rig.engine.tick();
    expect((await rig.parkedAt(id)).sort()).toEqual(["boss", "lead"]);
    await rig.publish(version(2), "shop");
    await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
    await rig.engine.tick();
    expect((await rig.run(id)).error).toMatchObject({ code: "ask-timeout", node: "boss" });
  });

  test("a cancelled child starts anew only if that repeats nothing, or the operator says so", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(sequence({ first: wait("Go"), charge: request(), second: wait("Go") }));
    const run = await rig.launch(sequence({ call: child(pipeline) }));
    await rig.cancel(rig.runsOf(pipeline)[0].id);
    await retry(rig, run);
    await rig.emit("Go");
    await rig.endCall(0, OK);
    await rig.cancel(rig.runsOf(pipeline)[1].id);
    await expect(retry(rig, run)).rejects.toMatchObject({ code: "child-ended" });
    await retry(rig, run, { restart: true });
    expect(rig.runsOf(pipeline).map(({ status }) => status)).toEqual(["cancelled", "cancelled", "waiting"]);
  });

  test("a subscriber that was turned away is started alone, and the others are not", async () => {
    const rig = newRig();
    const subscriber = graph({ got: { type: "receive-signal", signal: "Build" } });
    const [ready, halted] = [await rig.publish(subscriber), await rig.publish(subscriber)];
    await rig.engine.setHalted(halted, true);
    const run = await rig.launch(sequence({ tell: { type: "emit-signal", signal: "Build", waitForCompletion: true } }));
    await rig.engine.setHalted(halted, false);
    await retry(rig, run);
    await rig.output(run);
    expect([ready, halted].map((id) => rig.runsOf(id).map(({ status }) => status))).toEqual([
      ["completed"],
      ["blocked", "completed"],
    ]);
  });

  test("a For Each whose result fails runs no item again", async () => {
    const rig = newRig();
    const file = fanOut(1, request());
    file.nodes[1].config.result = "{{ JSON.parse(step.body) }}";
    const run = await rig.launch(file);
    await rig.endCall(0, { outputs: { body: "no JSON" } });
    await retry(rig, run);
    expect([(await rig.run(run)).error.node, rig.calls.length]).toEqual(["each", 1]);
  });
});
