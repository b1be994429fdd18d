import { expect, test } from "vitest";
import { ADMIN, DAY, days, finish, graph, onEachStore, race, sequence, session, set, wait } from "../../test/rig.ts";

const message = { type: "on-signal", signal: "Input" };
const keep = set({ seen: "{{ [...(vars.seen ?? []), message.payload] }}" });
const slowChat = graph(
  {
    opened: session("Input"),
    idle: wait("Close", { timeout: days(9) }),
    done: finish("{{ vars.seen }}"),
    message,
    slow: wait("Gate"),
    keep,
  },
  "opened -> idle -> done",
  "message -> slow -> keep",
);
const say = (rig, payload) => rig.emit("Input", { key: "k", payload });

onEachStore((newRig) => {
  test("an emit without a key starts no session, and its firing says why", async () => {
    const rig = newRig();
    await rig.publish(slowChat);
    const { id, outcome } = await rig.emit("Input");
    expect([outcome, (await rig.engine.read.firing(id)).note]).toEqual([
      "no-listener",
      expect.stringMatching(/no key/),
    ]);
  });

  test("a handler takes its signals one at a time, in order, and Finish waits for it", async () => {
    const rig = newRig();
    await rig.publish(slowChat);
    const [run] = (await say(rig, 1)).started;
    for (const payload of [2, 3]) expect((await say(rig, payload)).reached).toEqual([run]);
    await rig.emit("Close", { key: "k" });
    for (const _ of [1, 2, 3]) {
      expect(await rig.parkedAt(run)).toEqual(["slow"]);
      await rig.answer(run, "Gate");
    }
    expect([await rig.output(run), rig.rows("saved"), rig.leftovers()]).toEqual([[1, 2, 3], [], []]);
    expect((await rig.steps(run)).filter((node) => node === "done")).toHaveLength(1);
  });

  test("a Finish in a handler gives that signal's output, after the signals behind it are handled", async () => {
    const rig = newRig();
    const file = graph(
      {
        opened: session("Input"),
        idle: wait("Close"),
        message,
        slow: wait("Gate"),
        done: finish("{{ message.payload }}"),
      },
      "opened -> idle",
      "message -> slow -> done",
    );
    const id = await rig.publish(file);
    const [run] = (await say(rig, 1)).started;
    await say(rig, 2);
    for (const _ of [1, 2]) expect(await rig.answer(run, "Gate")).toBe(true);
    expect([await rig.output(run), rig.runsOf(id).length, rig.leftovers()]).toEqual([1, 1, []]);
  });

  test("a wait that watches goes round once for each signal, each time after its handler", async () => {
    const rig = newRig();
    const tally = set({ rounds: "{{ [...(vars.rounds ?? []), vars.seen.length] }}" });
    const idle = race([{ name: "more", signal: "Input" }]);
    await rig.publish(
      graph(
        { opened: session("Input"), idle, tally, done: finish("{{ vars.rounds }}"), message, keep },
        "opened -> idle:more -> tally -> idle:timeout -> done",
        "message -> keep",
      ),
    );
    const [{ started }] = await rig.engine.emit(
      [1, 2, 3].map((payload) => ({ signal: "Input", key: "k", payload })),
      ADMIN,
    );
    await rig.pass(DAY);
    expect(await rig.output(started[0])).toEqual([1, 2, 3]);
  });

  test("a cancel drops the signals that were not taken, and lists them", async () => {
    const rig = newRig();
    const id = await rig.publish(slowChat);
    const [run] = (await say(rig, 1)).started;
    await rig.emit("Input", { key: "k", id: "second" });
    await rig.cancel(run);
    expect((await rig.journal(run, "dropped"))[0].output.signals).toEqual([
      { signal: "Input", id: "second", key: "k" },
    ]);
    expect([rig.runsOf(id).length, rig.rows("saved"), rig.leftovers()]).toEqual([1, [], []]);
  });

  test("a failed session hands on only the signals that it had not begun, and then cannot be retried", async () => {
    const rig = newRig();
    const nodes = {
      opened: session("Input"),
      idle: wait("Close"),
      message,
      slow: wait("Gate"),
      boom: { type: "fail", message: "{{ message.payload }}" },
    };
    const id = await rig.publish(graph(nodes, "opened -> idle", "message -> slow -> boom"));
    const [first] = (await say(rig, "one")).started;
    await say(rig, "two");
    await rig.answer(first, "Gate");
    await expect(rig.engine.retry(first, ADMIN)).rejects.toMatchObject({ code: "session-taken", status: 422 });
    await rig.emit("Gate", { key: "k" });
    const runs = await Promise.all(rig.runsOf(id).map((run) => rig.run(run.id)));
    expect([runs.map(({ error }) => error.message), rig.rows("saved")]).toEqual([["one", "two"], []]);
  });

  test("signals left for a halted pipeline become blocked runs that show them", async () => {
    const rig = newRig();
    const id = await rig.publish(graph({ opened: session("Input"), hold: wait("Gate") }, "opened -> hold"));
    for (const payload of [1, 2, 3]) await say(rig, payload);
    await rig.engine.setHalted(id, true);
    await rig.emit("Gate", { key: "k" });
    const runs = rig.runsOf(id);
    expect(runs.map(({ status }) => status)).toEqual(["completed", "blocked", "blocked"]);
    expect([(await rig.journal(runs[2].id, "started"))[0].output.payload, rig.leftovers()]).toEqual([3, []]);
  });

  test("a session of an old version goes on getting its signals", async () => {
    const rig = newRig();
    const id = await rig.publish(slowChat);
    const [run] = (await say(rig, 1)).started;
    await rig.publish(sequence({ done: finish(0) }), id);
    expect((await say(rig, 2)).reached).toEqual([run]);
  });

  test("a new trigger's signal is not lost while a session that does not know it owns the key", async () => {
    const rig = newRig();
    const id = await rig.publish(graph({ opened: session("Input"), hold: wait("Gate") }, "opened -> hold"));
    await say(rig, 1);
    await rig.publish(graph({ opened: session("Other"), done: finish("{{ opened.payload }}") }, "opened -> done"), id);
    expect((await rig.emit("Other", { key: "k", payload: 2 })).outcome).toBe("saved");
    await rig.emit("Gate", { key: "k" });
    expect(await rig.output(rig.runsOf(id)[1].id)).toBe(2);
  });

  test("a handler of a run that is no session takes what is sent to that run", async () => {
    const rig = newRig();
    const run = await rig.launch(
      graph(
        { start: { type: "manual" }, idle: wait("Close"), done: finish("{{ vars.seen }}"), message, keep },
        "start -> idle -> done",
        "message -> keep",
      ),
    );
    await rig.emit("Input", { payload: "to nobody" });
    await rig.emit("Input", { runId: run, payload: "to it" });
    await rig.emit("Close");
    expect(await rig.output(run)).toEqual(["to it"]);
  });

  test.each([
    ["a wait", { hear: wait("Input"), done: finish("{{ hear.payload }}") }, ["call -> hear -> done"]],
    ["a handler", { message, keep, done: finish("{{ vars.seen[0] }}") }, ["call -> done", "message -> keep"]],
  ])("after a retry, %s gets the signal that started the session", async (_, nodes, paths) => {
    const rig = newRig();
    const call = { type: "call-pipeline", pipeline: "{{ 'later' }}" };
    await rig.publish(graph({ opened: session("Input"), call, ...nodes }, "opened -> call", ...paths));
    const payload = "long ".repeat(500);
    const [run] = (await say(rig, payload)).started;
    expect((await rig.engine.retry(run, ADMIN)).status).toBe("failed");
    await rig.publish(sequence({ done: finish(1) }), "later");
    await rig.engine.retry(run, ADMIN);
    expect([await rig.output(run), rig.rows("saved"), rig.leftovers()]).toEqual([payload, [], []]);
  });

  test("a signal that comes after Finish was reached starts the next session", async () => {
    const rig = newRig();
    await rig.publish(slowChat);
    const [first] = (await say(rig, 1)).started;
    await say(rig, 2);
    await rig.emit("Close", { key: "k" });
    expect(await say(rig, 3)).toMatchObject({ outcome: "saved", reached: [] });
    for (const signal of ["Gate", "Gate", "Gate", "Close"]) await rig.emit(signal, { key: "k" });
    expect(await Promise.all(rig.rows("runs").map(({ id }) => rig.output(id)))).toEqual([[1, 2], [3]]);
    expect(rig.rows("runs")[0].id).toBe(first);
  });

  test("a finishing session still handles a signal that one of its handlers waits for", async () => {
    const rig = newRig();
    const nodes = { opened: session("Input"), idle: wait("Close"), done: finish("{{ vars.seen }}"), message, keep };
    const asking = { question: { type: "on-signal", signal: "Ask" }, reply: wait("Input") };
    await rig.publish(graph({ ...nodes, ...asking }, "opened -> idle -> done", "message -> keep", "question -> reply"));
    const [run] = (await say(rig, 1)).started;
    for (const signal of ["Ask", "Close"]) await rig.emit(signal, { key: "k" });
    await say(rig, 2);
    expect([await rig.output(run), rig.rows("runs").length]).toEqual([[1, 2], 1]);
  });

  test("a Finish that takes its Error pin leaves the session the signals that came meanwhile", async () => {
    const rig = newRig();
    const nodes = { opened: session("Input"), bad: finish("{{ JSON.parse('x') }}"), idle: wait("Close") };
    const rest = { done: finish("{{ vars.seen }}"), message, slow: wait("Gate"), keep };
    await rig.publish(graph({ ...nodes, ...rest }, "opened -> bad:error -> idle -> done", "message -> slow -> keep"));
    const [run] = (await say(rig, 1)).started;
    await say(rig, 2);
    for (const signal of ["Gate", "Gate", "Close"]) await rig.emit(signal, { key: "k" });
    expect(await rig.output(run)).toEqual([1, 2]);
  });

  test.each([
    ["the main branch", "opened -> call"],
    ["its handler", "message -> call"],
  ])("one signal fills one entry, though %s failed and was retried", async (_, path) => {
    const rig = newRig();
    const signals = ["first", "second"].map((as) => ({ signal: "Input", as }));
    const both = { type: "wait-for-multiple", signals, timeout: days(1), continueOnTimeout: true };
    const call = { type: "call-pipeline", pipeline: "{{ 'later' }}" };
    const nodes = { opened: session("Input"), both, done: finish("{{ both.payload }}"), message, call };
    await rig.publish(graph(nodes, "opened -> both -> done", path));
    const [run] = (await say(rig, "Ada")).started;
    await rig.publish(sequence({ done: finish(1) }), "later");
    await rig.engine.retry(run, ADMIN);
    await say(rig, "Bo");
    expect(await rig.output(run)).toEqual({ first: "Ada", second: "Bo" });
  });
});
