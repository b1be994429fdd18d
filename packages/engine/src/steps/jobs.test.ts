import { expect, test } from "vitest";
import { ADMIN, child, days, fanOut, finish, graph, onEachStore, request, sequence, set } from "../../test/rig.ts";

const LEASE = 1000;
const job = (more) => ({ type: "job", queue: "q", input: "{{ start.payload }}", ...more });
const doing = (more) => sequence({ step: job(more), done: finish("{{ step.result }}") });
const undone = (more) =>
  graph(
    { start: { type: "manual" }, step: job(more), undo: request({ body: "{{ step.uncertain }}" }) },
    "start -> step",
    "step:undo -> undo",
  );

const take = (rig, more = {}, signal = undefined) =>
  rig.engine.takeJobs(more.queue ?? "q", { max: 1, waitMs: 0, leaseMs: LEASE, worker: "w", ...more }, signal);
const takeOne = async (rig, more) => (await take(rig, more))[0];
const report = async (rig, action, { id, lease }, more = {}) =>
  (await rig.engine.reportOnJob({ action, id, lease, ...more })).code ?? "accepted";
const fail = (rig, taken, retry = true) => report(rig, "fail", taken, { message: "No ink.", retry });
const counts = (rig) =>
  Object.fromEntries(
    rig
      .rows("tallies")
      .flatMap(({ id, amount }) => (id.startsWith("jobs q ") && amount ? [[id.slice(7), amount]] : [])),
  );
const errorOf = async (rig, run) => (await rig.run(run)).error?.code;

onEachStore((newRig) => {
  test("a job goes to one worker, whose result is taken once", async () => {
    const rig = newRig();
    const run = await rig.launch(doing({ timeout: days(1) }), { n: 2 });
    expect([(await rig.run(run)).jobs, counts(rig)]).toMatchObject([
      [{ queue: "q", state: "waiting" }],
      { waiting: 1 },
    ]);
    const [[taken], none, other] = await Promise.all([take(rig), take(rig), take(rig, { queue: "other" })]);
    expect([taken, none, other]).toMatchObject([{ input: { n: 2 }, runId: run, node: "step", repeat: false }, [], []]);
    expect([(await rig.run(run)).jobs[0].worker, counts(rig)]).toEqual(["w", { working: 1 }]);
    const outcomes = await Promise.all([1, 2].map((result) => report(rig, "complete", taken, { result })));
    expect([outcomes, await rig.output(run)]).toEqual([["accepted", "job-over"], 1]);
    expect([counts(rig), rig.leftovers(), rig.rows("work"), rig.calls]).toEqual([{ completed: 1 }, [], [], []]);
  });

  test("a declared result is checked as it is read at publish, and as it comes from the worker", async () => {
    const rig = newRig();
    const step = job({ returns: [{ name: "words", type: "integer" }] });
    const reading = (field) => sequence({ step, done: finish(`{{ step.result.${field} }}`) });
    await expect(rig.publish(reading("wrods"))).rejects.toThrow("wrods");
    const pipeline = await rig.publish(reading("words"));
    const outcomes = [];
    for (const result of [{ words: 2, more: true }, { words: "2" }, null]) {
      const run = await rig.start(pipeline);
      await report(rig, "complete", await takeOne(rig), { result });
      const { output, error } = await rig.run(run);
      outcomes.push(error?.message ?? output);
    }
    expect(outcomes).toEqual([
      2,
      expect.stringContaining("words must be a whole"),
      expect.stringContaining("words is missing"),
    ]);
    expect(counts(rig)).toEqual({ completed: 1, failed: 2 });
    expect(await rig.output(await rig.start(pipeline, {}, { draft: reading("words") }))).toBe(1);
  });

  test("a job that is offered again still has its result checked", async () => {
    const rig = newRig();
    const run = await rig.launch(doing({ returns: [{ name: "words", type: "integer" }] }));
    await report(rig, "release", await takeOne(rig));
    await report(rig, "complete", await takeOne(rig), { result: { words: "2" } });
    expect(await errorOf(rig, run)).toBe("job-failed");
  });

  test("jobs are dealt oldest first and in turn, to those who were already waiting", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(doing());
    const polls = [take(rig, { waitMs: 1, max: 9 }), take(rig, { waitMs: 1, max: 2 })];
    await rig.engine.now();
    await Promise.all([0, 1, 2, 3, 4, 5].map((number) => rig.start(pipeline, number)));
    expect((await Promise.all(polls)).map((jobs) => jobs.map(({ input }) => input))).toEqual([
      [0, 2, 4, 5],
      [1, 3],
    ]);
  });

  test("more takes than fit in one commit are all served", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    await rig.launch(fanOut(7, job()));
    await rig.engine.tick();
    const hands = await Promise.all(Array.from({ length: 8 }, () => take(rig)));
    expect(hands.map(({ length }) => length)).toEqual([1, 1, 1, 1, 1, 1, 1, 0]);
  });

  test("a job whose lease ends goes back to its place, and its first worker is shut out", async () => {
    const rig = newRig();
    const run = await rig.launch(doing(), "older");
    const first = await takeOne(rig);
    rig.skip(1);
    await rig.launch(doing(), "newer");
    await rig.pass(LEASE);
    expect(await report(rig, "heartbeat", first)).toBe("lease-lost");
    const second = await takeOne(rig);
    expect(second).toMatchObject({ input: "older", idempotencyKey: first.idempotencyKey, repeat: true, attempt: 1 });
    for (const action of ["complete", "fail", "heartbeat", "release"])
      expect(await report(rig, action, first)).toBe("lease-lost");
    await report(rig, "complete", second, { result: "fresh" });
    expect(await rig.output(run)).toBe("fresh");
  });

  test("heartbeats keep a job, and a restart does not shorten its lease", async () => {
    const rig = newRig();
    await rig.launch(doing());
    const taken = await takeOne(rig);
    await rig.pass(LEASE - 1);
    await report(rig, "heartbeat", taken, { leaseMs: 600_000 });
    await rig.engine.background.resetTimes();
    await rig.pass(599_999);
    expect(await take(rig)).toEqual([]);
    await rig.pass(1);
    expect(await take(rig)).toHaveLength(1);
  });

  test("a lease that ended while no server ran is lengthened, once", async () => {
    const rig = newRig();
    await rig.launch(doing());
    await takeOne(rig);
    await rig.pass(60_000);
    expect(counts(rig)).toEqual({ working: 1 });
    await rig.pass(60_000);
    expect(counts(rig)).toEqual({ waiting: 1 });
  });

  test("five lost leases fail the node with no worker asking, and a job that is given back is not counted", async () => {
    const rig = newRig();
    const run = await rig.launch(doing());
    for (let lost = 0; lost < 5; lost++) {
      await report(rig, "release", await takeOne(rig));
      await takeOne(rig);
      await rig.pass(LEASE);
    }
    expect([await errorOf(rig, run), counts(rig)]).toEqual(["job-failed", { failed: 1 }]);
  });

  test("the jobs of a worker that hangs up during the deal are offered again at once", async () => {
    const rig = newRig();
    await rig.launch(doing());
    const gone = new AbortController();
    const hangUp = () => gone.abort();
    expect(await rig.watching(hangUp, () => take(rig, {}, gone.signal))).toEqual([]);
    expect(await take(rig, { waitMs: 1 })).toHaveLength(1);
  });

  test("a failure is tried again as the node says, and a Retry of the run keeps the key", async () => {
    const rig = newRig();
    const run = await rig.launch(doing({ retry: { attempts: 3, backoff: { value: 10, unit: "seconds" } } }));
    const first = await takeOne(rig);
    await fail(rig, first);
    await rig.pass(9999);
    expect([await take(rig), counts(rig), await fail(rig, first)]).toEqual([[], { paused: 1 }, "lease-lost"]);
    await rig.pass(1001);
    const second = await takeOne(rig);
    await fail(rig, second, false);
    expect([second.attempt, (await rig.run(run)).error]).toEqual([
      2,
      { code: "job-failed", message: "No ink.", node: "step" },
    ]);
    await rig.engine.retry(run, ADMIN);
    expect(await takeOne(rig)).toMatchObject({ idempotencyKey: first.idempotencyKey, repeat: true });
  });

  test.each([
    ["never taken", false, []],
    ["taken", true, [true]],
  ])(
    "a job that is %s and then times out or is cancelled is undone only if it may have been done",
    async (_, isTaken, undos) => {
      for (const ending of ["timed out", "cancelled"]) {
        const rig = newRig();
        const run = await rig.launch(undone({ timeout: days(1) }));
        const taken = isTaken && (await takeOne(rig, { leaseMs: 2 * 86_400_000 }));
        await (ending === "cancelled" ? rig.cancel(run) : rig.pass(86_400_000));
        expect(rig.calls.map((call) => call.config({}).body)).toEqual(undos);
        if (taken) {
          expect(await report(rig, "heartbeat", taken)).toBe("job-over");
          await rig.endCall(0, { outputs: {} });
        }
        expect(await errorOf(rig, run)).toBe(ending === "cancelled" ? undefined : "job-timeout");
        expect([await take(rig), rig.leftovers(), rig.rows("work")]).toEqual([[], [], []]);
      }
    },
  );

  test("a run that fails elsewhere takes its jobs off the queue, and its Retry offers them again", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const run = await rig.launch(fanOut(5, job({ timeout: days(1) }), { call: request() }, "start -> call"));
    await rig.engine.tick();
    const held = await takeOne(rig);
    await rig.endCall(0, { error: { code: "http-status", message: "500" } });
    await rig.pass(2 * 86_400_000);
    expect([counts(rig), await report(rig, "complete", held, { result: 1 })]).toEqual([{}, "job-over"]);
    await rig.engine.retry(run, ADMIN);
    await rig.engine.tick();
    await rig.endCall(1, { outputs: {} });
    const again = [
      ...(await take(rig, { max: 9 })),
      ...(await take(rig, { max: 9 })),
      ...(await take(rig, { max: 9 })),
    ];
    expect(again.filter(({ repeat }) => repeat).map(({ id }) => id)).toEqual([held.id]);
    await Promise.all(again.map((one) => report(rig, "complete", one, { result: 1 })));
    expect([await rig.output(run), counts(rig), rig.leftovers()]).toEqual([5, { completed: 5 }, []]);
  });

  test("a cancel clears a wide loop's and a child's jobs away in slices, and none is handed out meanwhile", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const run = await rig.launch(fanOut(9, job(), { sub: child(await rig.publish(doing())) }, "start -> sub"));
    await rig.engine.tick();
    await takeOne(rig);
    await rig.cancel(run);
    expect(await take(rig, { max: 9 })).toEqual([]);
    await rig.pass(LEASE);
    expect([counts(rig), rig.leftovers(), rig.errors]).toEqual([{}, [], []]);
  });

  test("a job stays with its worker while its run moves to a version that renames its node", async () => {
    const rig = newRig();
    const pipeline = await rig.publish(doing());
    const run = await rig.start(pipeline);
    const taken = await takeOne(rig);
    await rig.publish(
      sequence({ print: job(), note: set({ a: 1 }), done: finish("new {{ print.result }}") }),
      pipeline,
    );
    await rig.engine.move(run, await rig.engine.orderMove(pipeline, { nodes: { step: "print" } }, ADMIN));
    await report(rig, "complete", taken, { result: "page" });
    expect(await rig.output(run)).toBe("new page");
  });

  test("an id that is no job's is refused, also that of another kind of call", async () => {
    const rig = newRig();
    await rig.launch(sequence({ call: request() }));
    const [{ id, body }] = rig.rows("calls");
    for (const given of [id, "nothing", "Ünï\n"])
      expect(await report(rig, "complete", { id: given, lease: JSON.parse(body).fence }, { result: 1 })).toBe(
        "job-over",
      );
  });

  test("jobs that wait are nothing to the timer", async () => {
    const rig = newRig();
    await rig.launch(fanOut(3, job()));
    expect(await rig.store.nextDue()).toMatchObject({ dueAt: null, lanes: [] });
  });

  test("a call is told that it was cut off even after a try that never began, but not at an operator's Retry", async () => {
    const rig = newRig();
    const run = await rig.launch(sequence({ call: request() }));
    await rig.endCall(0, { error: { code: "x", message: "" }, retryIn: 0 });
    rig.engine = rig.newEngine();
    await rig.pass(20_000);
    await rig.endCall(2, { error: { code: "x", message: "" }, retryIn: 0, noEffect: true });
    await rig.endCall(3, { error: { code: "x", message: "" } });
    await rig.engine.retry(run, ADMIN);
    expect(rig.calls.map(({ cutOff }) => cutOff)).toEqual([false, false, true, true, false]);
  });
});
