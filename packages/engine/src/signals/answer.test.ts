import { expect, test } from "vitest";
import { ADMIN, DAY, days, delay, finish, graph, onEachStore, race, sequence, session, wait } from "../../test/rig.ts";

const timed = { timeout: days(1), continueOnTimeout: true };
const PARKS = {
  "Wait for Signal": sequence({ hold: wait("S", { type: "wait-for-signal" }) }),
  "Long Wait with a key": sequence({ hold: wait("S", { key: "k" }) }),
  "Wait for Multiple by name": sequence({
    all: { type: "wait-for-multiple", signals: [{ signal: "A" }, { signal: "B", key: 1 }], ...timed },
  }),
  "Wait for Multiple by keys": sequence({
    all: { type: "wait-for-multiple", signal: "S", keys: ["x", "y"], ...timed },
  }),
  "Wait for Any": sequence({ race: race([{ name: "a", signal: "A" }]) }),
  "a wait in a For Each": sequence({ each: { type: "for-each", items: [1, 2], concurrency: 2 } }),
  "a wait that watches a handler": sequence({ hold: wait("S") }),
  "a budget": { ...sequence({ pause: delay(1), done: finish(1) }), settings: { budget: { value: 1, unit: "hours" } } },
};
const extend = (name, id, { type, ...config }, ...edges) => {
  PARKS[name].nodes.push({ id, type, config });
  PARKS[name].edges.push(...edges);
};
extend("a wait in a For Each", "hold", wait("S"), { from: "each", pin: "each", to: "hold" });
extend("a wait that watches a handler", "message", { type: "on-signal", signal: "S" });

onEachStore((newRig) => {
  test.each(
    Object.keys(PARKS).flatMap((name) => [
      [name, "by name"],
      [name, "by id"],
    ]),
  )("%s accepts what it advertises, %s", async (name, how) => {
    const rig = newRig();
    const run = await rig.launch(PARKS[name]);
    if (name === "a budget") await rig.pass(DAY);
    const { waits } = await rig.run(run);
    expect(waits.length).toBeGreaterThan(0);
    for (const { id, answerWith } of waits)
      expect(await rig.answer(run, answerWith, how === "by id" ? { wait: id } : {})).toBe(true);
    expect([await rig.status(run), rig.leftovers()]).toEqual(["completed", []]);
  });

  test("a delay and a wait for a run advertise no answer, and accept none", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(sequence({ pause: delay(1) }));
    const parent = await rig.launch(sequence({ call: { type: "call-pipeline", pipeline } }));
    for (const run of [parent, rig.runsOf(pipeline)[0].id]) {
      const [{ id, answerWith }] = (await rig.run(run)).waits;
      expect([answerWith, await rig.answer(run, "S", { wait: id })]).toEqual([null, false]);
    }
  });

  test("an answer with a key goes only to the wait on that key", async () => {
    const rig = newRig();
    const run = await rig.launch(PARKS["Wait for Multiple by keys"]);
    expect([await rig.answer(run, "S", { key: "z" }), await rig.answer(run, "S", { key: "y" })]).toEqual([false, true]);
    expect((await rig.run(run)).waits.map(({ key }) => key)).toEqual(["x"]);
  });

  test("a wait's id answers only in its own run", async () => {
    const rig = newRig();
    const id = await rig.publish(PARKS["Wait for Signal"]);
    const [one, other] = [await rig.start(id), await rig.start(id)];
    expect(await rig.answer(one, "S", { wait: (await rig.run(other)).waits[0].id })).toBe(false);
  });

  test("an answer to a strict signal must fit it, and the wait stays open if it does not", async () => {
    const rig = newRig();
    await rig.engine.declareSignal("S", { params: [{ name: "n", type: "number" }], strict: true });
    const run = await rig.launch(PARKS["Wait for Signal"]);
    await expect(rig.answer(run, "S", { payload: { n: "1" } })).rejects.toMatchObject({ code: "payload-mismatch" });
    expect(await rig.answer(run, "S", { payload: { n: 1 } })).toBe(true);
  });

  test("an operator can time a wait out, or move its deadline, and the journal says who did", async () => {
    const rig = newRig();
    const id = await rig.publish(sequence({ hold: wait("S"), done: finish("{{ hold.timedOut }}") }));
    const [hurried, extended] = [await rig.start(id), await rig.start(id)];
    await rig.engine.setDeadline((await rig.run(hurried)).waits[0].id, "now", ADMIN);
    await rig.engine.setDeadline((await rig.run(extended)).waits[0].id, rig.store.now + 3 * DAY, ADMIN);
    await rig.pass(2 * DAY);
    await rig.answer(extended, "S");
    expect([await rig.output(hurried), await rig.output(extended)]).toEqual([true, false]);
    expect(
      [...(await rig.journal(hurried, "timeout")), ...(await rig.journal(extended, "extended"))].map(({ by }) => by),
    ).toEqual([ADMIN, ADMIN]);
  });

  test("a message to a session does not lift its budget, but a signal sent to the run does", async () => {
    const rig = newRig();
    const file = graph({ opened: session("Input"), pause: delay(2), done: finish(1) }, "opened -> pause -> done");
    await rig.publish({ ...file, settings: { budget: days(1) } });
    const [run] = (await rig.emit("Input", { key: "k" })).started;
    await rig.pass(2 * DAY);
    await rig.emit("Input", { key: "k" });
    expect((await rig.run(run)).waits).toMatchObject([{ kind: "budget", node: "done" }]);
    expect((await rig.emit("Input", { runId: run })).reached).toEqual([run]);
    expect(await rig.output(run)).toBe(1);
  });
});
