import { LIMITS } from "@signalbox/model";
import { expect, onTestFinished, test } from "vitest";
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

const start = { type: "manual" };
const limited = (concurrency) => ({ ...sequence({ hold: wait("S") }), settings: { concurrency } });
const statuses = (rig, id) => rig.runsOf(id).map(({ status }) => status);

/** Fails at `tell` while `hold` is open, until the signal "Later" is declared again. */
async function failedRun(rig, settings) {
  const nodes = {
    start,
    hold: wait("S"),
    tell: { type: "emit-signal", signal: "Later" },
    both: { type: "join" },
    done: finish("{{ hold.payload }}"),
  };
  const id = await rig.publish({ ...graph(nodes, "start -> hold -> both -> done", "start -> tell -> both"), settings });
  await rig.engine.declareSignal("Later", null);
  const run = await rig.start(id);
  await rig.engine.declareSignal("Later", { params: [] });
  return { id, run };
}

onEachStore((newRig) => {
  test("runs past the limit queue in order, and those past the queue are rejected", async () => {
    const rig = newRig();
    const id = await rig.publish(limited({ limit: 1, queue: 2 }));
    const runs = await Promise.all([1, 2, 3, 4].map(() => rig.start(id)));
    expect(statuses(rig, id)).toEqual(["waiting", "queued", "queued", "rejected"]);
    await rig.cancel(runs[1]);
    await rig.answer(runs[0], "S");
    expect(statuses(rig, id)).toEqual(["completed", "cancelled", "waiting", "rejected"]);
  });

  test("a start in the batch that frees a place does not jump the queue", async () => {
    const rig = newRig();
    const id = await rig.publish(limited({ limit: 1 }));
    const [first] = [await rig.start(id), await rig.start(id)];
    await Promise.all([rig.cancel(first), rig.start(id)]);
    expect(statuses(rig, id)).toEqual(["cancelled", "waiting", "queued"]);
  });

  test("a new limit counts the runs that were there before it, and lifting it empties the queue", async () => {
    const rig = newRig();
    const id = await rig.publish(limited(undefined));
    await rig.start(id);
    await rig.publish(limited({ limit: 1 }), id);
    await Promise.all(Array.from({ length: 250 }, () => rig.start(id)));
    expect(statuses(rig, id).filter((status) => status === "queued")).toHaveLength(250);
    await rig.publish(limited(undefined), id);
    await rig.pass(0);
    expect(new Set(statuses(rig, id))).toEqual(new Set(["waiting"]));
  });

  test("a run's timeout counts its time in the queue", async () => {
    const rig = newRig();
    const id = await rig.publish({
      ...sequence({ pause: delay(9) }),
      settings: { concurrency: { limit: 1 }, timeout: days(1) },
    });
    await Promise.all([rig.start(id), rig.start(id)]);
    await rig.pass(DAY);
    expect([statuses(rig, id), rig.leftovers()]).toEqual([["timed-out", "timed-out"], []]);
  });

  test("a run that times out cancels the child that it is calling, and not one that it only started", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(sequence({ pause: delay(9) }));
    const nodes = {
      loose: { type: "call-pipeline", pipeline, wait: false },
      call: { type: "call-pipeline", pipeline },
    };
    await rig.launch({ ...sequence(nodes), settings: { timeout: days(1) } });
    await rig.pass(DAY);
    expect(statuses(rig, pipeline)).toEqual(["waiting", "cancelled"]);
  });

  test("a pipeline that calls itself is stopped at a depth of 100, parks or not", async () => {
    const rig = newRig();
    await rig.publish(sequence({ pause: delay(0), call: { type: "call-pipeline", pipeline: "self" } }), "self");
    await rig.start("self");
    await rig.pass(0);
    expect(rig.runsOf("self")).toHaveLength(101);
    expect((await rig.run(rig.runsOf("self").at(-1).id)).error.code).toBe("signal-loop");
  });

  test("a loop in which each run starts two more is stopped by its size, and the next chain is not", async () => {
    const { runsInChain } = LIMITS;
    onTestFinished(() => Object.assign(LIMITS, { runsInChain }));
    LIMITS.runsInChain = 100;
    const rig = newRig();
    const echo = graph(
      { got: { type: "receive-signal", signal: "S" }, again: { type: "emit-signal", signal: "S" } },
      "got -> again",
    );
    const ids = [await rig.publish(echo), await rig.publish(echo)];
    for (const round of [1, 2]) {
      await rig.emit("S");
      await rig.pass(0);
      // Each of the two first runs sets off 2 + 4 + 8 runs that are not counted, and then the limit.
      expect(rig.rows("runs")).toHaveLength(round * 2 * (1 + 14 + 100));
    }
    expect((await rig.run(rig.runsOf(ids[0]).at(-1).id)).error.code).toBe("signal-loop");
  });

  function withLimit(name, value) {
    const usual = LIMITS[name];
    onTestFinished(() => Object.assign(LIMITS, { [name]: usual }));
    LIMITS[name] = value;
  }

  test("what a long-lived run sets off is counted afresh after each wait", async () => {
    withLimit("runsInChain", 5);
    const rig = newRig();
    let pipeline = await rig.publish(sequence({}));
    for (const _ of [1, 2, 3]) pipeline = await rig.publish(sequence({ call: { type: "call-pipeline", pipeline } }));
    const file = sequence(
      { hold: wait("Next"), call: { type: "call-pipeline", pipeline, wait: false } },
      "call -> hold",
    );
    await rig.launch(file);
    for (let message = 0; message < 20; message++) await rig.emit("Next");
    expect(rig.rows("runs").filter(({ status }) => status === "completed")).toHaveLength(80);
  });

  test("the limit on steps stops a cycle, but no worker that drains saved signals and no long For Each", async () => {
    withLimit("stepsWithoutPark", 50);
    const rig = newRig();
    const worker = await rig.publish(sequence({ hold: wait("Job"), note: set({ a: 1 }) }, "note -> hold"));
    for (let job = 0; job < 100; job++) await rig.emit("Job");
    const each = { type: "for-each", items: Array(100).fill(0) };
    const looping = (...paths) =>
      graph(
        { start: { type: "manual" }, each, note: set({ a: 1 }), next: set({ b: 1 }) },
        "start -> each -> next",
        "each:each -> note",
        ...paths,
      );
    const runs = [await rig.start(worker), await rig.launch(looping()), await rig.launch(looping("next -> each"))];
    expect(await Promise.all(runs.map((run) => rig.status(run)))).toEqual(["waiting", "completed", "failed"]);
    expect(rig.rows("saved")).toEqual([]);
  });

  test("a failed run waits for nothing, and a retry reopens its other waits", async () => {
    const rig = newRig();
    const { run } = await failedRun(rig);
    expect([await rig.status(run), rig.leftovers()]).toEqual(["failed", rig.rows("pages")]);
    expect(await rig.engine.retry(run, ADMIN)).toMatchObject({
      status: "waiting",
      error: null,
      waits: [{ node: "hold" }],
    });
    await rig.emit("S", { payload: 1 });
    expect([await rig.output(run), rig.leftovers()]).toEqual([1, []]);
  });

  test.each([0, 2])("a retry %i days later takes what was saved in time while the run was failed", async (later) => {
    const rig = newRig();
    const { run } = await failedRun(rig);
    await rig.emit("S", { payload: 1 });
    await rig.pass(later * DAY);
    await rig.engine.retry(run, ADMIN);
    expect(await rig.output(run)).toBe(1);
  });

  test("a retry keeps to the concurrency limit", async () => {
    const rig = newRig();
    const { id, run } = await failedRun(rig, { concurrency: { limit: 1 } });
    const other = await rig.start(id);
    expect((await rig.engine.retry(run, ADMIN)).status).toBe("queued");
    await rig.cancel(other);
    expect(await rig.parkedAt(run)).toEqual(["hold"]);
  });

  test("only a failed run can be retried", async () => {
    const rig = newRig();
    await expect(rig.engine.retry(await rig.launch(sequence({ done: finish(1) })), ADMIN)).rejects.toMatchObject({
      status: 422,
    });
  });

  test("a run whose stored version no longer compiles fails alone, and holds up no other timer", async () => {
    const rig = newRig();
    const file = sequence({ hold: wait("S"), done: finish("{{ 1 + 1 }}") });
    const [victim, healthy] = [await rig.launch(file), await rig.launch(file)];
    const [version] = rig.rows("versions");
    rig.store.rows("versions").set(version.id, { ...version, body: version.body.replace("1 + 1", "1 +") });
    rig.engine = rig.newEngine();
    await rig.pass(DAY);
    expect([(await rig.run(victim)).error.code, await rig.output(healthy)]).toEqual(["damaged-run", 2]);
  });

  test.each([
    ["cut off", (state) => state.slice(0, 40)],
    [
      "of another shape",
      () => '{"ready":[],"root":{"parks":{"1":{"kind":"wait","opened":true,"deadline":null}}},"lineage":{}}',
    ],
  ])("a run whose state is %s fails alone, and its parent hears", async (_, damage) => {
    const rig = newRig();
    const pipeline = await rig.publish(waitingFor("S"));
    const parent = await rig.launch(sequence({ call: { type: "call-pipeline", pipeline, payload: { key: "k" } } }));
    const healthy = await rig.start(pipeline, { key: "k" });
    const [victim] = rig.runsOf(pipeline);
    rig.store.rows("runs").set(victim.id, { ...victim, state: damage(victim.state) });
    expect((await rig.emit("S", { key: "k", payload: 1 })).reached).toEqual([healthy]);
    expect([(await rig.run(victim.id)).error.code, (await rig.run(parent)).error.code]).toEqual([
      "damaged-run",
      "child-failed",
    ]);
    expect([await rig.output(healthy), rig.leftovers(), rig.errors.length]).toEqual([1, [], 1]);
  });

  test("a large value is stored once, however many steps pass it on", async () => {
    const rig = newRig();
    const big = { text: "x".repeat(100_000) };
    const run = await rig.launch(
      sequence({ keep: set({ copy: "{{ start.payload }}" }), pause: delay(1), done: finish("{{ vars.copy }}") }),
      big,
    );
    rig.engine = rig.newEngine();
    await rig.pass(DAY);
    expect(await rig.output(run)).toEqual(big);
    expect(rig.rows("blobs")).toHaveLength(1);
  });

  test("a value past 16 MiB is the error of the node that made it", async () => {
    const rig = newRig();
    const each = { type: "for-each", items: [1, 2, 3], result: "{{ start.payload }}" };
    const { error } = await rig.run(await rig.launch(sequence({ each }), "x".repeat(6 * 2 ** 20)));
    expect(error).toMatchObject({ code: "value-too-large", node: "each" });
  });

  test("the journal can be read in pages of any size", async () => {
    const rig = newRig();
    const run = await rig.launch(
      graph(
        { start, each: { type: "for-each", items: [...Array(600).keys()] }, note: set({}) },
        "start -> each:each -> note",
      ),
    );
    const seqs = [];
    for (let more = true; more; ) {
      const page = await rig.engine.read.journal(run, { after: seqs.at(-1), limit: 97 });
      seqs.push(...page.entries.map(({ seq }) => seq));
      more = page.more;
    }
    expect(seqs).toEqual(Array.from({ length: 605 }, (_, index) => index + 1));
  });

  test("a webhook's event that was turned away starts a run when it is sent again", async () => {
    const rig = newRig();
    const id = await rig.publish(graph({ hook: { type: "webhook", path: "paid" } }));
    const event = {
      by: { kind: "webhook", name: "paid" },
      trigger: { node: "hook", outputs: {} },
      idempotencyKey: "1",
    };
    await rig.engine.setHalted(id, true);
    await rig.start(id, {}, event);
    await rig.engine.setHalted(id, false);
    for (const _ of [1, 2]) await rig.start(id, {}, event);
    expect(rig.runsOf(id).map(({ status }) => status)).toEqual(["blocked", "completed"]);
  });
});
