import { expect, test, vi } from "vitest";
import {
  ADMIN,
  child,
  DAY,
  days,
  fanOut,
  finish,
  graph,
  numbers,
  onEachStore,
  request,
  sequence,
  session,
  set,
  wait,
  waitingFor,
} from "../../test/rig.ts";

const WIDE = 120;
const SLICED = { slice: { rows: 5 } };
/** A slice of rows, and as many again that follow from them. */
const NARROW = 16;
const keyed = wait("Go", { key: "{{ each.item }}" });
const many = {
  type: "wait-for-multiple",
  signal: "Go",
  keys: numbers(WIDE),
  timeout: days(1),
  continueOnTimeout: true,
};
const everyKey = numbers(WIDE).map((key) => ({ signal: "Go", key, payload: key }));

onEachStore((newRig) => {
  test.each([
    ["cancelled", (rig, run) => rig.cancel(run)],
    ["timed-out", (rig) => rig.pass(DAY / 2)],
  ])("a parent that is %s closes its queued children in slices, and none of them begins", async (status, end) => {
    const rig = newRig(SLICED);
    const pipeline = await rig.publish({ ...sequence({ charge: request() }), settings: { concurrency: { limit: 2 } } });
    const run = await rig.launch({
      ...fanOut(WIDE, child(pipeline)),
      settings: { timeout: { value: 1, unit: "hours" } },
    });
    expect(await rig.widestCommit(() => end(rig, run))).toBeLessThan(NARROW);
    await rig.engine.tick();
    expect(new Set(rig.runsOf(pipeline).map((row) => row.status))).toEqual(new Set(["cancelled"]));
    expect([await rig.status(run), rig.calls.length, rig.leftovers()]).toEqual([status, 2, []]);
  });

  test.each([
    ["iterations", fanOut(WIDE, keyed, { oops: request() }, "start -> oops")],
    ["keys", sequence({ many, done: finish(WIDE) }, "start -> oops")],
  ])("a run with many %s fails and is retried in slices, and misses nothing that came between", async (_, file) => {
    if (!file.nodes.some(({ id }) => id === "oops"))
      file.nodes.push({ id: "oops", type: "http-request", config: { url: "https://example.test/" } });
    const rig = newRig(SLICED);
    const run = await rig.launch(file);
    expect(
      await rig.widestCommit(() => rig.endCall(0, { error: { code: "http-status", message: "500" } })),
    ).toBeLessThan(NARROW);
    expect([await rig.status(run), rig.rows("waits")]).toEqual(["failed", []]);
    await rig.engine.emit(everyKey.slice(0, 50), ADMIN);
    const waits = async () => {
      let most = 0;
      await rig.watching(
        (changes) => (most = Math.max(most, changes.waits?.insert.length ?? 0)),
        () => rig.engine.retry(run, ADMIN),
      );
      return most;
    };
    expect(await waits()).toBeLessThan(NARROW);
    await rig.engine.emit(everyKey.slice(50), ADMIN);
    expect([await rig.output(run), rig.leftovers(), rig.rows("saved")]).toEqual([WIDE, [], []]);
  });

  test("a Finish closes a wide For Each in slices, and no signal reaches it meanwhile", async () => {
    const rig = newRig(SLICED);
    const run = await rig.launch(
      fanOut(WIDE, keyed, { stop: wait("Stop"), early: finish("early") }, "start -> stop -> early"),
    );
    await rig.emit("Stop");
    expect([await rig.status(run), (await rig.emit("Go", { key: WIDE - 1 })).outcome]).toEqual(["running", "saved"]);
    expect(await rig.widestCommit(() => rig.engine.tick())).toBeLessThan(NARROW);
    expect([await rig.output(run), rig.leftovers()]).toEqual(["early", []]);
  });

  test.each([{}, { runId: true }])(
    "one emit reaches each of a run's many waits once, though they wait again: %j",
    async (aim) => {
      const rig = newRig(SLICED);
      const run = await rig.launch(fanOut(WIDE, wait("Go"), { again: wait("Go") }, "step -> again"));
      await rig.emit("Go", aim.runId && { runId: run });
      await rig.engine.tick();
      expect(await rig.parkedAt(run)).toEqual(numbers(WIDE).map(() => "again"));
    },
  );

  test.each([
    ["an emit", (rig) => rig.emit("Go")],
    ["their timeout", (rig) => rig.pass(DAY)],
  ])("waits that are woken by %s are not woken faster than their run can move them", async (_, wake) => {
    const rig = newRig({ slice: { rows: 10, steps: 4 } });
    const run = await rig.launch(
      fanOut(WIDE, wait("Go"), { note: set({ n: 1 }) }, "step -> note", "step:timeout -> note"),
    );
    let longest = 0;
    const see = ({ runs }) => {
      for (const { state } of runs?.update ?? []) longest = Math.max(longest, JSON.parse(state)?.ready.length ?? 0);
    };
    await rig.watching(see, () => wake(rig));
    expect([await rig.output(run), longest <= 20]).toEqual([WIDE, true]);
  });

  test("an emit that ends by saving itself goes in its place to one of the waits that opened meanwhile", async () => {
    const rig = newRig(SLICED);
    await rig.launch(fanOut(WIDE, wait("Go")));
    const late = await rig.publish(fanOut(30, wait("Go")));
    let started: Promise<string> | undefined;
    await rig.watching(
      () => {
        started ??= rig.start(late);
      },
      () => rig.emit("Go"),
    );
    await rig.engine.tick();
    expect([(await rig.parkedAt(await started)).length, rig.rows("saved")]).toEqual([29, []]);
  });

  test.each([
    ["blocked", (rig, id) => rig.engine.setHalted(id, true)],
    ["rejected", (rig, id, file) => rig.publish({ ...file, settings: { concurrency: { limit: 1, queue: 0 } } }, id)],
  ])("the signals that a session leaves are turned away in slices if each next one is %s", async (status, change) => {
    const rig = newRig({ slice: { steps: 2 } });
    const file = graph({ open: session("Say"), hold: wait("Close") }, "open -> hold");
    const id = await rig.publish(file);
    await rig.emit("Say", { key: "other" });
    await rig.engine.emit(
      numbers(41).map(() => ({ signal: "Say", key: "k" })),
      ADMIN,
    );
    await change(rig, id, file);
    const widest = await rig.widestCommit(async () => {
      await rig.emit("Close", { key: "k" });
      await rig.engine.tick();
    });
    expect(widest).toBeLessThan(NARROW);
    expect(rig.runsOf(id).map((row) => row.status)).toEqual(["waiting", "completed", ...numbers(40).map(() => status)]);
    expect(rig.rows("sessions")).toHaveLength(1);
  });

  test("a long list of emits is sent in slices and in order, or not at all", async () => {
    const rig = newRig(SLICED);
    const id = await rig.publish(graph({ got: { type: "receive-signal", signal: "Go" } }));
    await expect(rig.engine.emit([...everyKey, { signal: "Unknown" }], ADMIN)).rejects.toThrow(
      `Emit ${WIDE + 1} of the list`,
    );
    expect(rig.rows("firings")).toEqual([]);

    let [results, most] = [[], 0];
    const see = (changes) => (most = Math.max(most, changes.runs?.insert.length ?? 0));
    results = await rig.watching(see, () => rig.engine.emit(everyKey, ADMIN));
    expect([most, results.flatMap(({ started }) => started)]).toEqual([5, rig.runsOf(id).map((row) => row.id)]);
    expect([rig.leftovers(), rig.rows("work")]).toEqual([[], []]);
  });

  test("a long list is stored in slices, and one that a crash cuts off before it is accepted leaves nothing", async () => {
    const rig = newRig({ slice: { rows: 5, bytes: 20_000 } });
    await rig.publish(graph({ got: { type: "receive-signal", signal: "Go" } }));
    const stored = [];
    const crash = ({ pages }) => {
      if (stored.push(pages.insert.length) > 3) throw new Error("Crash");
    };
    await expect(rig.watching(crash, () => rig.engine.emit(everyKey, ADMIN))).rejects.toThrow("Crash");
    await rig.pass(DAY);
    expect([stored, rig.rows("firings"), rig.leftovers(), rig.rows("work")]).toEqual([[2, 2, 2, 2], [], [], []]);
  });

  test("a list whose pages were deleted as the clock jumped is refused whole", async () => {
    const rig = newRig({ slice: { rows: 5, bytes: 20_000 } });
    await rig.publish(graph({ got: { type: "receive-signal", signal: "Go" } }));
    const { background } = rig.engine;
    vi.spyOn(background, "submit").mockImplementationOnce((accept) =>
      rig.pass(DAY).then(() => background.submit(accept)),
    );
    await expect(rig.engine.emit(everyKey, ADMIN)).rejects.toThrow("nothing was done");
    expect([rig.rows("firings"), rig.leftovers()]).toEqual([[], []]);
  });

  test("a list that was accepted is finished after a crash, and a large emit in it is not overtaken", async () => {
    const rig = newRig(SLICED);
    const pipeline = await rig.publish(waitingFor("Go"));
    const runs = await Promise.all(numbers(20).map(() => rig.start(pipeline, { key: "k" })));
    let commits = 0;
    const crash = () => {
      if (++commits > 1) throw new Error("Crash");
    };
    const list = ["first", "second"].map((payload) => ({ signal: "Go", key: "k", payload }));
    await expect(rig.watching(crash, () => rig.engine.emit(list, ADMIN))).rejects.toThrow("Crash");
    rig.engine = rig.newEngine();
    for (const run of runs) expect(await rig.output(run)).toBe("first");
    expect(rig.rows("firings").map(({ outcome }) => outcome)).toEqual(["delivered", "saved"]);
  });

  test("a batch takes no more commands once it holds a slice of bytes", async () => {
    const rig = newRig({ slice: { bytes: 50_000 } });
    const pipeline = await rig.publish(waitingFor("Go"));
    const starts = () =>
      Promise.all(numbers(30).map((key) => rig.start(pipeline, { key, text: `${key}`.repeat(20_000) })));
    const written = [];
    await rig.watching(({ blobs }) => written.push(blobs?.insert.length ?? 0), starts);
    expect(Math.max(...written)).toBe(3);
    await rig.engine.tick();
    expect(rig.rows("waits")).toHaveLength(30);
  });

  test("a wide run that is damaged fails at once, and is cleared away in slices", async () => {
    const rig = newRig(SLICED);
    const run = await rig.launch(fanOut(WIDE, keyed, { charge: request() }, "each:each -> charge"));
    const { length } = await rig.journal(run);
    const tear = (table, row, field) => rig.store.rows(table).set(row.id, { ...row, [field]: "{" });
    tear("runs", rig.rows("runs")[0], "state");
    tear("waits", rig.rows("waits")[WIDE - 1], "body");
    const widest = await rig.widestCommit(async () => {
      await rig.emit("Go", { key: 0 });
      expect((await rig.run(run)).error.code).toBe("damaged-run");
      await rig.emit("Go", { key: WIDE - 1 });
      await rig.endCall(99, { outputs: {} });
    });
    expect(widest).toBeLessThan(NARROW);
    expect((await rig.journal(run)).slice(length)).toMatchObject([{ kind: "ended", seq: length + 1 }]);
    // Nothing says at which node the torn wait was counted.
    expect([rig.leftovers(), rig.rows("work"), rig.errors.length]).toMatchObject([[{ amount: 1 }], [], 2]);
  });

  const watching = (step) =>
    fanOut(
      WIDE,
      step,
      {
        each: { type: "for-each", items: numbers(WIDE), concurrency: WIDE, result: "{{ [step.payload, vars.seen] }}" },
        done: finish("{{ each.results }}"),
        on: { type: "on-signal", signal: "Go" },
        slow: wait("Handled"),
        note: { type: "set", values: { seen: "{{ on.payload }}" } },
      },
      "on -> slow -> note",
    );

  test("waits that watch a handler are won and let go in slices, by the first of two signals", async () => {
    const rig = newRig(SLICED);
    const runId = await rig.launch(watching(wait("Go")));
    const widest = await rig.widestCommit(async () => {
      await Promise.all(["first", "second"].map((payload) => rig.emit("Go", { runId, payload })));
      await rig.engine.tick();
      expect(rig.rows("runs")[0].state.length).toBeLessThan(3000);
      for (const _ of numbers(2)) await rig.emit("Handled");
      expect(await rig.output(runId)).toEqual(numbers(WIDE).map(() => ["first", "first"]));
    });
    expect(widest).toBeLessThan(2 * NARROW);
    expect([rig.leftovers(), rig.errors]).toEqual([[], []]);
  });

  test("a run that is cancelled while its waits watch a handler leaves nothing", async () => {
    const rig = newRig(SLICED);
    const runId = await rig.launch(watching(wait("Go")));
    await rig.emit("Go", { runId });
    await rig.engine.tick();
    await rig.cancel(runId);
    expect([rig.leftovers(), rig.errors]).toEqual([[], []]);
  });

  test("a run is read with all its waits, a slice at a time", async () => {
    const rig = newRig();
    const run = await rig.launch(sequence({ many: { ...many, keys: numbers(2500) } }));
    const read = vi.spyOn(rig.store, "read");
    expect((await rig.run(run)).waits.map(({ key }) => Number(key))).toEqual(numbers(2500));
    const answers = await Promise.all(read.mock.results.map(({ value }) => value));
    expect(Math.max(...answers.flat().map(({ length }) => length))).toBe(1000);
  });

  test("a command that comes during a slice of wide work is committed before the next slice", async () => {
    const rig = newRig(SLICED);
    const run = await rig.launch(fanOut(WIDE, keyed));
    const other = await rig.publish(waitingFor("Other"));
    const commits = [];
    let started: Promise<string> | undefined;
    const see = ({ runs, frames }) => {
      if (commits.push([runs?.insert.length, frames !== undefined]) === 3) started = rig.start(other, { key: "k" });
    };
    await rig.watching(see, () => rig.cancel(run));
    await started;
    expect(commits.slice(2, 5)).toEqual([
      [0, true],
      [1, false],
      [0, true],
    ]);
  });

  test("a signal loads none of the waits for other signals, or of pipelines that it has served", async () => {
    const rig = newRig(SLICED);
    const again = { again: wait("Go") };
    const runId = await rig.launch(
      fanOut(WIDE, wait("Go"), { ...again, stop: wait("Stop") }, "step -> again", "start -> stop"),
    );
    await rig.publish(sequence({ idle: wait("Go") }));
    const find = vi.spyOn(rig.store, "find");
    expect((await rig.emit("Stop", { runId })).outcome).toBe("delivered");
    await rig.emit("Go");
    expect([rig.rows("waits").length, rig.rows("saved").length]).toEqual([WIDE, 1]);
    const loaded = find.mock.results.filter((_, index) => find.mock.calls[index][0].lock !== null);
    expect(Math.max(...loaded.map(({ value }) => value.length))).toBeLessThan(2 * NARROW);
  });

  test("an emit that names a wait beside a session's handler reaches each of them, in slices", async () => {
    const rig = newRig(SLICED);
    await rig.publish(fanOut(WIDE, wait("Go"), { start: session("Open"), on: { type: "on-signal", signal: "Go" } }));
    const [run] = (await rig.emit("Open", { key: "k" })).started;
    await rig.engine.tick();
    const widest = await rig.widestCommit(async () => {
      expect((await rig.emit("Go", { key: "k", node: "step" })).reached).toEqual([run]);
      expect(await rig.output(run)).toBe(WIDE);
    });
    expect(widest).toBeLessThan(NARROW);
  });

  test("a wide wait in the side branch of an overdue wait leaves a later signal saved", async () => {
    const rig = newRig(SLICED);
    const nodes = { start: { type: "manual" }, hold: wait("Other"), many: { ...many, timeout: days(9) } };
    const pipeline = await rig.publish(graph(nodes, "start -> hold:waiting -> many"));
    let commits = 0;
    const crash = () => {
      if (++commits > 1) throw new Error("Crash");
    };
    await expect(rig.watching(crash, () => rig.start(pipeline))).rejects.toThrow("Crash");
    rig.skip(2 * DAY);
    await rig.emit("Go", { key: WIDE - 1 });
    await rig.engine.tick();
    expect([rig.rows("runs")[0].status, rig.rows("saved").length, rig.leftovers()]).toEqual(["completed", 1, []]);
  });
});
