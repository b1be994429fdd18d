import { expect, test } from "vitest";
import {
  ADMIN,
  DAY,
  days,
  delay,
  fanOut,
  finish,
  graph,
  numbers,
  onEachStore,
  race,
  sequence,
  session,
  set,
  wait,
} from "../../test/rig.ts";

const manual = { type: "manual" };
const NARROW = { slice: { rows: 2 } };

async function moveTo(rig, runId, file, options = {}) {
  const { pipeline } = await rig.run(runId);
  if (file) await rig.publish(file, pipeline);
  const moved = await rig.engine.move(runId, await rig.engine.orderMove(pipeline, options, ADMIN));
  expect(rig.errors).toEqual([]);
  return moved;
}
const everything = (rig) =>
  ["runs", "waits", "frames", "pages", "journal", "calls", "saved"].map((table) => rig.rows(table));
const gauges = (rig) =>
  rig
    .rows("tallies")
    .flatMap(({ id, amount }) => (/^(live|parked) /.test(id) && amount ? `${id.replace(/ \S+/, "")} ${amount}` : []));
const failure = { error: { code: "http-error", message: "It timed out." } };
const post = (more) => ({ type: "http-request", method: "POST", url: "https://shop.test/charge", ...more });

onEachStore((newRig) => {
  test("a moved run keeps its wait, reads what the old version never did, and can move back", async () => {
    const rig = newRig();
    const version = (output) => sequence({ start: manual, hold: wait("Paid"), done: finish(output) });
    const run = await rig.launch(version("wrong"), { n: 7, large: "x".repeat(5000) });
    const { waits } = await rig.run(run);
    rig.skip(1000);
    await moveTo(rig, run, version("{{ [start.payload.n, start.payload.large.length, hold.url] }}"));
    await moveTo(rig, run, undefined, { to: 1 });
    await moveTo(rig, run, undefined);
    expect(await rig.run(run)).toMatchObject({ version: 2, waits, moves: [{ from: 1 }, { from: 2 }, { from: 1 }] });
    expect(gauges(rig)).toEqual(["live 2 1", 'parked "hold" 1']);
    await rig.emit("Paid");
    expect(await rig.output(run)).toEqual([7, 5000, `link:${waits[0].id}`]);
    expect((await rig.journal(run, "moved")).map(({ version, by }) => [version, by])).toEqual(
      [2, 1, 2].map((to) => [to, ADMIN]),
    );
    expect(rig.leftovers()).toEqual([]);
  });

  test.each([
    ["ends", 1000, "j"],
    ["is cut off by a crash", 3, "k"],
  ])("what a move changes in many iterations is stored in slices, and none is left if it %s", async (_, most, key) => {
    const rig = newRig({ slice: { rows: 2, bytes: 6400 } });
    const version = (key) => fanOut(20, wait("Paid", { key }));
    const run = await rig.launch(version("k"));
    const stored = [];
    const see = ({ pages }) => {
      if (pages?.insert.length && stored.push(pages.insert.length) > most) throw new Error("Crash");
    };
    await rig.watching(see, () => moveTo(rig, run, version("j"))).catch(({ message }) => expect(message).toBe("Crash"));
    await rig.pass(DAY / 2);
    expect([new Set(stored), rig.rows("pages"), rig.rows("work")]).toEqual([new Set([1]), [], []]);
    await rig.emit("Paid", { key });
    expect(await rig.output(run)).toBe(20);
  });

  test("several wide waits of one run all get their new keys", async () => {
    const rig = newRig(NARROW);
    const version = (keys) =>
      fanOut(2, { type: "wait-for-multiple", signal: "Paid", keys, timeout: days(1), continueOnTimeout: true });
    const run = await rig.launch(version([..."abc"]));
    await moveTo(rig, run, version([..."xyz"]));
    expect((await rig.run(run)).waits.map(({ key }) => key)).toEqual([..."xyzxyz"]);
  });

  test("a changed key is worked out anew and takes what is saved, and the old key reaches nothing", async () => {
    const rig = newRig();
    const version = (key) =>
      sequence({ start: manual, hold: wait("Paid", { key }), done: finish("{{ hold.payload }}") });
    const pipeline = await rig.publish(version("#{{ start.payload.key }}"));
    const [early, late] = [await rig.start(pipeline, { key: "1" }), await rig.start(pipeline, { key: "2" })];
    await rig.emit("Paid", { key: "1", payload: "saved" });
    const { effects } = await moveTo(rig, early, version("{{ start.payload.key }}"));
    expect(effects.waits).toEqual(new Map([["hold", new Set(["key"])]]));
    expect(await rig.output(early)).toBe("saved");

    const order = await rig.engine.orderMove(pipeline, {}, ADMIN);
    await rig.engine.move(late, order);
    expect((await rig.emit("Paid", { key: "#2" })).reached).toEqual([]);
    await rig.emit("Paid", { key: "2", payload: "live" });
    expect(await rig.output(late)).toBe("live");
    expect(rig.leftovers()).toEqual([]);
  });

  test("a changed timeout counts from when the wait opened, and an unchanged one keeps an operator's deadline", async () => {
    const rig = newRig();
    const version = (length, key) =>
      sequence({
        start: manual,
        hold: wait("Paid", { timeout: days(length), key }),
        done: finish("{{ hold.timedOut }}"),
      });
    const opened = rig.store.now;
    const run = await rig.launch(version(5, "a"));
    const deadline = async () => Date.parse((await rig.run(run)).waits[0].deadline) - opened;
    await rig.engine.setDeadline((await rig.run(run)).waits[0].id, opened + 9 * DAY, ADMIN);
    rig.skip(2 * DAY);
    await moveTo(rig, run, version(5, "b"));
    expect(await deadline()).toBe(9 * DAY);
    expect((await moveTo(rig, run, version(3, "b"))).effects.timesOut).toBe(false);
    expect(await deadline()).toBe(3 * DAY);
    expect((await moveTo(rig, run, version(1, "b"), { dryRun: true })).effects.timesOut).toBe(true);
    expect(await deadline()).toBe(3 * DAY);
    await moveTo(rig, run);
    expect(await rig.output(run)).toBe(true);
  });

  test.each([[{}], [NARROW]])("a Wait for Multiple keeps its arrivals when its list changes (%j)", async (options) => {
    const rig = newRig(options);
    const version = (keys) =>
      sequence({
        start: manual,
        all: { type: "wait-for-multiple", signal: "Part", keys, timeout: days(1), continueOnTimeout: true },
        done: finish("{{ all.payload }}"),
      });
    const run = await rig.launch(version(["a", "b", "c", "d"]));
    for (const key of ["b", "d"]) await rig.emit("Part", { key, payload: key });
    await moveTo(rig, run, version(["d", "e", "b", "a", "f"]));
    expect((await rig.run(run)).waits.map(({ key }) => key)).toEqual(["e", "a", "f"]);
    await rig.emit("Part", { key: "e", payload: "e" });
    await moveTo(rig, run, version(["b", "d", "e"]));
    expect(await rig.output(run)).toEqual({ b: "b", d: "d", e: "e" });
    expect(rig.leftovers()).toEqual([]);
  });

  test("a race takes a branch that was added in front, and keeps a key whose expression is unchanged", async () => {
    const rig = newRig();
    const paid = { name: "paid", signal: "Paid", key: "{{ uuid() }}" };
    const version = (...branches) =>
      sequence({ start: manual, first: race(branches), done: finish("{{ first.winner }}") });
    const run = await rig.launch(version(paid));
    const [{ key }] = (await rig.run(run)).waits;
    await moveTo(rig, run, version({ name: "gone", signal: "Gone" }, paid));
    expect((await rig.run(run)).waits.map(({ answerWith }) => answerWith)).toEqual(["Gone", "Paid"]);
    await rig.emit("Paid", { key });
    expect(await rig.output(run)).toBe("paid");
  });

  const looping = ({ hold = "hold", key = "{{ start.payload.prefix }}", result = 1, extra = {} } = {}) => {
    const body = ["price", ...Object.keys(extra), hold];
    return graph(
      {
        start: manual,
        each: { type: "for-each", items: "{{ start.payload.items }}", concurrency: 5, result },
        price: { type: "emit-signal", signal: "Priced" },
        ...extra,
        [hold]: wait("Go", { key }),
        done: finish("{{ each.results }}"),
      },
      `start -> each -> done`,
      `each:each -> ${body.join(" -> ")}`,
    );
  };
  const ITEMS = { prefix: "k", items: [..."abcdefg"] };

  test.each([[{}], [NARROW]])(
    "each iteration is renamed, gets a new key and reads its own outputs (%j)",
    async (options) => {
      const rig = newRig(options);
      const run = await rig.launch(looping(), ITEMS);
      const file = looping({ hold: "gate", key: "{{ each.item }}", result: "{{ [each.item, price.id] }}" });
      expect((await moveTo(rig, run, file, { nodes: { hold: "gate" } })).outcome).toBe("moved");
      expect((await rig.run(run)).waits.map(({ node, key }) => node + key)).toEqual(
        [..."abcde"].map((key) => `gate${key}`),
      );
      expect(gauges(rig)).toEqual(["live 2 1", 'parked "gate" 5']);
      for (const key of ITEMS.items) {
        await rig.emit("Go", { key });
        await rig.engine.tick();
      }
      const emits = (await rig.journal(run, "step")).filter(({ node }) => node === "price");
      expect(await rig.output(run)).toEqual(
        ITEMS.items.map((item, index) => [item, emits.find(({ iteration }) => iteration[0] === index).output.id]),
      );
      expect(rig.leftovers()).toEqual([]);
    },
  );

  test.each([[{}], [NARROW]])("a refused run is untouched, also if an iteration is the cause (%j)", async (options) => {
    const rig = newRig(options);
    const run = await rig.launch(looping(), ITEMS);
    await rig.engine.tick();
    const before = everything(rig);
    expect((await moveTo(rig, run, looping({ hold: "gate" }))).fault).toMatchObject({
      code: "node-gone",
      details: { node: "hold" },
    });
    const file = looping({ extra: { tax: { type: "emit-signal", signal: "Taxed" } }, result: "{{ tax.id }}" });
    expect((await moveTo(rig, run, file)).fault).toMatchObject({ code: "missing-data", details: { node: "tax" } });
    expect((await moveTo(rig, run, looping({ key: "{{ start.payload.items }}" }))).fault.code).toBe("wait-invalid");
    expect(everything(rig)).toEqual(before);

    await moveTo(rig, run, undefined, { to: 3, outputs: { tax: { id: "given" } } });
    for (let round = 0; round < 3; round++) await rig.emit("Go", { key: "k" }).then(() => rig.engine.tick());
    expect((await rig.output(run)).map((id) => id === "given")).toEqual([true, true, true, true, true, false, false]);
  });

  test("a run that is held for a move whose mover has gone goes on by itself", async () => {
    const rig = newRig(NARROW);
    const run = await rig.launch(looping(), { prefix: "k", items: [1, 2, 3, 4] });
    await rig.engine.tick();
    const { pipeline } = await rig.run(run);
    await rig.publish(looping({ result: 2 }), pipeline);
    const moving = rig.engine.move(run, await rig.engine.orderMove(pipeline, {}, ADMIN));
    await Promise.all([rig.engine.stop(), expect(moving).rejects.toThrow()]);
    rig.engine = rig.newEngine();
    await rig.emit("Go", { key: "k" });
    await rig.pass(60_000);
    expect(await rig.output(run)).toEqual([1, 1, 1, 1]);
  });

  test("a signal that comes while the journal is read for a move is taken in the new version", async () => {
    const rig = newRig({ slice: { rows: 1 } });
    const version = (output) =>
      graph(
        { start: manual, tick: wait("Tick"), hold: wait("Paid"), done: finish(output) },
        "start -> tick -> tick",
        "start -> hold -> done",
      );
    const run = await rig.launch(version("wrong"));
    for (let count = 0; count < 9; count++) await rig.emit("Tick");
    const { pipeline } = await rig.run(run);
    await rig.publish(version("{{ hold.payload }}"), pipeline);
    const order = await rig.engine.orderMove(pipeline, {}, ADMIN);
    const moving = rig.engine.move(run, order);
    await rig.emit("Tick");
    await Promise.all([moving, rig.emit("Paid", { payload: 7 })]);
    expect([await rig.output(run), rig.errors]).toEqual([7, []]);
  });

  test("a node that only a cycle leads back to, and a variable that a past step now sets, are missing", async () => {
    const rig = newRig();
    const nodes = { start: manual, hold: wait("Go"), ok: { type: "if", condition: "{{ hold.payload.ok }}" } };
    const run = await rig.launch(
      graph({ ...nodes, done: finish(1) }, "start -> hold -> ok:true -> done", "ok:false -> hold"),
    );
    const version = (first, output) =>
      graph(
        { ...nodes, first, done: finish(output) },
        "start -> first -> hold -> ok:true -> done",
        "ok:false -> first",
      );
    expect((await moveTo(rig, run, version({ type: "emit-signal", signal: "Hi" }, "{{ first.id }}"))).fault.code).toBe(
      "missing-data",
    );
    expect((await moveTo(rig, run, version(set({ rate: 2 }), "{{ vars.rate }}"))).fault.details).toEqual({
      node: "vars",
      variable: "rate",
    });
    await moveTo(rig, run, undefined, { outputs: { vars: { rate: 3 } } });
    await rig.emit("Go", { payload: { ok: true } });
    expect(await rig.output(run)).toBe(3);
  });

  test("recorded renames need no map, also when two nodes swap names or a variable is renamed", async () => {
    const rig = newRig();
    const version = (a, b, name) =>
      sequence({
        start: manual,
        keep: set({ [name]: 5 }),
        [a]: wait("A"),
        [b]: wait("B"),
        done: finish(`{{ [${a}.payload, ${b}.payload, vars.${name}] }}`),
      });
    const run = await rig.launch(version("one", "two", "n"));
    await rig.emit("A", { payload: "a" });
    await rig.emit("B", { payload: "b", runId: run, node: "nowhere" });
    const renames = [
      ["one", "spare"],
      ["two", "one"],
      ["spare", "two"],
    ].map(([from, to]) => ({ from, to }));
    await moveTo(rig, run, {
      ...version("two", "one", "count"),
      renames: [...renames, { in: ["vars"], from: "n", to: "count" }],
    });
    expect(await rig.parkedAt(run)).toEqual(["one"]);
    await rig.emit("B", { payload: "b", node: "one" });
    expect(await rig.output(run)).toEqual(["a", "b", 5]);
    expect(rig.leftovers()).toEqual([]);
  });

  test("a Join that nothing can reach any more goes on", async () => {
    const rig = newRig();
    const nodes = { start: manual, slow: wait("Go"), meet: { type: "join" }, done: finish("met") };
    const run = await rig.launch(graph(nodes, "start -> slow -> meet -> done", "start -> meet"));
    await moveTo(rig, run, graph(nodes, "start -> slow", "start -> meet -> done"));
    expect(await rig.output(run)).toBe("met");
  });

  test("a session gets a new handler, and is refused while a handler that is gone has work", async () => {
    const rig = newRig();
    const main = { start: session("Opened"), hold: wait("Closed"), done: finish(1) };
    const pipeline = await rig.publish(sequence(main));
    const [run] = (await rig.emit("Opened", { key: "k" })).started;
    await moveTo(
      rig,
      run,
      graph(
        { ...main, on: { type: "on-signal", signal: "Note" }, nap: delay(0.5) },
        "start -> hold -> done",
        "on -> nap",
      ),
    );
    await rig.emit("Note", { key: "k" });
    expect(await rig.parkedAt(run)).toEqual(["hold", "nap"]);
    expect((await moveTo(rig, run, undefined, { to: 1 })).fault.code).toBe("node-gone");
    await rig.pass(DAY / 2);
    expect((await moveTo(rig, run, undefined, { to: 1 })).outcome).toBe("moved");
    await rig.emit("Closed", { key: "k" });
    expect([await rig.output(run), rig.runsOf(pipeline).length, rig.leftovers()]).toEqual([1, 1, []]);
  });

  test("a queued run, and one that its budget has paused, move where they stand", async () => {
    const rig = newRig();
    const settings = { concurrency: { limit: 1 }, budget: days(1) };
    const version = (start, done, output) => ({
      ...graph({ [start]: manual, nap: delay(2), [done]: finish(output) }, `${start} -> nap -> ${done}`),
      settings,
    });
    const pipeline = await rig.publish(version("start", "done", "old"));
    const [paused, queued] = [await rig.start(pipeline, 1), await rig.start(pipeline, 2)];
    await rig.pass(2 * DAY);
    const nodes = { start: "begin", done: "end" };
    await moveTo(rig, paused, version("begin", "end", "{{ begin.payload }}"), { nodes });
    await moveTo(rig, queued, undefined, { nodes });
    expect([await rig.parkedAt(paused), await rig.status(queued), gauges(rig)]).toEqual([
      ["end"],
      "queued",
      ["live 2 2"],
    ]);
    await rig.answer(paused, "resume");
    await rig.answer(queued, "resume");
    await rig.pass(2 * DAY);
    expect([await rig.output(paused), await rig.output(queued)]).toEqual([1, 2]);
  });

  test.each([[{}], [NARROW]])("a failed run's waits are changed where they are set aside (%j)", async (options) => {
    const rig = newRig(options);
    const version = (hold, key, last) =>
      graph(
        {
          start: manual,
          each: { type: "for-each", items: [1, 2, 3], concurrency: 3 },
          [hold]: wait("Go", { key }),
          nap: delay(0.5),
          call: last,
          done: finish("ok"),
        },
        "start -> each -> done",
        `each:each -> ${hold}`,
        "start -> nap -> call",
      );
    const run = await rig.launch(version("hold", "wrong", post({ url: "{{ 'no' + ' url' }}" })));
    await rig.pass(DAY / 2);
    await rig.endCall(0, failure).catch(() => {});
    expect(await rig.status(run)).toBe("failed");
    await moveTo(rig, run, version("gate", "still wrong", post()), { nodes: { hold: "gate" } });
    await moveTo(rig, run, version("door", "k{{ each.item }}", post()), { nodes: { gate: "door" } });
    expect(gauges(rig)).toEqual([]);
    await rig.emit("Go", { key: "k2" });
    await rig.engine.retry(run, ADMIN);
    await rig.engine.tick();
    expect([(await rig.run(run)).waits.map(({ key }) => key), gauges(rig)]).toEqual([
      ["k1", "k3"],
      ["live 3 1", 'parked "door" 2'],
    ]);
    for (const key of ["k1", "k3"]) await rig.emit("Go", { key });
    expect([await rig.output(run), rig.leftovers()]).toEqual(["ok", []]);
  });

  const charging = (call, name = "charge") =>
    sequence({
      start: manual,
      keep: set({ sum: 5, note: "" }),
      [name]: post({ body: { sum: "{{ vars.sum }}", id: "{{ uuid() }}" }, ...call }),
      done: finish(`{{ ${name}.body }}`),
    });
  const withSecret = (root) => ({ headers: { authorization: `{{ secrets.key }} {{ ${root} }}` } });

  test("a call under way is tried again as it began, whatever the new version says", async () => {
    const rig = newRig();
    const run = await rig.launch(charging(withSecret("start.payload")), "old");
    await rig.endCall(0, { ...failure, retryIn: 1000 });
    await moveTo(rig, run, charging({ headers: { other: "{{ secrets.key }}" } }, "pay"), { nodes: { charge: "pay" } });
    await rig.pass(1000);
    const [first, second] = rig.calls.map((call) => [call.idempotencyKey, call.config({ key: "s" })]);
    expect(second).toEqual(first);
    await rig.endCall(1, { outputs: { body: "paid" } });
    expect(await rig.output(run)).toBe("paid");
  });

  test.each([
    [
      "its node is renamed",
      {},
      (rig, run) => moveTo(rig, run, charging({}, "pay"), { nodes: { charge: "pay" } }),
      true,
    ],
    [
      "only its time limit changes",
      {},
      (rig, run) => moveTo(rig, run, charging({ timeout: { value: 50, unit: "seconds" } })),
      true,
    ],
    ["its URL changes", {}, (rig, run) => moveTo(rig, run, charging({ url: "https://shop.test/v2" })), false],
    [
      "its URL changes and changes back",
      {},
      (rig, run) =>
        moveTo(rig, run, charging({ url: "https://shop.test/v2" })).then(() => moveTo(rig, run, undefined, { to: 1 })),
      true,
    ],
    [
      "a field with a secret changes",
      withSecret("1"),
      (rig, run) => moveTo(rig, run, charging(withSecret("2"))),
      false,
    ],
    [
      "a variable that it does not read changes",
      {},
      (rig, run) => rig.engine.changeVariables(run, { note: "x" }, ADMIN),
      true,
    ],
    [
      "a variable is set to what it was",
      withSecret("vars.sum"),
      (rig, run) => rig.engine.changeVariables(run, { sum: 5 }, ADMIN),
      true,
    ],
    ["a variable that it reads changes", {}, (rig, run) => rig.engine.changeVariables(run, { sum: 6 }, ADMIN), false],
    [
      "a variable that it reads changes after the clock was set back",
      {},
      (rig, run) => {
        rig.skip(-3_600_000);
        return rig.engine.changeVariables(run, { sum: 6 }, ADMIN);
      },
      false,
    ],
    [
      "a variable beside a secret changes",
      withSecret("vars.note"),
      (rig, run) => rig.engine.changeVariables(run, { note: "x" }, ADMIN),
      false,
    ],
  ])("a failed call keeps its key exactly if the request is the same: %s", async (_, call, change, isSame) => {
    const rig = newRig();
    const run = await rig.launch(charging(call));
    await rig.endCall(0, failure);
    await change(rig, run);
    expect((await rig.engine.planRetry(run)).steps[0].key).toBe(isSame ? "same" : "new");
    await rig.engine.retry(run, ADMIN);
    const [first, second] = rig.calls.map((one) => ({
      key: one.idempotencyKey,
      request: JSON.stringify({ ...one.config({ key: "s" }), timeout: 0 }),
    }));
    expect([second.key === first.key, second.request === first.request]).toEqual([isSame, isSame]);
  });

  const LONG = "x".repeat(5000);
  test.each([
    ["another part of it", [{ order: { ids: ["a", "b"], note: LONG } }], true],
    ["it is set to what it was", [{ order: { ids: ["a", "typo"], note: LONG } }], true],
    ["it is changed and changed back", [{ order: { ids: ["z"] } }, { order: { ids: ["a"] } }], true],
    ["many edits follow a change", [{ order: { ids: ["z"] } }, ...numbers(40).map((n) => ({ n }))], false],
    ["many edits change nothing of it", numbers(40).map((n) => ({ order: { ids: ["a", n] } })), true],
  ])("a text with a uuid is sent as it was unless an edit changes what it reads: %s", async (_, edits, isSame) => {
    const text = "{{ vars.order.ids[vars.at] }} {{ uuid() }} {{ vars.count }}";
    for (const call of [{ body: text }, { headers: { signed: `{{ secrets.key }} ${text}` } }]) {
      const rig = newRig();
      const keep = set({ order: { ids: ["a", "typo"], note: LONG }, at: 0, count: 1 });
      const nodes = { start: manual, keep, charge: post(call), hold: wait("Count"), more: set({ count: 2 }) };
      const run = await rig.launch(graph(nodes, "start -> keep -> charge", "keep -> hold -> more"));
      await rig.emit("Count");
      await rig.endCall(0, failure);
      for (const edit of edits) await rig.engine.changeVariables(run, edit, ADMIN);
      await rig.engine.retry(run, ADMIN);
      const [first, second] = rig.calls.map((one) => [one.idempotencyKey, JSON.stringify(one.config({ key: "s" }))]);
      expect([second[0] === first[0], second[1] === first[1], rig.errors]).toEqual([isSame, isSame, []]);
    }
  });

  test("a skipped node gives the outputs that it is handed, once, and the journal says who did it", async () => {
    const rig = newRig();
    const run = await rig.launch(charging());
    await rig.endCall(0, failure);
    const skip = (options) => rig.engine.skip(run, options, ADMIN);
    await expect(skip({ pin: "error" })).rejects.toMatchObject({ code: "unknown-pin" });
    const outcomes = await Promise.allSettled([1, 2].map((body) => skip({ outputs: { body } })));
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual([undefined, "not-failed"]);
    expect([await rig.output(run), rig.calls.length]).toEqual([1, 1]);
    expect((await rig.journal(run, "step")).filter(({ by }) => by)).toMatchObject([
      { node: "charge", by: ADMIN, pin: "out" },
    ]);
  });

  test("a For Each whose result failed is skipped whole", async () => {
    const rig = newRig();
    const run = await rig.launch(looping({ result: "{{ hold.payload.repeat(-1) }}" }), ITEMS);
    await rig.emit("Go", { key: "k", payload: "x" });
    expect((await rig.run(run)).error.node).toBe("each");
    await rig.engine.skip(run, { outputs: { results: ["by hand"] } }, ADMIN);
    expect([await rig.output(run), rig.leftovers()]).toEqual([["by hand"], []]);
  });

  test("changed variables are read by the next step, and an ended run has none", async () => {
    const rig = newRig();
    const run = await rig.launch(
      sequence({ start: manual, keep: set({ a: 1, b: 2 }), hold: wait("Go"), done: finish("{{ vars }}") }),
    );
    expect(await rig.engine.changeVariables(run, { b: 3 }, ADMIN)).toEqual({ a: 1, b: 3 });
    await rig.emit("Go");
    expect(await rig.output(run)).toEqual({ a: 1, b: 3 });
    expect(await rig.journal(run, "vars")).toMatchObject([{ by: ADMIN, output: { b: 3 } }]);
    await expect(rig.engine.changeVariables(run, { b: 4 }, ADMIN)).rejects.toMatchObject({ code: "run-ended" });
  });

  test("a wait for people moves with its tasks, and neither outputs nor a skip decide it", async () => {
    const rig = newRig();
    const version = (name, length) =>
      graph(
        {
          start: manual,
          [name]: { type: "ask", people: ["ada@shop.test"], title: "Pay?", timeout: days(length) },
          done: finish(1),
        },
        `start -> ${name}:approved -> done`,
      );
    const run = await rig.launch(version("ask", 5));
    const tasks = rig.rows("tasks");
    await moveTo(rig, run, version("approve", 2), { nodes: { ask: "approve" } });
    expect([await rig.parkedAt(run), rig.rows("tasks"), gauges(rig)]).toEqual([
      ["approve"],
      tasks,
      ["live 2 1", 'parked "approve" 1'],
    ]);
    await expect(moveTo(rig, run, undefined, { outputs: { approve: { decisions: [] } } })).rejects.toMatchObject({
      code: "people-decide",
    });
    await rig.pass(2 * DAY);
    await expect(rig.engine.skip(run, { pin: "approved" }, ADMIN)).rejects.toMatchObject({ code: "people-decide" });
  });

  test("a move that takes several batches to look at a run comes to an end, also if its budget has paused that", async () => {
    const rig = newRig(NARROW);
    const file = {
      ...fanOut(2, wait("Go"), { pause: delay(0.5), late: set({ a: 1 }) }, "start -> pause -> late"),
      settings: { budget: days(0.25) },
    };
    const run = await rig.launch(file);
    await rig.pass(DAY / 2);
    let commits = 0;
    const moved = await rig.watching(
      () => expect(++commits).toBeLessThan(20),
      () => moveTo(rig, run, { ...file, name: "Next" }),
    );
    expect(moved.outcome).toBe("moved");
  });
});
