import { expect, test } from "vitest";
import { agent, calling, end, reply, requests, tool } from "../../test/agent-rig.ts";
import { ADMIN, child, DAY, days, finish, graph, onEachStore, request, wait } from "../../test/rig.ts";

const start = { type: "manual" };
const post = (path) => request({ url: `https://example.test/${path}` });
const undoing = (body) => request({ url: "https://example.test/undo", body });
const each = (items, concurrency = 1) => ({ type: "for-each", items, concurrency });
const setting = (values) => ({ type: "set", values });
const REFUSED = { error: { code: "http-status", message: "Refused" }, noEffect: true };

/** Ends each call with the next number as its body, and gives what Undo branches sent. */
async function serve(rig, resultOf = (_sent) => undefined) {
  const undone = [];
  await rig.engine.tick();
  for (const [index, call] of rig.calls.entries()) {
    if (call.served) continue;
    call.served = true;
    const sent = call.config({});
    if (sent.url.endsWith("undo")) undone.push(sent.body);
    await rig.endCall(index, resultOf(sent) ?? { outputs: { body: index } });
  }
  return undone;
}

async function moveTo(rig, runId, file, options = {}) {
  const { pipeline } = await rig.run(runId);
  await rig.publish(file, pipeline);
  return rig.engine.move(runId, await rig.engine.orderMove(pipeline, options, ADMIN));
}

async function expectUndone(rig, runId, expected) {
  await rig.cancel(runId);
  expect(await serve(rig)).toEqual(expected);
  expect([await rig.run(runId), rig.errors, rig.leftovers()]).toMatchObject([{ undone: true }, [], []]);
}

onEachStore((newRig) => {
  test("after a move, an Undo branch reads the items and replies that each call saw", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const version = (body) =>
      graph(
        {
          ...{ start, outer: each(["a", "b"]), look: post("look"), inner: each(["x", "y"]) },
          ...{ pay: post("pay"), back: undoing(body), hold: wait("Never") },
        },
        "start -> outer -> hold",
        "outer:each -> look -> inner:each -> pay:undo -> back",
      );
    const run = await rig.launch(version("wrong"), { large: "x".repeat(5000) });
    await serve(rig);
    await moveTo(rig, run, version("{{ [outer.item, inner.item] }}"));
    await moveTo(rig, run, version("{{ [outer.item, inner.item, look.body, pay.body, start.payload.large.length] }}"));
    await expectUndone(rig, run, [
      ["b", "y", 3, 5, 5000],
      ["b", "x", 3, 4, 5000],
      ["a", "y", 0, 2, 5000],
      ["a", "x", 0, 1, 5000],
    ]);
  });

  test("so it does for calls that were under way or had not gone out", async () => {
    const rig = newRig();
    rig.engine = rig.newEngine(1);
    const version = (body) =>
      graph(
        { start, loop: each([1, 2, 3], 3), pay: post("pay"), back: undoing(body), hold: wait("Never") },
        "start -> loop -> hold",
        "loop:each -> pay:undo -> back",
      );
    const run = await rig.launch(version("wrong"));
    await rig.engine.tick();
    expect(rig.calls.length).toBeLessThan(3);
    await moveTo(rig, run, version("{{ loop.item }}"));
    await serve(rig);
    await expectUndone(rig, run, [3, 2, 1]);
  });

  test("in a cycle, each call's Undo branch reads that round's values", async () => {
    const rig = newRig();
    const version = (body) =>
      graph(
        { start, look: post("look"), pay: post("pay"), back: undoing(body), hold: wait("Again") },
        "start -> look -> pay -> hold -> look",
        "pay:undo -> back",
      );
    const run = await rig.launch(version("wrong"));
    await serve(rig);
    await rig.emit("Again");
    await serve(rig);
    await moveTo(rig, run, version("{{ look.body }}"));
    await expectUndone(rig, run, [2, 0]);
  });

  test("a branch that failed halfway reads what its own earlier steps gave", async () => {
    const rig = newRig();
    const version = (body) =>
      graph(
        { start, loop: each([1, 2]), pay: post("pay"), find: post("find"), back: undoing(body), hold: wait("Never") },
        "start -> loop -> hold",
        "loop:each -> pay:undo -> find -> back",
      );
    const run = await rig.launch(version("wrong"));
    await serve(rig);
    await rig.cancel(run);
    await serve(rig, ({ body }) => (body === "wrong" ? REFUSED : undefined));
    await moveTo(rig, run, version("{{ [loop.item, find.body] }}"));
    await rig.engine.retry(run, ADMIN);
    await expectUndone(rig, run, [
      [2, 2],
      [1, 4],
    ]);
  });

  test("an Undo branch reads a renamed parameter", async () => {
    const rig = newRig();
    const version = (name) =>
      graph(
        {
          start: { ...start, params: [{ name, type: "number" }] },
          ...{ pay: post("pay"), back: undoing(`{{ start.payload.${name} }}`), hold: wait("Never") },
        },
        "start -> pay -> hold",
        "pay:undo -> back",
      );
    const run = await rig.launch(version("amount"), { amount: 7 });
    await serve(rig);
    await moveTo(rig, run, {
      ...version("total"),
      renames: [{ in: ["start", "payload"], from: "amount", to: "total" }],
    });
    await expectUndone(rig, run, [7]);
  });

  test("an Undo branch reads a renamed field of the outputs that it undoes", async () => {
    const rig = newRig();
    const version = (name) =>
      graph(
        { start, pay: post("pay"), back: undoing(`{{ pay.body.${name} }}`), hold: wait("Never") },
        "start -> pay -> hold",
        "pay:undo -> back",
      );
    const run = await rig.launch(version("id"));
    await serve(rig, () => ({ outputs: { body: { id: 7 } } }));
    await moveTo(rig, run, { ...version("ref"), renames: [{ in: ["pay", "body"], from: "id", to: "ref" }] });
    await expectUndone(rig, run, [7]);
  });

  test("a move is refused if an Undo branch reads a step that the run never made, unless that is supplied", async () => {
    const rig = newRig();
    const nodes = { start, pay: post("pay"), back: undoing("wrong"), hold: wait("Never") };
    const run = await rig.launch(graph(nodes, "start -> pay -> hold", "pay:undo -> back"));
    await serve(rig);
    const fixed = graph(
      { ...nodes, look: post("look"), late: post("late"), back: undoing("{{ [look.body, late.body] }}") },
      "start -> look -> pay -> hold -> late",
      "pay:undo -> back",
    );
    expect(await moveTo(rig, run, fixed)).toMatchObject({ fault: { code: "missing-data", details: { node: "look" } } });
    await moveTo(rig, run, fixed, { outputs: { look: { body: 9 } } });
    await expectUndone(rig, run, [[9, null]]);
  });

  test("so it is for a variable that a past step now sets", async () => {
    const rig = newRig();
    const nodes = { start, pay: post("pay"), back: undoing("wrong"), hold: wait("Never") };
    const run = await rig.launch(graph(nodes, "start -> pay -> hold", "pay:undo -> back"));
    await serve(rig);
    const fixed = graph(
      { ...nodes, set: setting({ rate: 1 }), back: undoing("{{ vars.rate }}") },
      "start -> set -> pay -> hold",
      "pay:undo -> back",
    );
    const details = { node: "vars", variable: "rate" };
    expect(await moveTo(rig, run, fixed)).toMatchObject({ fault: { code: "missing-data", details } });
    await moveTo(rig, run, fixed, { outputs: { vars: { rate: 2 } } });
    await expectUndone(rig, run, [2]);
  });

  test("in a cycle that never parks, each child's Undo branch reads that round's values", async () => {
    const rig = newRig();
    for (const id of ["first", "sub"]) await rig.publish(graph({ start, done: finish(1) }, "start -> done"), id);
    const version = (body) =>
      graph(
        {
          ...{
            start,
            count: setting({ n: "{{ (vars.n ?? 0) + 1 }}" }),
            more: { type: "if", condition: "{{ vars.n < 3 }}" },
          },
          ...{ first: { ...child("first"), wait: false }, sub: { ...child("sub"), wait: false } },
          ...{ back: undoing(body), hold: wait("Never") },
        },
        "start -> count -> first -> sub -> more:true -> count",
        "more:false -> hold",
        "sub:undo -> back",
      );
    const run = await rig.launch(version("wrong"));
    await moveTo(rig, run, version("{{ first.runId }}"));
    const started = rig.runsOf("first").map(({ id }) => id);
    expect(started).toHaveLength(3);
    await expectUndone(rig, run, started.toReversed());
  });

  test("a call that was refused before the move, and retried after it, is undone with its values", async () => {
    const rig = newRig();
    const version = (body) =>
      graph(
        { start, look: post("look"), pay: post("pay"), back: undoing(body), hold: wait("Never") },
        "start -> look -> pay -> hold",
        "pay:undo -> back",
      );
    const run = await rig.launch(version("wrong"));
    await serve(rig, ({ url }) => (url.endsWith("pay") ? REFUSED : undefined));
    await moveTo(rig, run, version("{{ look.body }}"));
    await rig.engine.retry(run, ADMIN);
    await serve(rig);
    await expectUndone(rig, run, [0]);
  });

  test("calls that go out while a wide run is surveyed get their values too", async () => {
    const rig = newRig({ slice: { rows: 1 } });
    const items = [1, 2, 3, 4, 5, 6];
    const version = (body) =>
      graph(
        { start, loop: each(items, 6), pay: { type: "job", queue: "q" }, back: undoing(body) },
        "start -> loop:each -> pay:undo -> back",
      );
    const run = await rig.launch(version("wrong"));
    const { pipeline } = await rig.run(run);
    await rig.publish(version("{{ loop.item }}"), pipeline);
    const moving = rig.engine.move(run, await rig.engine.orderMove(pipeline, {}, ADMIN));
    for (const _ of items) await rig.engine.takeJobs("q", { max: 1, waitMs: 0, leaseMs: 1000, worker: "w" });
    await moving;
    await expectUndone(rig, run, items.toReversed());
  });

  test("a call in a handler is undone with the signal that it was made for", async () => {
    const rig = newRig();
    const version = (body) =>
      graph(
        { start, hold: wait("Never"), on: { type: "on-signal", signal: "Add" }, pay: post("pay"), back: undoing(body) },
        "start -> hold",
        "on -> pay:undo -> back",
      );
    const run = await rig.launch(version("wrong"));
    for (const payload of [1, 2]) {
      await rig.emit("Add", { runId: run, payload });
      await serve(rig);
    }
    await moveTo(rig, run, version("{{ on.payload }}"));
    await expectUndone(rig, run, [2, 1]);
  });

  test("a move is refused if an Undo branch now reads what a wait gave its Waiting branch", async () => {
    const rig = newRig();
    const version = (body) =>
      graph(
        { start, hold: wait("Never"), pay: post("pay"), back: undoing(body) },
        "start -> hold:waiting -> pay:undo -> back",
      );
    const run = await rig.launch(version("wrong"));
    await serve(rig);
    expect(await moveTo(rig, run, version("{{ hold.url }}"))).toMatchObject({ fault: { code: "missing-data" } });
  });

  test("values are kept through two moves that rename the nodes", async () => {
    const rig = newRig();
    const version = (look, loop, body, renames) => ({
      ...graph(
        {
          start,
          [loop]: each(["a", "b"]),
          [look]: post("look"),
          pay: post("pay"),
          back: undoing(body),
          hold: wait("Never"),
        },
        `start -> ${loop} -> hold`,
        `${loop}:each -> ${look} -> pay:undo -> back`,
      ),
      renames,
    });
    const run = await rig.launch(version("look", "loop", "wrong"));
    await serve(rig);
    const first = [{ from: "look", to: "seen" }];
    await moveTo(rig, run, version("seen", "loop", "{{ seen.body }}", first));
    const second = [...first, { from: "seen", to: "found" }, { from: "loop", to: "round" }];
    await moveTo(rig, run, version("found", "round", "{{ [round.item, found.body] }}", second));
    await expectUndone(rig, run, [
      ["b", 2],
      ["a", 0],
    ]);
  });

  test("an Agent's tool call in a For Each is undone with its item", async () => {
    const rig = newRig();
    await rig.publish(tool({ pay: post("pay") }), "refund");
    const version = (body) =>
      graph(
        { start, loop: each(["a", "b"]), step: agent({ tools: [{ pipeline: "refund" }] }), back: undoing(body) },
        "start -> loop:each -> step:undo -> back",
      );
    const run = await rig.launch(version("wrong"));
    await reply(rig, calling(["1", "refund"]));
    await end(rig, requests(rig)[0], { outputs: {} });
    await moveTo(rig, run, version("{{ [loop.item, step.toolCall.result] }}"));
    for (const call of rig.calls) call.served = true;
    await expectUndone(rig, run, [["a", "did 1"]]);
  });

  test("a retried Undo branch reads the output of a child that has completed meanwhile", async () => {
    const rig = newRig();
    await rig.publish(graph({ start, hold: wait("Go"), done: finish("paid") }, "start -> hold -> done"), "sub");
    const sub = child("sub", { wait: false });
    const nodes = {
      start,
      sub,
      no: { type: "fail", message: "No" },
      back: undoing("{{ [sub.uncertain, sub.output] }}"),
    };
    const paths = ["start -> sub -> no", "sub:undo -> back"];
    const run = await rig.launch(graph(nodes, ...paths));
    expect(await serve(rig, () => ({ error: REFUSED.error }))).toEqual([[true, null]]);
    await rig.emit("Go");
    await moveTo(rig, run, graph({ ...nodes, back: undoing("{{ [sub.output, sub.uncertain] }}") }, ...paths));
    await rig.engine.retry(run, ADMIN);
    expect(await serve(rig)).toEqual([["paid", false]]);
  });

  test.each(["completes", "is stopped by force", "is erased"])(
    "what a move added goes when its run %s",
    async (how) => {
      const rig = newRig();
      const version = (body) =>
        graph(
          { start, look: post("look"), pay: post("pay"), back: undoing(body), hold: wait("Go", { timeout: days(1) }) },
          "start -> look -> pay -> hold",
          "pay:undo -> back",
        );
      const kept = { settings: { undoOnFailure: false } };
      const run = await rig.launch({ ...version("wrong"), ...kept });
      await serve(rig);
      await moveTo(rig, run, { ...version("{{ look.body }}"), ...kept });
      expect(rig.rows("pages")).toHaveLength(2);
      if (how === "completes") await rig.emit("Go");
      else if (how === "is stopped by force") await rig.engine.cancel(run, ADMIN, { force: true });
      else {
        await rig.pass(2 * DAY);
        await rig.engine.erase("runs", [run]);
      }
      await rig.engine.tick();
      expect(rig.rows("pages")).toEqual([]);
    },
  );
});
