import { expect, test } from "vitest";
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
  session,
  wait,
} from "../../test/rig.ts";

const START = { type: "manual" };
const FAIL = { type: "fail", message: "No stock" };
const call = (name) => request({ url: `https://example.test/${name}` });
const error = { code: "http-status", message: "Refused" };
const REFUSED = { error, noEffect: true };
const TIMED_OUT = { error };

/** Reserves and charges, and then comes to `last`. */
const order = (last, settings) => ({
  ...graph(
    {
      start: START,
      reserve: call("reserve"),
      charge: call("charge"),
      last,
      release: call("release"),
      refund: call("refund"),
    },
    "start -> reserve -> charge -> last",
    "reserve:undo -> release",
    "charge:undo -> refund",
  ),
  settings,
});

/** Ends each call that is under way, and those that follow. It gives their paths. */
async function serve(rig, results = {}) {
  const paths = [];
  await rig.engine.tick();
  for (const [index, { served }] of rig.calls.entries()) {
    if (served) continue;
    if (index > 100) throw new Error("The calls do not end.");
    const path = rig.calls[index].config({}).url.replace("https://example.test/", "");
    rig.calls[index].served = true;
    paths.push(path);
    await rig.endCall(index, results[path] ?? { outputs: { status: 200, body: path } });
  }
  return paths;
}

onEachStore((newRig) => {
  test.each([
    ["cancelled", wait("Shipped", { timeout: days(9) }), (rig, id) => rig.cancel(id)],
    ["timed-out", wait("Shipped", { timeout: days(9) }), (rig) => rig.pass(3 * DAY)],
    ["failed", wait("Shipped"), (rig) => rig.pass(DAY)],
  ])("a run that ends %s undoes its newest effect first, and lives until then", async (status, last, stop) => {
    const rig = newRig({ slice: { rows: 2 } });
    const file = order(last, { timeout: days(2) });
    file.nodes.push({ id: "late", type: "fail", config: { message: "Late" } });
    file.edges.push({ from: "last", pin: "timeout", to: "late" });
    const id = await rig.launch(file);
    await serve(rig);
    await stop(rig, id);
    await rig.engine.tick();
    expect(await rig.run(id)).toMatchObject({ undoing: true, endedAt: null });
    expect(await rig.answer(id, "Shipped").catch(() => 0)).toBeFalsy();
    await rig.cancel(id);
    expect(await serve(rig)).toEqual(["refund", "release"]);
    expect(await rig.run(id)).toMatchObject({ status, undone: true });
    expect(rig.leftovers()).toEqual([]);
  });

  test("a run that completes undoes nothing, and keeps nothing for it", async () => {
    const rig = newRig();
    const id = await rig.launch(order(finish("done")));
    expect(await serve(rig)).toEqual(["reserve", "charge"]);
    expect(await rig.output(id)).toBe("done");
    expect(rig.leftovers()).toEqual([]);
  });

  test("a refused call is not undone, and a run that has undone cannot be retried", async () => {
    const rig = newRig();
    const id = await rig.launch(order(finish(1)));
    expect(await serve(rig, { charge: REFUSED })).toEqual(["reserve", "charge", "release"]);
    await expect(rig.engine.retry(id, ADMIN)).rejects.toMatchObject({ code: "undone" });
  });

  test("a run with nothing to undo can be retried", async () => {
    const rig = newRig();
    const id = await rig.launch(order(finish(1)));
    await serve(rig, { reserve: REFUSED });
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual(["reserve", "charge"]);
  });

  test.each([
    ["that timed out", (rig) => rig.endCall(0, TIMED_OUT)],
    ["that is under way at a cancel", (rig, id) => rig.cancel(id)],
    [
      "that is refused after a try that timed out",
      async (rig) => {
        await rig.endCall(0, { ...TIMED_OUT, retryIn: 10 });
        await rig.pass(10);
        await rig.endCall(1, REFUSED);
      },
    ],
  ])("a call %s is undone as uncertain, with its key", async (_, stop) => {
    const rig = newRig();
    const refund = call("refund/{{ charge.uncertain }}/{{ charge.idempotencyKey }}");
    const id = await rig.launch(
      graph({ start: START, charge: call("charge"), refund }, "start -> charge", "charge:undo -> refund"),
    );
    await rig.engine.tick();
    await stop(rig, id);
    await rig.engine.tick();
    expect(rig.calls.at(-1).config({}).url).toBe(`https://example.test/refund/true/${rig.calls[0].idempotencyKey}`);
  });

  test("each iteration is undone with its own item and outputs", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const each = { type: "for-each", items: numbers(5), concurrency: 3 };
    const nodes = {
      start: START,
      each,
      book: call("book{{ each.item }}"),
      drop: call("drop{{ each.item }}-{{ book.body }}"),
      last: FAIL,
    };
    await rig.launch(graph(nodes, "start -> each -> last", "each:each -> book", "book:undo -> drop"));
    expect((await serve(rig)).slice(5)).toEqual([4, 3, 2, 1, 0].map((item) => `drop${item}-book${item}`));
    expect(rig.leftovers()).toEqual([]);
  });

  test("if an Undo branch fails the others run, and a retry repeats only what failed", async () => {
    const rig = newRig();
    const id = await rig.launch(order(FAIL));
    expect(await serve(rig, { refund: TIMED_OUT })).toEqual(["reserve", "charge", "refund", "release"]);
    expect(await rig.run(id)).toMatchObject({ status: "failed", error: { code: "undo-failed", node: "refund" } });
    expect((await rig.engine.planRetry(id)).steps).toEqual([{ node: "refund", key: "same" }]);
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual(["refund"]);
    expect(rig.calls[4].idempotencyKey).toBe(rig.calls[2].idempotencyKey);
    expect(await rig.run(id)).toMatchObject({ status: "failed", undone: true, error: { message: "No stock" } });
    expect(rig.leftovers()).toEqual([]);
  });

  test("a run whose undo has failed can be moved to a mended version, under new names", async () => {
    const rig = newRig();
    const version = (name, url) =>
      graph(
        { start: START, [name]: call("charge"), last: FAIL, refund: call(url) },
        `start -> ${name} -> last`,
        `${name}:undo -> refund`,
      );
    const id = await rig.start(await rig.publish(version("charge", "refnud"), "shop"));
    await serve(rig, { refnud: REFUSED });
    await rig.publish(version("pay", "refund-{{ pay.body }}"), "shop");
    await rig.engine.move(id, await rig.engine.orderMove("shop", { nodes: { charge: "pay" } }, ADMIN));
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual(["refund-charge"]);
  });

  test("a run is not moved to a version that lacks a node which it may have to undo", async () => {
    const rig = newRig();
    const id = await rig.start(await rig.publish(order(wait("Shipped")), "shop"));
    await serve(rig);
    await rig.publish(graph({ start: START, last: wait("Shipped") }, "start -> last"), "shop");
    const { fault } = await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
    expect([fault.code, fault.message]).toEqual(["node-gone", expect.stringContaining('undo "charge"')]);
  });

  test("with undoOnFailure off, a failed run keeps its effects until it is told to undo", async () => {
    const rig = newRig();
    const id = await rig.launch(order(FAIL, { undoOnFailure: false }));
    expect(await serve(rig)).toEqual(["reserve", "charge"]);
    expect((await rig.engine.planUndo(id)).steps.map(({ node }) => node)).toEqual(["charge", "reserve"]);
    const [first, second] = await Promise.allSettled([rig.engine.undo(id, ADMIN), rig.engine.undo(id, ADMIN)]);
    expect([first.status, second.reason.code]).toEqual(["fulfilled", "not-failed"]);
    expect(await serve(rig)).toEqual(["refund", "release"]);
    expect(await rig.run(id)).toMatchObject({ status: "failed", undone: true, error: { message: "No stock" } });
    expect(rig.leftovers()).toEqual([]);
  });

  test.each([0, 1])("a forced cancel after %i plain ones undoes no more", async (plain) => {
    const rig = newRig();
    const id = await rig.launch(order(wait("Shipped")));
    await serve(rig);
    if (plain) await rig.cancel(id);
    await rig.engine.tick();
    await rig.engine.cancel(id, ADMIN, { force: true });
    expect(await serve(rig)).toEqual(plain ? ["refund"] : []);
    expect(await rig.status(id)).toBe("cancelled");
    expect(rig.leftovers()).toEqual([]);
  });

  const parent = (more) =>
    graph(
      { start: START, open: call("open"), close: call("close"), sub: child("order"), ...more },
      "start -> open -> sub",
      "open:undo -> close",
      ...(more ? ["sub:undo -> back"] : []),
    );

  test("a live child undoes before its parent, which does not undo it again", async () => {
    const rig = newRig();
    await rig.publish(order(wait("Shipped")), "order");
    const id = await rig.launch(parent({ back: call("back") }));
    await serve(rig);
    await rig.cancel(id);
    expect(await serve(rig)).toEqual(["refund", "release", "close"]);
    expect(await rig.status(id)).toBe("cancelled");
    expect(rig.leftovers()).toEqual([]);
  });

  test.each([true, false])("a child's failed undo fails its parent's (wired: %s), and is done once", async (wired) => {
    const rig = newRig();
    await rig.publish(order(wait("Shipped")), "order");
    await rig.publish(graph({ start: START, sub: child("order") }, "start -> sub"), "middle");
    const file = parent(wired ? { back: call("back") } : undefined);
    if (!wired) file.nodes.find(({ id }) => id === "sub").config.pipeline = "middle";
    const id = await rig.launch(file);
    await serve(rig);
    await rig.cancel(id);
    expect(await serve(rig, { release: REFUSED })).toEqual(["refund", "release", "close"]);
    for (const results of [{ release: REFUSED }, {}]) {
      expect((await rig.run(id)).error).toMatchObject({ code: "undo-failed", node: "sub" });
      expect((await rig.engine.planRetry(id)).children).toMatchObject([{ fate: "retry" }]);
      await rig.engine.retry(id, ADMIN);
      expect(await serve(rig, results)).toEqual(["release"]);
    }
    expect(await rig.run(id)).toMatchObject({ status: "cancelled", undone: true });
    expect(rig.leftovers()).toEqual([]);
  });

  test("a child that failed, and could not undo, is not undone by its parent too if it is retried first", async () => {
    const rig = newRig();
    await rig.publish(order(FAIL), "order");
    const id = await rig.launch(parent({ back: call("back") }));
    expect(await serve(rig, { release: REFUSED })).toEqual(["open", "reserve", "charge", "refund", "release", "close"]);
    await rig.engine.retry(rig.runsOf("order")[0].id, ADMIN);
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual(["release"]);
    expect(await rig.run(id)).toMatchObject({ error: { code: "child-failed" }, undone: true });
  });

  test("a child that has completed is undone by its caller's branch", async () => {
    const rig = newRig();
    await rig.publish(order(finish("A-1")), "order");
    const nodes = { start: START, sub: child("order"), last: FAIL, back: call("back-{{ sub.output }}") };
    await rig.launch(graph(nodes, "start -> sub -> last", "sub:undo -> back"));
    expect(await serve(rig)).toEqual(["reserve", "charge", "back-A-1"]);
  });

  test.each([
    [false, false, ["close"]],
    [false, true, ["back", "close"]],
    [true, false, ["close"]],
  ])(
    "a child at a job (with Undo: %s, taken: %s) has done something only once a worker has it",
    async (wired, taken, undone) => {
      const rig = newRig();
      const nodes = { start: START, work: { type: "job", queue: "q" }, refund: call("refund") };
      await rig.publish(graph(nodes, "start -> work", ...(wired ? ["work:undo -> refund"] : [])), "order");
      const id = await rig.launch(parent({ back: call("back") }));
      await serve(rig);
      if (taken) await rig.engine.takeJobs("q", { max: 1, waitMs: 0, leaseMs: 1000, worker: "w" });
      await rig.cancel(id);
      expect(await serve(rig)).toEqual(undone);
    },
  );

  test.each([
    [true, [REFUSED], ["close"]],
    [false, [REFUSED], ["close"]],
    [false, [REFUSED, undefined], ["back", "close"]],
    [false, [TIMED_OUT, REFUSED], ["back", "close"]],
  ])("a child has done nothing if each try was refused (with Undo: %s, tries: %j)", async (wired, tries, undone) => {
    const rig = newRig();
    const nodes = { start: START, charge: call("charge"), refund: call("refund") };
    await rig.publish(graph(nodes, "start -> charge", ...(wired ? ["charge:undo -> refund"] : [])), "order");
    const id = await rig.launch(parent({ back: call("back") }));
    for (const [index, result] of tries.entries()) {
      if (index > 0) await rig.pass(DAY);
      if (result) await serve(rig, { charge: { ...result, retryIn: DAY } });
      else rig.calls.at(-1).served = true;
    }
    await rig.cancel(id);
    expect(await serve(rig)).toEqual(undone);
  });

  test("the plan lists a child that has not completed as uncertain", async () => {
    const rig = newRig();
    await rig.publish(order(wait("Shipped")), "order");
    const id = await rig.launch(parent({ back: call("back") }));
    await serve(rig);
    expect((await rig.engine.planUndo(id)).steps).toMatchObject([
      { node: "sub", uncertain: true },
      { node: "open", uncertain: false },
    ]);
  });

  test("the Undo branch of a call that was skipped reads the outputs that were given for it", async () => {
    const rig = newRig();
    const nodes = {
      start: START,
      charge: call("charge"),
      last: wait("Shipped"),
      refund: call("refund-{{ charge.body }}"),
    };
    const file = graph(nodes, "start -> charge -> last", "charge:undo -> refund");
    const id = await rig.launch({ ...file, settings: { undoOnFailure: false } });
    await serve(rig, { charge: TIMED_OUT });
    await rig.engine.skip(id, { outputs: { body: "A-1" } }, ADMIN);
    await rig.cancel(id);
    expect(await serve(rig)).toEqual(["refund-A-1"]);
  });

  test("a child that a Finish closes undoes what it has done", async () => {
    const rig = newRig();
    await rig.publish(order(wait("Shipped")), "order");
    const nodes = { start: START, sub: child("order"), stop: wait("Stop"), done: finish(1) };
    const id = await rig.launch(graph(nodes, "start -> sub", "start -> stop -> done"));
    await serve(rig);
    await rig.answer(id, "Stop");
    expect(await serve(rig)).toEqual(["refund", "release"]);
  });

  test("a parent's retry starts a child anew that has undone itself", async () => {
    const rig = newRig();
    await rig.publish(order(finish(1)), "order");
    const id = await rig.launch(graph({ start: START, sub: child("order") }, "start -> sub"));
    await serve(rig, { charge: REFUSED });
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual(["reserve", "charge"]);
    expect([await rig.status(id), rig.runsOf("order").length]).toEqual(["completed", 2]);
  });

  test("a signal that comes while a session undoes starts the next session afterwards", async () => {
    const rig = newRig();
    const nodes = { start: session("Order"), charge: call("charge"), last: FAIL, refund: call("refund") };
    const pipeline = await rig.publish(graph(nodes, "start -> charge -> last", "charge:undo -> refund"));
    await rig.emit("Order", { key: "a" });
    await rig.engine.tick();
    rig.calls[0].served = true;
    await rig.endCall(0, { outputs: {} });
    await rig.emit("Order", { key: "a" });
    expect(await serve(rig)).toEqual(["refund", "charge", "refund"]);
    expect(rig.runsOf(pipeline).map(({ status }) => status)).toEqual(["failed", "failed"]);
  });

  /** Charges and fails. Its Undo branch begins at `back`. */
  const undoneBy = (nodes, ...paths) =>
    graph(
      { start: START, charge: call("charge"), last: FAIL, ...nodes },
      "start -> charge -> last",
      "charge:undo -> back",
      ...paths,
    );

  test.each(["", " -> back"])("a retry takes up each iteration that failed in an Undo branch%s", async (wireBack) => {
    const rig = newRig({ slice: { rows: 3 } });
    const back = { type: "for-each", items: numbers(4), concurrency: 4 };
    const id = await rig.launch(undoneBy({ back, drop: call("drop{{ back.item }}") }, `back:each -> drop${wireBack}`));
    await serve(rig, { drop0: REFUSED, drop2: REFUSED, drop3: TIMED_OUT });
    await rig.engine.retry(id, ADMIN);
    expect((await serve(rig, { drop2: REFUSED })).sort()).toEqual(["drop0", "drop2", "drop3"]);
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual(["drop2"]);
    expect(await rig.run(id)).toMatchObject({ undone: true });
    expect(rig.leftovers()).toEqual([]);
  });

  const dropping = (drop = "drop{{ back.item }}", concurrency = 1) =>
    undoneBy(
      {
        back: { type: "for-each", items: numbers(3), concurrency, result: "{{ drop.body }}" },
        drop: call(drop),
        tell: call("tell-{{ back.results.join('-') }}"),
      },
      "back:each -> drop",
      "back -> tell",
    );

  test.each([
    [1, ["drop0", "drop1"]],
    [3, ["drop0", "drop1", "drop2"]],
  ])("a For Each of %i at once in an Undo branch is done only when its failed item is", async (atOnce, first) => {
    for (const [mend, given] of [
      [(rig, id) => rig.engine.retry(id, ADMIN), "drop1"],
      [(rig, id) => rig.engine.skip(id, { outputs: { body: "by-hand" } }, ADMIN), "by-hand"],
    ]) {
      const rig = newRig();
      const id = await rig.launch(dropping(undefined, atOnce));
      expect(await serve(rig, { drop1: TIMED_OUT })).toEqual(["charge", ...first]);
      expect((await rig.engine.planRetry(id)).steps).toEqual([{ node: "drop", key: "same" }]);
      await mend(rig, id);
      expect((await serve(rig)).at(-1)).toBe(`tell-drop0-${given}-drop2`);
      expect([await rig.run(id), rig.leftovers(), rig.errors]).toMatchObject([{ undone: true }, [], []]);
    }
  });

  test("a mended step in such a For Each reads the item, which the old version never did", async () => {
    const rig = newRig();
    const id = await rig.start(await rig.publish(dropping("drop"), "shop"));
    await serve(rig, { drop: REFUSED });
    await moveAndRetry(rig, id, dropping());
    expect(await serve(rig)).toEqual(["drop0", "drop1", "drop2", "tell-drop0-drop1-drop2"]);
  });

  test("it also reads an earlier step of its item", async () => {
    const rig = newRig();
    const version = (url) =>
      undoneBy(
        { back: { type: "for-each", items: [0] }, look: call("look"), drop: call(url) },
        "back:each -> look -> drop",
      );
    const id = await rig.start(await rig.publish(version("drop"), "shop"));
    await serve(rig, { drop: REFUSED });
    await moveAndRetry(rig, id, version("drop-{{ look.body }}"));
    expect(await serve(rig)).toEqual(["drop-look"]);
  });

  test.each([
    [REFUSED, false, "pay-right"],
    [TIMED_OUT, false, "pay-typo"],
    [TIMED_OUT, true, "pay-right"],
  ])(
    "a mended Call Pipeline starts a new child if the old has left nothing (%j, restart %s)",
    async (result, restart, sent) => {
      const inMain = (back) => graph({ start: START, back }, "start -> back");
      for (const around of [inMain, (back) => undoneBy({ back })]) {
        const rig = newRig();
        await rig.publish(graph({ start: START, pay: call("pay-{{ start.payload.to }}") }, "start -> pay"), "pay");
        const version = (to) => around(child("pay", { payload: { to } }));
        const id = await rig.start(await rig.publish(version("typo"), "shop"));
        await serve(rig, { "pay-typo": result });
        await rig.publish(version("right"), "shop");
        await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
        await rig.engine.retry(id, ADMIN, { restart });
        expect([await serve(rig), rig.errors]).toEqual([[sent], []]);
        const code = sent === "pay-right" ? "given-up" : "not-failed";
        await expect(rig.engine.retry(rig.runsOf("pay")[0].id, ADMIN)).rejects.toMatchObject({ code });
      }
    },
  );

  async function withPayees(to, before = {}) {
    const rig = newRig();
    const nodes = { start: START, hold: wait("Go"), pay: call("pay-{{ start.payload.to }}") };
    await rig.publish(graph(nodes, "start -> hold -> pay"), "pay");
    const version = (name) =>
      fanOut(2, child("pay", { payload: { to: `${name}{{ each.item }}` } }), before.nodes, ...(before.paths ?? []));
    const id = await rig.start(await rig.publish(version(to), "shop"));
    const mend = async () => {
      await rig.publish(version("new"), "shop");
      await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
    };
    const go = async (results) => {
      await rig.emit("Go");
      return (await serve(rig, results)).sort();
    };
    return { rig, id, mend, go };
  }

  test.each([true, false])(
    "every failed item gets the mended call (moved while they were live: %s)",
    async (isEarly) => {
      const { rig, id, mend, go } = await withPayees("old");
      if (isEarly) await mend();
      await go({ "pay-old0": REFUSED, "pay-old1": REFUSED });
      if (!isEarly) await mend();
      await rig.engine.retry(id, ADMIN);
      expect([await go(), await rig.status(id), rig.errors]).toEqual([["pay-new0", "pay-new1"], "completed", []]);
    },
  );

  test("Start anew gets the mended call after a plain retry has gone on with the old child", async () => {
    const { rig, id, mend, go } = await withPayees("old");
    await go({ "pay-old0": TIMED_OUT });
    await mend();
    await rig.engine.retry(id, ADMIN);
    expect(await go({ "pay-old0": TIMED_OUT })).toEqual(["pay-old0"]);
    await rig.engine.retry(id, ADMIN, { restart: true });
    expect(await go()).toEqual(["pay-new0"]);
  });

  test("a variable that is changed by hand mends the call too, but only once", async () => {
    const before = { nodes: { keep: { type: "set", values: { to: "old" } } }, paths: ["start -> keep"] };
    const { rig, id, go } = await withPayees("{{ vars.to ?? 'old' }}", before);
    await go({ "pay-old0": REFUSED });
    await rig.engine.changeVariables(id, { to: "new" }, ADMIN);
    for (const result of [REFUSED, undefined]) {
      await rig.engine.retry(id, ADMIN);
      expect([await go({ "pay-new0": result }), rig.runsOf("pay").length]).toEqual([["pay-new0"], 3]);
    }
  });

  test.each([
    [REFUSED, false],
    [TIMED_OUT, true],
  ])("only the item whose payload an edit has changed gets a new child (%j, restart %s)", async (result, restart) => {
    const rig = newRig();
    await rig.publish(graph({ start: START, pay: call("pay-{{ start.payload.to }}") }, "start -> pay"), "pay");
    const keep = { type: "set", values: { to: ["a", "typo", "c"] } };
    const each = { type: "for-each", items: [0, 1, 2], concurrency: 3 };
    const nodes = { start: START, keep, each, sub: child("pay", { payload: { to: "{{ vars.to[each.item] }}" } }) };
    const id = await rig.launch(graph(nodes, "start -> keep -> each", "each:each -> sub"));
    await serve(rig, { "pay-a": result, "pay-typo": result, "pay-c": result });
    await rig.engine.changeVariables(id, { to: ["a", "b", "c"] }, ADMIN);
    const { children } = await rig.engine.planRetry(id, restart);
    expect(children.map(({ fate }) => fate).sort()).toEqual(["anew", "retry", "retry"]);
    await rig.engine.retry(id, ADMIN, { restart });
    expect([(await serve(rig)).sort(), rig.runsOf("pay").length]).toEqual([["pay-a", "pay-b", "pay-c"], 4]);
  });

  test.each([
    [call("pay"), ["back"]],
    [child("pay"), []],
  ])(
    "a retry after the Undo pin was wired covers a call that it sends, and no child that it resumes (%#)",
    async (step, undos) => {
      const rig = newRig();
      await rig.publish(graph({ start: START, pay: call("pay") }, "start -> pay"), "pay");
      const nodes = { start: START, step, hold: wait("Never") };
      const id = await rig.start(await rig.publish(graph(nodes, "start -> step -> hold"), "shop"));
      await serve(rig, { pay: TIMED_OUT });
      await rig.publish(graph({ ...nodes, back: call("back") }, "start -> step -> hold", "step:undo -> back"), "shop");
      await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
      await rig.engine.retry(id, ADMIN);
      expect(await serve(rig)).toEqual(["pay"]);
      await rig.cancel(id);
      expect([await serve(rig), rig.leftovers()]).toEqual([undos, []]);
    },
  );

  test("a mended call does not leave behind a child whose undo has failed", async () => {
    const rig = newRig();
    const nodes = { start: START, pay: call("pay-{{ start.payload.to }}"), back: call("back") };
    await rig.publish(graph(nodes, "start -> pay:undo -> back"), "pay");
    const sub = child("pay", { payload: { to: "{{ vars.to }}" } });
    const keep = { type: "set", values: { to: "typo" } };
    const id = await rig.launch(graph({ start: START, keep, sub }, "start -> keep -> sub"));
    await serve(rig, { "pay-typo": TIMED_OUT, back: TIMED_OUT });
    await rig.engine.changeVariables(id, { to: "right" }, ADMIN);
    for (const sent of ["back", "pay-right"]) {
      await rig.engine.retry(id, ADMIN, { restart: true });
      expect(await serve(rig)).toEqual([sent]);
    }
  });

  test("a move that only spells out a default keeps the child of a Call Pipeline", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, pay: call("pay") }, "start -> pay"), "pay");
    const version = (more) => graph({ start: START, sub: child("pay", more) }, "start -> sub");
    const id = await rig.start(await rig.publish(version(), "shop"));
    await serve(rig, { pay: TIMED_OUT });
    await rig.publish(version({ wait: true }), "shop");
    await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
    await rig.engine.retry(id, ADMIN, { restart: true });
    expect([await serve(rig), rig.runsOf("pay").length, await rig.status(id)]).toEqual([["pay"], 1, "completed"]);
  });

  test("Start anew is passed only to the call that the error has told of", async () => {
    const rig = newRig();
    const id = await rig.launch(dropping(undefined, 3));
    await serve(rig, { drop0: TIMED_OUT, drop2: TIMED_OUT });
    expect((await rig.run(id)).error.message).toContain("(and 1 more)");
    await rig.engine.retry(id, ADMIN, { restart: true });
    await rig.engine.tick();
    expect(rig.calls.slice(4).map(({ restart }) => restart)).toEqual([true, undefined]);
  });

  /** Each of two charges is undone by a wait whose side branch asks for the refund. */
  const awaitingRefunds = fanOut(
    2,
    call("charge"),
    { back: wait("Refunded", { key: "{{ each.item }}" }), ask: call("ask{{ each.item }}"), done: FAIL },
    "step:undo -> back:waiting -> ask",
  );

  test("a side branch that fails takes its wait with it, and a retry brings both back", async () => {
    const rig = newRig();
    const id = await rig.launch(awaitingRefunds);
    expect((await serve(rig, { ask0: REFUSED, ask1: REFUSED })).slice(2)).toEqual(["ask1", "ask0"]);
    expect([await rig.run(id), rig.rows("waits")]).toMatchObject([{ error: { code: "undo-failed", node: "ask" } }, []]);
    await rig.engine.retry(id, ADMIN);
    for (const key of ["1", "0"]) {
      expect([await serve(rig), await rig.parkedAt(id)]).toEqual([[`ask${key}`], ["back"]]);
      await rig.emit("Refunded", { key });
    }
    expect([await rig.run(id), rig.leftovers(), rig.errors]).toMatchObject([{ undone: true }, [], []]);
  });

  test("a forced cancel leaves nothing of an Undo branch that had failed", async () => {
    const rig = newRig();
    const back = { type: "for-each", items: [0] };
    const nodes = { back, hold: wait("Never"), ask: call("ask{{ each.item }}"), done: FAIL };
    const id = await rig.launch(fanOut(2, call("charge"), nodes, "step:undo -> back:each -> hold:waiting -> ask"));
    await serve(rig, { ask1: REFUSED });
    await rig.engine.cancel(id, ADMIN, { force: true });
    expect([await rig.status(id), rig.leftovers(), rig.errors]).toEqual(["cancelled", [], []]);
  });

  test("a Join in an Undo branch waits for the retry of a part that failed, and goes on once", async () => {
    const rig = newRig();
    const nodes = { back: call("back"), other: call("other"), join: { type: "join" }, tell: call("{{ other.body }}2") };
    const id = await rig.launch(undoneBy(nodes, "charge:undo -> other -> join", "back -> join -> tell"));
    expect(await serve(rig, { back: REFUSED })).toEqual(["charge", "back", "other"]);
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual(["back", "other2"]);
  });

  test("an iteration's Undo branch sees no other iteration's outputs, and does not begin its For Each again", async () => {
    const rig = newRig();
    const nodes = {
      start: START,
      each: { type: "for-each", items: numbers(2), concurrency: 1 },
      book: call("book{{ each.item }}"),
      seat: call("seat{{ each.item }}"),
      drop: call("drop{{ each.item }}-{{ seat.body ?? 'none' }}"),
    };
    await rig.launch(graph(nodes, "start -> each", "each:each -> book -> seat", "book:undo -> drop -> each"));
    expect((await serve(rig, { seat1: REFUSED })).slice(4)).toEqual(["drop1-none", "drop0-none"]);
  });

  test("a wait in an Undo branch does not wait for a handler that was stopped", async () => {
    const rig = newRig();
    const nodes = { on: { type: "on-signal", signal: "Note" }, busy: wait("Never"), last: wait("Shipped") };
    const file = undoneBy({ ...nodes, back: wait("Note"), refund: call("refund") }, "on -> busy", "back -> refund");
    const id = await rig.launch(file);
    await serve(rig);
    await rig.emit("Note", { runId: id });
    await rig.cancel(id);
    await rig.emit("Note", { runId: id });
    expect(await serve(rig)).toEqual(["refund"]);
    expect(await rig.status(id)).toBe("cancelled");
  });

  test("a session's Undo branch waits under the session's key after a retry too", async () => {
    const rig = newRig();
    const nodes = { start: session("Order"), back: call("back"), ack: wait("Refunded"), tell: call("tell") };
    await rig.publish(undoneBy(nodes, "back -> ack -> tell"));
    const [id] = (await rig.emit("Order", { key: "a" })).started;
    await serve(rig, { back: REFUSED });
    await rig.engine.retry(id, ADMIN);
    await serve(rig);
    await rig.emit("Refunded", { key: "a" });
    expect(await serve(rig)).toEqual(["tell"]);
  });

  async function moveAndRetry(rig, id, file) {
    await rig.publish(file, "shop");
    await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
    await rig.engine.retry(id, ADMIN);
  }

  test("a mended Undo branch sends its new request, whatever became of the old one and of the timeout", async () => {
    const rig = newRig();
    const id = await rig.start(await rig.publish(undoneBy({ back: call("refnud") }), "shop"));
    await serve(rig, { refnud: TIMED_OUT });
    await rig.pass(2 * DAY);
    await moveAndRetry(rig, id, { ...undoneBy({ back: call("refund") }), settings: { timeout: days(1) } });
    expect(await serve(rig)).toEqual(["refund"]);
  });

  test("a mended Undo branch reads an output that the old version never read", async () => {
    const rig = newRig();
    const version = (url) =>
      graph(
        { start: START, reserve: call("reserve"), charge: call("charge"), last: FAIL, back: call(url) },
        "start -> reserve -> charge -> last",
        "charge:undo -> back",
      );
    const id = await rig.start(await rig.publish(version("refnud"), "shop"));
    await serve(rig, { refnud: REFUSED });
    await moveAndRetry(rig, id, version("refund-{{ reserve.body }}"));
    expect(await serve(rig)).toEqual(["refund-reserve"]);
  });

  test("a call that may have taken effect is undone though a move has replaced it by another", async () => {
    const rig = newRig();
    const version = (url) => ({
      ...undoneBy({ charge: call(url), back: call("refund") }),
      settings: { undoOnFailure: false },
    });
    const id = await rig.start(await rig.publish(version("old"), "shop"));
    await serve(rig, { old: TIMED_OUT });
    await moveAndRetry(rig, id, version("new"));
    await serve(rig, { new: REFUSED });
    await rig.engine.undo(id, ADMIN);
    expect(await serve(rig)).toEqual(["refund"]);
  });

  test("the step of an Undo branch that has failed can be skipped, and the branch reads what is given", async () => {
    const rig = newRig();
    const id = await rig.launch(undoneBy({ back: call("back"), tell: call("tell-{{ back.body }}") }, "back -> tell"));
    await serve(rig, { back: TIMED_OUT });
    await rig.engine.skip(id, { outputs: { body: "by-hand" } }, ADMIN);
    expect(await serve(rig)).toEqual(["tell-by-hand"]);
    expect([await rig.run(id), rig.leftovers()]).toMatchObject([{ undone: true }, []]);
  });

  test("a run is not moved to a version that lacks the step at which its Undo branch has failed", async () => {
    const rig = newRig();
    const id = await rig.start(
      await rig.publish(undoneBy({ back: call("back"), tell: call("tell") }, "back -> tell"), "shop"),
    );
    await serve(rig, { tell: REFUSED });
    await rig.publish(undoneBy({ back: call("back") }), "shop");
    const { fault } = await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
    expect(fault).toMatchObject({ code: "node-gone", details: { node: "tell" } });
  });

  test("a move that takes away a failed Undo branch gives up the child that it had called", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, refund: call("refund") }, "start -> refund"), "refund");
    const id = await rig.start(await rig.publish(undoneBy({ back: child("refund") }), "shop"));
    await serve(rig, { refund: REFUSED });
    await rig.publish(graph({ start: START, charge: call("charge"), last: FAIL }, "start -> charge -> last"), "shop");
    await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN));
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual([]);
    await expect(rig.engine.retry(rig.runsOf("refund")[0].id, ADMIN)).rejects.toMatchObject({ code: "given-up" });
  });

  test.each([0, 1])("a forced cancel after %i plain ones stops its children's undo too", async (plain) => {
    const rig = newRig({ slice: { rows: 2 } });
    await rig.publish(order(wait("Shipped")), "order");
    const id = await rig.launch(
      fanOut(3, child("order"), { open: call("open"), close: call("close") }, "start -> open", "open:undo -> close"),
    );
    await serve(rig);
    if (plain) await rig.cancel(id);
    await rig.engine.tick();
    await rig.engine.cancel(id, ADMIN, { force: true });
    expect(await serve(rig)).toEqual(plain ? ["refund", "refund", "refund"] : []);
    expect(rig.leftovers()).toEqual([]);
  });

  test("a forced cancel counts in the same batch as a plain one", async () => {
    const rig = newRig();
    const id = await rig.launch(order(wait("Shipped")));
    await serve(rig);
    await Promise.all([rig.cancel(id), rig.engine.cancel(id, ADMIN, { force: true })]);
    expect(await serve(rig)).toEqual([]);
  });

  test("a parent's retry does not start a child anew whose undo was stopped", async () => {
    const rig = newRig();
    await rig.publish(order(wait("Shipped")), "order");
    const id = await rig.launch(graph({ start: START, sub: child("order") }, "start -> sub"));
    await serve(rig);
    const [sub] = rig.runsOf("order");
    await rig.cancel(sub.id);
    await rig.engine.cancel(sub.id, ADMIN, { force: true });
    await rig.engine.tick();
    await expect(rig.engine.retry(id, ADMIN)).rejects.toMatchObject({ code: "child-ended" });
  });

  const calling = (pipeline, settings) => ({
    ...graph(
      { start: START, sub: child(pipeline), back: call("back-{{ sub.idempotencyKey }}") },
      "start -> sub",
      "sub:undo -> back",
    ),
    settings,
  });

  test("a child that was started anew is undone, and so is the one before it", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, pay: call("pay"), rest: wait("Shipped") }, "start -> pay -> rest"), "pay");
    const id = await rig.launch(calling("pay", { undoOnFailure: false }));
    await serve(rig);
    await rig.cancel(rig.runsOf("pay")[0].id);
    await rig.engine.tick();
    await rig.engine.retry(id, ADMIN, { restart: true });
    expect(await serve(rig)).toEqual(["pay"]);
    await rig.cancel(id);
    const [first, second] = rig.runsOf("pay").map((run) => `back-${run.id}`);
    expect([await serve(rig), rig.leftovers()]).toEqual([[second, first], []]);
  });

  test("once its caller has undone a failed child, neither that nor its own child can be retried", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, pay: call("pay") }, "start -> pay"), "pay");
    await rig.publish(graph({ start: START, sub: child("pay") }, "start -> sub"), "middle");
    await rig.launch(calling("middle"));
    expect(await serve(rig, { pay: TIMED_OUT })).toEqual(["pay", `back-${rig.runsOf("middle")[0].id}`]);
    for (const pipeline of ["middle", "pay"])
      await expect(rig.engine.retry(rig.runsOf(pipeline)[0].id, ADMIN)).rejects.toMatchObject({ code: "undone" });
  });

  const PAY = { start: START, pay: call("pay") };
  const HOLD = wait("Never");
  const BOTTOMS = {
    "only waits": [graph({ start: START, hold: HOLD }, "start -> hold"), {}, []],
    "fails at once": [graph({ start: START, oops: FAIL }, "start -> oops"), {}, []],
    "is refused": [graph(PAY, "start -> pay"), { pay: REFUSED }, []],
    "is refused and completes": [graph({ ...PAY, no: finish() }, "start -> pay:error -> no"), { pay: REFUSED }, []],
    "undoes itself when cancelled": [order(HOLD), {}, ["refund", "release"]],
    "fails and undoes itself": [order(FAIL), {}, []],
    "has paid": [graph(PAY, "start -> pay"), {}, ["back"]],
    "may have paid": [graph(PAY, "start -> pay"), { pay: TIMED_OUT }, ["back"]],
    "has paid and waits": [graph({ ...PAY, hold: HOLD }, "start -> pay -> hold"), {}, ["back"]],
  };
  const MIDDLES = {
    "no run": undefined,
    "a run that only calls it": graph({ start: START, sub: child("bottom") }, "start -> sub"),
    "one that takes its Error pin": graph(
      { start: START, sub: child("bottom"), no: finish() },
      "start -> sub:error -> no",
    ),
    "one that calls it twice": fanOut(2, child("bottom"), { no: finish() }, "step:error -> no"),
  };

  for (const [between, middle] of Object.entries(MIDDLES))
    test.each(Object.keys(BOTTOMS))(`a child that %s is undone alike with ${between} between`, async (name) => {
      const [bottom, results, undone] = BOTTOMS[name];
      const rig = newRig();
      await rig.publish(bottom, "bottom");
      await rig.publish(middle ?? bottom, "middle");
      const top = { start: START, sub: child("middle"), rest: HOLD, back: call("back") };
      const id = await rig.launch(graph(top, "start -> sub -> rest", "sub:error -> rest", "sub:undo -> back"));
      await serve(rig, results);
      await rig.cancel(id);
      expect([[...new Set(await serve(rig))].sort(), rig.errors]).toEqual([undone, []]);
    });

  test("a child that pays at a retry, after the run between has ended, is undone", async () => {
    const rig = newRig();
    await rig.publish(graph(PAY, "start -> pay"), "bottom");
    await rig.publish(MIDDLES["one that takes its Error pin"], "middle");
    const top = { start: START, sub: child("middle"), rest: HOLD, back: call("back") };
    const id = await rig.launch(graph(top, "start -> sub -> rest", "sub:undo -> back"));
    await serve(rig, { pay: REFUSED });
    await rig.engine.retry(rig.runsOf("bottom")[0].id, ADMIN, { force: true });
    expect(await serve(rig)).toEqual(["pay"]);
    await rig.cancel(id);
    expect(await serve(rig)).toEqual(["back"]);
  });

  const FIVE_UNDONE = ["refund", "release"].flatMap((path) => numbers(5).map(() => path));

  test("what a failed child still waits for has stopped before its caller undoes it", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    await rig.publish(order(wait("Shipped")), "order");
    await rig.publish(fanOut(5, child("order"), { stop: wait("Stop"), oops: FAIL }, "start -> stop -> oops"), "many");
    await rig.publish(
      graph({ start: START, book: call("book"), sub: child("many") }, "start -> book -> sub"),
      "middle",
    );
    const id = await rig.launch(calling("middle"));
    await serve(rig);
    await rig.emit("Stop");
    expect(await serve(rig)).toEqual([...FIVE_UNDONE, `back-${rig.runsOf("middle")[0].id}`]);
    expect(rig.runsOf("order").map(({ status }) => status)).toEqual(numbers(5).map(() => "cancelled"));
    expect([await rig.run(id), rig.errors]).toMatchObject([{ status: "failed", undone: true }, []]);
  });

  /** "middle" goes on to `last` after its child "many" has failed, whose five children are still waiting. */
  async function withFailedGrandchild(last) {
    const rig = newRig({ slice: { rows: 2 } });
    await rig.publish(order(wait("Shipped")), "order");
    await rig.publish(fanOut(5, child("order"), { stop: wait("Stop"), oops: FAIL }, "start -> stop -> oops"), "many");
    await rig.publish(graph({ start: START, free: wait("Never") }, "start -> free"), "free");
    const middle = { start: START, apart: child("free", { wait: false }), sub: child("many"), last };
    await rig.publish(graph(middle, "start -> apart -> sub:error -> last"), "middle");
    const top = { start: START, sub: child("middle"), rest: wait("Never"), back: call("back") };
    const id = await rig.launch(graph(top, "start -> sub -> rest", "sub:error -> rest", "sub:undo -> back"));
    await serve(rig);
    await rig.emit("Stop");
    await rig.engine.tick();
    await rig.cancel(id);
    return { rig, id };
  }

  test.each([
    ["completed", finish()],
    ["failed", FAIL],
    ["cancelled", wait("Never")],
  ])("the runs beneath a child that is %s stop before it is undone", async (status, last) => {
    const { rig } = await withFailedGrandchild(last);
    expect(await serve(rig)).toEqual([...FIVE_UNDONE, "back"]);
    expect(["middle", "free"].map((name) => rig.runsOf(name)[0].status)).toEqual([status, "waiting"]);
    await expect(rig.engine.retry(rig.runsOf("many")[0].id, ADMIN)).rejects.toMatchObject({ code: "undone" });
  });

  test("an undo that fails far beneath a child fails its caller's, whose retry takes it up", async () => {
    const { rig, id } = await withFailedGrandchild(finish());
    expect(await serve(rig, { release: REFUSED })).toEqual(FIVE_UNDONE);
    expect((await rig.run(id)).error.code).toBe("undo-failed");
    await rig.engine.retry(id, ADMIN);
    expect(await serve(rig)).toEqual([...FIVE_UNDONE.slice(5), "back"]);
    expect(await rig.run(id)).toMatchObject({ status: "cancelled", undone: true });
  });

  test("a forced cancel reaches all the runs beneath a child", async () => {
    const { rig, id } = await withFailedGrandchild(finish());
    await rig.engine.tick();
    await rig.engine.cancel(id, ADMIN, { force: true });
    await rig.engine.tick();
    expect(rig.runsOf("order").map(({ status }) => status)).toEqual(numbers(5).map(() => "cancelled"));
  });

  test("a run that a child's Undo branch has given up can be retried, but only by force", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, refund: call("refund") }, "start -> refund"), "refund");
    const nodes = { start: START, pay: call("pay"), rest: wait("Never"), back: child("refund"), tell: call("tell") };
    await rig.publish(graph(nodes, "start -> pay -> rest", "pay:undo -> back:error -> tell"), "middle");
    const id = await rig.launch(calling("middle"));
    await serve(rig);
    await rig.cancel(id);
    expect(await serve(rig, { refund: REFUSED })).toEqual(["refund", "tell"]);
    const [{ id: refund }] = rig.runsOf("refund");
    await expect(rig.engine.retry(refund, ADMIN)).rejects.toMatchObject({ code: "given-up" });
    await rig.engine.retry(refund, ADMIN, { force: true });
    expect(await serve(rig)).toEqual(["refund"]);
  });

  test("a child cannot be retried though its caller's Undo branch has failed, since part of that may stand", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, pay: call("pay") }, "start -> pay"), "pay");
    await rig.launch(calling("pay"));
    await rig.engine.tick();
    const [{ id }] = rig.runsOf("pay");
    await serve(rig, { pay: TIMED_OUT, [`back-${id}`]: TIMED_OUT });
    await expect(rig.engine.retry(id, ADMIN)).rejects.toMatchObject({ code: "undone" });
  });

  test("a child that was let go, and is undoing, is not undone by its caller as well", async () => {
    const rig = newRig();
    await rig.publish(order(wait("Shipped")), "order");
    const nodes = { start: START, stop: wait("Stop"), sub: child("order"), last: FAIL, back: call("back") };
    const id = await rig.launch(graph(nodes, "start -> stop -> last", "stop:waiting -> sub", "sub:undo -> back"));
    await serve(rig);
    await rig.answer(id, "Stop");
    expect(await serve(rig)).toEqual(["refund", "release"]);
    expect(rig.leftovers()).toEqual([]);
  });

  test("Start anew reaches the run that a child's Undo branch had called", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, ask: call("ask"), hold: wait("Never") }, "start -> ask -> hold"), "refund");
    await rig.publish(undoneBy({ back: child("refund") }), "middle");
    const id = await rig.launch(graph({ start: START, sub: child("middle") }, "start -> sub"));
    await serve(rig);
    await rig.cancel(rig.runsOf("refund")[0].id);
    await rig.engine.retry(id, ADMIN, { restart: true });
    expect(await serve(rig)).toEqual(["ask"]);
    await rig.publish(calling("middle"), "top");
    const undoing = await rig.start("top");
    await serve(rig);
    await rig.cancel(rig.runsOf("refund").at(-1).id);
    await serve(rig);
    await rig.engine.retry(undoing, ADMIN, { restart: true });
    expect([await serve(rig), (await rig.run(undoing)).undoing]).toEqual([["ask"], true]);
  });

  test("an Undo branch can pass a Throttle and call a child", async () => {
    const rig = newRig();
    await rig.publish(graph({ start: START, refund: call("refund") }, "start -> refund"), "refund");
    const back = { type: "throttle", name: "bank", limit: 1, per: days(1) };
    const pipeline = await rig.publish(undoneBy({ back, sub: child("refund") }, "back -> sub"));
    await Promise.all([rig.start(pipeline), rig.start(pipeline)]);
    expect(await serve(rig)).toEqual(["charge", "charge", "refund"]);
    await rig.pass(DAY);
    expect(await serve(rig)).toEqual(["refund"]);
    expect(rig.leftovers()).toEqual([]);
  });

  test("a call's result that comes while its run is ending writes no effect that has been forgotten", async () => {
    const rig = newRig({ slice: { rows: 1 } });
    const more = { refund: call("refund"), stop: wait("Stop"), early: finish() };
    const run = await rig.launch(fanOut(6, call("charge"), more, "step:undo -> refund", "start -> stop -> early"));
    await rig.emit("Stop");
    // The first result takes the run's ending a slice further, and the last call is the last to be closed.
    for (const index of [3, 4, 5]) {
      await rig.engine.resolveCall(rig.calls[index].id, { outputs: {} });
    }
    await rig.engine.tick();
    expect([await rig.status(run), rig.leftovers(), rig.errors]).toEqual(["completed", [], []]);
  });

  test("children that have left nothing to undo are looked through in slices", async () => {
    const rig = newRig({ slice: { rows: 3 } });
    const harmless = await rig.publish(graph({ start: START, oops: FAIL }, "start -> oops"));
    const more = { refund: call("refund"), shrug: { type: "set", values: {} }, stop: wait("Stop"), oops: FAIL };
    const paths = ["step:undo -> refund", "step:error -> shrug", "start -> stop -> oops"];
    const run = await rig.launch(fanOut(30, child(harmless), { ...more, done: wait("Never") }, ...paths));
    await rig.engine.tick();
    let commits = 0;
    await rig.watching(
      () => commits++,
      () => rig.emit("Stop").then(() => rig.engine.tick()),
    );
    expect(commits).toBeGreaterThan(9);
    expect([await rig.run(run), rig.calls]).toMatchObject([{ status: "failed", undone: undefined }, []]);
  });
});
