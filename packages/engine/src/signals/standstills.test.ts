import { expect, test } from "vitest";
import { ADMIN, DAY, delay, finish, graph, onEachStore, session, set, wait } from "../../test/rig.ts";

const start = { type: "manual" };
const join = { type: "join" };
const on = (signal) => ({ type: "on-signal", signal });
const noting = (node) => set({ seen: `{{ [...(vars.seen ?? []), ${node}.payload] }}` });

onEachStore((newRig) => {
  test("a handler that waits for its own next signal goes on, and then handles that one too", async () => {
    const rig = newRig();
    const nodes = { start, pause: delay(3), done: finish("{{ vars.seen }}"), on: on("A"), next: wait("A") };
    const runId = await rig.launch(
      graph({ ...nodes, note: noting("next") }, "start -> pause -> done", "on -> next -> note"),
    );
    for (const payload of [1, 2]) await rig.emit("A", { runId, payload });
    await rig.pass(3 * DAY);
    expect(await rig.output(runId)).toEqual([2, {}]);
  });

  test("two handlers that wait for each other's signals both finish", async () => {
    const rig = newRig();
    const nodes = { start, pause: delay(1), onA: on("A"), onB: on("B"), forA: wait("A"), forB: wait("B") };
    const runId = await rig.launch(graph(nodes, "start -> pause", "onA -> forB", "onB -> forA"));
    for (const signal of ["A", "B"]) await rig.emit(signal, { runId });
    await rig.pass(DAY);
    expect(await rig.status(runId)).toBe("completed");
  });

  test("a handler meets the wait that watches it at a Join", async () => {
    const rig = newRig();
    const nodes = { start, hold: wait("A"), on: on("A"), join, done: finish("{{ hold.payload }}") };
    const runId = await rig.launch(graph(nodes, "start -> hold -> join -> done", "on -> join"));
    await rig.emit("A", { runId, payload: 1 });
    expect(await rig.output(runId)).toBe(1);
  });

  test("a Join does not wait for a For Each that cannot reach it", async () => {
    const rig = newRig();
    const nodes = { start, join, done: finish(1), loop: { type: "for-each", items: [1] }, pause: delay(1) };
    const runId = await rig.launch(graph(nodes, "start -> join -> done", "start -> loop:each -> pause"));
    expect(await rig.output(runId)).toBe(1);
  });

  test("a Join does not wait for a handler that a wait beside it watches", async () => {
    const rig = newRig();
    const nodes = { start, first: delay(1), join, done: set({}), hold: wait("A"), on: on("A"), slow: delay(5) };
    const runId = await rig.launch(graph(nodes, "start -> first -> join -> done", "first -> hold", "on -> slow"));
    await rig.emit("A", { runId });
    await rig.pass(DAY);
    expect(await rig.steps(runId)).toContain("done");
  });

  test("a handler takes each signal once and in order, though an instance whose clock is behind sends one", async () => {
    const rig = newRig();
    const nodes = { opened: session("A"), pause: delay(9), done: finish("{{ vars.seen }}"), on: on("A") };
    await rig.publish(
      graph({ ...nodes, slow: delay(1), note: noting("on") }, "opened -> pause -> done", "on -> slow -> note"),
    );
    const [runId] = (await rig.emit("A", { key: "k", payload: 1 })).started;
    rig.skip(-5);
    await rig.newEngine().emit([{ signal: "A", key: "k", payload: 2 }], ADMIN);
    for (const _ of [1, 2, 3, 4]) await rig.pass(3 * DAY);
    expect(await rig.output(runId)).toEqual([1, 2]);
  });

  test("a session's open wait gets a signal that only a newer version starts on", async () => {
    const rig = newRig();
    const nodes = { opened: session("A"), hold: wait("B"), done: finish("{{ hold.payload }}") };
    const id = await rig.publish(graph(nodes, "opened -> hold -> done"));
    const [runId] = (await rig.emit("A", { key: "k" })).started;
    await rig.publish(graph({ opened: session("B") }), id);
    await rig.emit("B", { key: "k", payload: 1 });
    expect([await rig.output(runId), rig.runsOf(id).length]).toEqual([1, 2]);
  });

  test("a session that emits its own trigger is stopped as a signal loop", async () => {
    const rig = newRig();
    const again = { type: "emit-signal", signal: "A", key: "{{ run.key }}" };
    const stop = { type: "if", condition: "{{ (opened.payload.lap ?? 0) < 150 }}" };
    const payload = { lap: "{{ (opened.payload.lap ?? 0) + 1 }}" };
    const nodes = { opened: session("A"), stop, again: { ...again, payload } };
    const id = await rig.publish(graph(nodes, "opened -> stop:true -> again"));
    await rig.emit("A", { key: "k" });
    await rig.pass(0);
    const runs = rig.runsOf(id);
    expect([runs.length, (await rig.run(runs.at(-1).id)).error?.code]).toEqual([101, "signal-loop"]);
  });

  test("the steps of a handler that feeds itself count towards the step limit", async () => {
    const rig = newRig();
    const more = { type: "if", condition: "{{ on.payload < 10 }}" };
    const again = { type: "emit-signal", signal: "A", runId: "{{ run.id }}", payload: "{{ on.payload + 1 }}" };
    const nodes = { start, pause: delay(1), on: on("A"), more, again };
    const runId = await rig.launch(graph(nodes, "start -> pause", "on -> more:true -> again"));
    await rig.emit("A", { runId, payload: 0 });
    expect(JSON.parse(rig.rows("runs")[0].state).steps).toBe(32);
  });

  const failingBesideAWait = (settings) => ({
    ...graph(
      { start, hold: wait("A", { timeout: delay(9).duration }), stop: { type: "fail", message: "No" } },
      "start -> hold",
      "start -> stop",
    ),
    settings,
  });

  test("a retried run that is cancelled in the queue is not counted as parked", async () => {
    const rig = newRig();
    const id = await rig.publish(failingBesideAWait({ concurrency: { limit: 1 } }));
    const failed = await rig.start(id);
    await rig.publish(
      { ...graph({ start, pause: delay(1) }, "start -> pause"), settings: { concurrency: { limit: 1 } } },
      id,
    );
    await rig.start(id);
    expect((await rig.engine.retry(failed, ADMIN)).status).toBe("queued");
    await rig.cancel(failed);
    await rig.pass(DAY);
    expect(rig.leftovers()).toEqual([]);
  });

  test("a retry past the run's timeout is refused, and leaves the run and saved signals as they were", async () => {
    const rig = newRig();
    const runId = await rig.launch(failingBesideAWait({ timeout: delay(1).duration }));
    await rig.pass(2 * DAY);
    await rig.emit("A");
    await expect(rig.engine.retry(runId, ADMIN)).rejects.toMatchObject({ code: "run-timeout", status: 422 });
    expect([await rig.status(runId), rig.rows("saved").length]).toEqual(["failed", 1]);
  });

  test("a run whose iteration is damaged fails when someone cancels it, and the cancel is no error", async () => {
    const rig = newRig();
    const runId = await rig.launch(
      graph({ start, loop: { type: "for-each", items: [1] }, hold: wait("A") }, "start -> loop:each -> hold"),
    );
    const [frame] = rig.rows("frames");
    rig.store.rows("frames").set(frame.id, { ...frame, body: "{" });
    expect([(await rig.cancel(runId)).error.code, rig.leftovers()]).toEqual(["damaged-run", []]);
  });
});
