import { expect, test } from "vitest";
import {
  ADMIN,
  DAY,
  days,
  delay,
  finish,
  graph,
  onEachStore,
  race,
  sequence,
  session,
  set,
  wait,
  waitingFor,
} from "../../test/rig.ts";

const report = sequence({ hold: wait("Paid"), done: finish(["{{ hold.timedOut }}", "{{ hold.payload }}"]) });

const ONE_MOVE_IN_A_BATCH = { slice: { steps: 0 } };

/** Does `work`, and sends `command` during the first commit that `isTheMoment`. It gives that command's reply. */
async function between(rig, work, isTheMoment, command) {
  let reply = null;
  const watch = (changes) => {
    if (isTheMoment(changes)) reply ??= command();
  };
  await rig.watching(watch, () => work().then(() => rig.engine.tick()));
  return reply;
}

onEachStore((newRig) => {
  test("a signal in the last millisecond beats the timeout", async () => {
    const rig = newRig();
    const run = await rig.launch(report);
    rig.skip(DAY - 1);
    await rig.emit("Paid", { payload: 1 });
    await rig.pass(DAY);
    expect(await rig.output(run)).toEqual([false, 1]);
    expect(await rig.journal(run, "timeout")).toEqual([]);
  });

  test("an emit at the deadline loses though the timer has not fired, and is saved for the next wait", async () => {
    const rig = newRig();
    const run = await rig.launch(report);
    rig.skip(DAY);
    expect(await rig.emit("Paid", { payload: 1 })).toMatchObject({ outcome: "saved", reached: [] });
    expect(await rig.output(run)).toEqual([true, {}]);
  });

  test("an answer at the deadline loses and leaves nothing, whether or not it names its wait", async () => {
    const rig = newRig();
    const run = await rig.launch(report);
    const [{ id }] = (await rig.run(run)).waits;
    rig.skip(DAY);
    expect([await rig.answer(run, "Paid"), await rig.answer(run, "Paid", { wait: id })]).toEqual([false, false]);
    expect([await rig.journal(run, "event"), rig.rows("saved"), rig.rows("firings")]).toEqual([[], [], []]);
  });

  test("a signal after the run's own timeout is not swallowed", async () => {
    const rig = newRig();
    const run = await rig.launch(
      { ...waitingFor("Paid", { timeout: days(9) }), settings: { timeout: days(1) } },
      { key: 1 },
    );
    rig.skip(DAY);
    expect((await rig.emit("Paid", { key: 1 })).outcome).toBe("saved");
    await rig.pass(0);
    expect([await rig.status(run), rig.leftovers()]).toEqual(["timed-out", []]);
  });

  test("a cancel just before an answer wins, and the answer leaves nothing", async () => {
    const rig = newRig();
    const run = await rig.launch(report);
    const [, delivered] = await Promise.all([rig.cancel(run), rig.answer(run, "Paid")]);
    expect([delivered, await rig.status(run), await rig.journal(run, "event")]).toEqual([false, "cancelled", []]);
    expect(rig.leftovers()).toEqual([]);
  });

  test("a cancel after an answer leaves the run completed, even before its end is stored", async () => {
    const rig = newRig(ONE_MOVE_IN_A_BATCH);
    const run = await rig.launch(report);
    const cancelled = await between(
      rig,
      () => rig.answer(run, "Paid", { payload: 1 }),
      ({ runs }) => runs?.update[0]?.state?.includes('"ending"'),
      () => rig.cancel(run),
    );
    expect(cancelled).toMatchObject({ status: "completed", output: [false, 1] });
    expect(await rig.cancel(run)).toMatchObject({ status: "completed", output: [false, 1] });
  });

  test("of two emits in one batch the first is taken and the second saved", async () => {
    const rig = newRig();
    const run = await rig.launch(report);
    const results = await Promise.all([1, 2].map((payload) => rig.emit("Paid", { payload })));
    expect(results.map(({ outcome }) => outcome)).toEqual(["delivered", "saved"]);
    expect(await rig.output(run)).toEqual([false, 1]);
  });

  test.each(["start first", "emit first"])("a start and its signal in one batch meet: %s", async (order) => {
    const rig = newRig();
    const id = await rig.publish(report);
    const early = order === "emit first" && rig.emit("Paid", { payload: 1 });
    const [run] = await Promise.all([rig.start(id), early || rig.emit("Paid", { payload: 1 })]);
    expect([await rig.output(run), rig.rows("saved")]).toEqual([[false, 1], []]);
  });

  const either = sequence({
    race: race([
      { name: "a", signal: "A" },
      { name: "b", signal: "B" },
    ]),
    done: finish("{{ race.winner }}"),
  });

  test("a race has one winner, and the loser of the same batch is saved", async () => {
    const rig = newRig();
    const run = await rig.launch(either);
    const results = await rig.engine.emit([{ signal: "B" }, { signal: "A" }], ADMIN);
    expect([results.map(({ outcome }) => outcome), await rig.output(run)]).toEqual([["delivered", "saved"], "b"]);
  });

  test("of the signals saved before a race opens the earliest wins, and the other stays", async () => {
    const rig = newRig();
    const id = await rig.publish(either);
    await rig.emit("B");
    await rig.emit("A");
    expect([await rig.output(await rig.start(id)), await rig.output(await rig.start(id))]).toEqual(["b", "a"]);
  });

  async function racingAChild(rig) {
    const pipeline = await rig.publish(sequence({ hold: wait("Gate") }));
    const branches = [
      { name: "input", signal: "Input" },
      { name: "tool", run: "{{ tool.runId }}" },
    ];
    const nodes = {
      tool: { type: "call-pipeline", pipeline, wait: false },
      race: race(branches),
      done: finish("{{ race.winner }}"),
    };
    return [await rig.launch(sequence(nodes)), rig.runsOf(pipeline)[0].id];
  }

  test("a signal just after a child's end has lost the race, and one beside the cancel has won", async () => {
    const early = newRig();
    const [racer, cancelled] = await racingAChild(early);
    const [, beside] = await Promise.all([early.cancel(cancelled), early.emit("Input")]);
    // A cancelled run first closes what it has open, which takes longer than the emit.
    expect([await early.output(racer), beside.outcome]).toEqual(["input", "delivered"]);

    const rig = newRig(ONE_MOVE_IN_A_BATCH);
    const [run, tool] = await racingAChild(rig);
    const { outcome } = await between(
      rig,
      () => rig.cancel(tool),
      ({ runs }) => runs?.update.some(({ status }) => status === "cancelled"),
      () => rig.emit("Input"),
    );
    expect([await rig.output(run), outcome]).toEqual(["tool", "saved"]);
  });

  test("a signal that comes as its session ends starts the next, after those that were waiting", async () => {
    const rig = newRig();
    const id = await rig.publish(
      graph(
        { opened: session("Input"), hold: wait("Gate"), done: finish("{{ opened.payload }}") },
        "opened -> hold -> done",
      ),
    );
    const [first] = (await rig.emit("Input", { key: "k", payload: 1 })).started;
    await rig.emit("Input", { key: "k", payload: 2 });
    await Promise.all([rig.answer(first, "Gate"), rig.emit("Input", { key: "k", payload: 3 })]);
    for (const _ of [2, 3]) await rig.emit("Gate", { key: "k" });
    expect(await Promise.all(rig.runsOf(id).map((run) => rig.output(run.id)))).toEqual([1, 2, 3]);
    expect([rig.rows("saved"), rig.leftovers()]).toEqual([[], []]);
  });

  test("a signal in the batch that cancels its session starts the next, and is not dropped with the rest", async () => {
    const rig = newRig();
    await rig.publish(
      graph(
        { opened: session("Input"), take: wait("Input"), hold: wait("Gate"), done: finish("{{ take.payload }}") },
        "opened -> take -> hold -> done",
      ),
    );
    const [first] = (await rig.emit("Input", { key: "k", payload: 1 })).started;
    await rig.emit("Input", { key: "k", payload: 2 });
    const [, { started }] = await Promise.all([rig.cancel(first), rig.emit("Input", { key: "k", payload: 3 })]);
    await rig.emit("Gate", { key: "k" });
    expect(await rig.output(started[0])).toBe(3);
  });

  test("a side branch that has taken a signal is not closed under it", async () => {
    const rig = newRig();
    const nodes = {
      hold: wait("Main"),
      side: wait("Main"),
      note: set({ side: true }),
      pause: delay(1),
      done: finish("{{ vars.side }}"),
    };
    const run = await rig.launch(
      graph({ start: { type: "manual" }, ...nodes }, "start -> hold -> pause -> done", "hold:waiting -> side -> note"),
    );
    await rig.emit("Main");
    await rig.pass(DAY);
    expect(await rig.output(run)).toBe(true);
  });
});
