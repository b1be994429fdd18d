import { expect, test } from "vitest";
import { DAY, days, delay, finish, graph, onEachStore, set, wait } from "../../test/rig.ts";

const start = { type: "manual" };
const join = { type: "join" };
const forEach = (items, more) => ({ type: "for-each", items, ...more });

onEachStore((newRig) => {
  test("branches start in the order of the edges, and each runs until it parks or ends", async () => {
    const rig = newRig();
    const nodes = { start, a1: set({}), a2: set({}), hold: wait("S"), b1: set({}), b2: set({}) };
    const run = await rig.launch(graph(nodes, "start -> a1 -> a2 -> hold", "start -> b1 -> b2"));
    expect(await rig.steps(run)).toEqual(["start", "a1", "a2", "b1", "b2"]);
  });

  test("Finish closes all else that the run waits on", async () => {
    const rig = newRig();
    const nodes = {
      start,
      each: forEach([1, 2], { concurrency: 2 }),
      inner: wait("A"),
      hold: wait("B"),
      done: finish(1),
    };
    const run = await rig.launch(graph(nodes, "start -> each:each -> inner", "start -> hold -> done"));
    await rig.emit("B");
    expect([await rig.output(run), rig.leftovers()]).toEqual([1, []]);
  });

  test("of two Joins in a cycle, the one upstream goes first and each goes once a round", async () => {
    const rig = newRig();
    const count = set({ n: "{{ (vars.n ?? 0) + 1 }}" });
    const nodes = { start, count, first: join, second: join, again: { type: "if", condition: "{{ vars.n < 2 }}" } };
    const run = await rig.launch(
      graph(nodes, "start -> count -> second -> again:true -> count", "count -> first -> second"),
    );
    const round = ["count", "first", "second", "again"];
    expect(await rig.steps(run)).toEqual(["start", ...round, ...round]);
  });

  test("a Join in a For Each waits only for the branches of its own iteration", async () => {
    const rig = newRig();
    const each = forEach(["a", "b"], { concurrency: 2 });
    const nodes = {
      start,
      each,
      hold: wait("S", { key: "{{ each.item }}" }),
      both: join,
      note: set({ last: "{{ each.item }}" }),
    };
    const run = await rig.launch(graph(nodes, "start -> each:each -> hold -> both -> note", "each:each -> both"));
    await rig.emit("S", { key: "b" });
    expect((await rig.journal(run, "step")).filter(({ node }) => node === "note")).toMatchObject([{ iteration: [1] }]);
  });

  test("For Each keeps to its concurrency", async () => {
    const rig = newRig();
    const run = await rig.launch(
      graph(
        { start, each: forEach([1, 2, 3, 4, 5], { concurrency: 2 }), pause: delay(1) },
        "start -> each:each -> pause",
      ),
    );
    const open = [];
    for (; (await rig.status(run)) === "waiting"; await rig.pass(DAY)) open.push((await rig.parkedAt(run)).length);
    expect(open).toEqual([2, 2, 1]);
  });

  test("nested For Eaches see both items, and many results keep their order", async () => {
    const rig = newRig();
    const outer = forEach("{{ start.payload }}", { concurrency: 40, result: "{{ inner.results }}" });
    const inner = forEach([1, 2], { result: "{{ outer.item * 10 + inner.item }}" });
    const nodes = {
      start,
      outer,
      inner,
      pause: delay("{{ 1 + outer.item % 3 }}"),
      done: finish("{{ outer.results }}"),
    };
    const items = [...Array(120).keys()];
    const run = await rig.launch(graph(nodes, "start -> outer -> done", "outer:each -> inner:each -> pause"), items);
    while ((await rig.status(run)) !== "completed") await rig.pass(DAY);
    expect(await rig.output(run)).toEqual(items.map((item) => [item * 10 + 1, item * 10 + 2]));
    expect(rig.leftovers()).toEqual([]);
  });

  test("an iteration does not see another's outputs, and after the loop the latest are there", async () => {
    const rig = newRig();
    const each = forEach([true, false], { result: "{{ hold.payload }}" });
    const nodes = {
      start,
      each,
      ask: { type: "if", condition: "{{ each.item }}" },
      hold: wait("S"),
      done: finish("{{ [each.results, hold.payload] }}"),
    };
    const run = await rig.launch(graph(nodes, "start -> each -> done", "each:each -> ask:true -> hold"));
    await rig.emit("S", { payload: 7 });
    expect(await rig.output(run)).toEqual([[7, null], 7]);
  });

  test("a wire back to the For Each ends the iteration", async () => {
    const rig = newRig();
    const nodes = {
      start,
      each: forEach([1, 2]),
      add: set({ sum: "{{ (vars.sum ?? 0) + each.item }}" }),
      done: finish("{{ vars.sum }}"),
    };
    expect(await rig.output(await rig.launch(graph(nodes, "start -> each:each -> add -> each -> done")))).toBe(3);
  });

  test("a result that fails is the For Each's error, and closes its other iterations", async () => {
    const rig = newRig();
    const each = forEach([1, 2, 3], { concurrency: 2, result: "{{ JSON.parse('{') }}" });
    const nodes = { start, each, pause: delay("{{ each.item }}"), failed: finish("{{ each.error.code }}") };
    const run = await rig.launch(graph(nodes, "start -> each:each -> pause", "each:error -> failed"));
    await rig.pass(DAY);
    expect([await rig.output(run), rig.leftovers()]).toEqual(["expression-failed", []]);
  });

  test("a side branch has the wait's link, and does not start if a saved signal satisfies the wait", async () => {
    const rig = newRig();
    const id = await rig.publish(
      graph({ start, hold: wait("S"), ask: set({ link: "{{ hold.url }}" }) }, "start -> hold:waiting -> ask"),
    );
    await rig.emit("S");
    expect(await rig.steps(await rig.start(id))).toEqual(["start", "hold"]);
    const run = await rig.start(id);
    expect((await rig.journal(run, "step"))[1].input.values.link).toBe(`link:${(await rig.run(run)).waits[0].id}`);
  });

  test("a side branch's call goes on after the wait has ended, but no further than its next delay", async () => {
    const rig = newRig();
    const nodes = {
      start,
      hold: wait("S"),
      ask: { type: "code", code: "return 1" },
      note: set({}),
      pause: delay(1),
      remind: set({}),
    };
    const run = await rig.launch(graph(nodes, "start -> hold:waiting -> ask -> note -> pause -> remind"));
    await rig.emit("S");
    await rig.endCall(0, { outputs: { result: 1 } });
    expect([await rig.status(run), await rig.steps(run)]).toEqual(["completed", ["start", "hold", "ask", "note"]]);
  });

  test.each(["parked", "calling"])("a For Each in a side branch is closed with the wait while %s", async (state) => {
    const rig = newRig();
    const nodes = {
      start,
      hold: wait("S", { timeout: days(9) }),
      each: forEach([1, 2]),
      ask: { type: "code", code: "return 1" },
      pause: delay(1),
      after: set({}),
    };
    const run = await rig.launch(graph(nodes, "start -> hold:waiting -> each:each -> ask -> pause", "each -> after"));
    if (state === "parked") await rig.endCall(0, { outputs: {} });
    await rig.emit("S");
    if (state === "calling") await rig.endCall(0, { outputs: {} });
    expect([await rig.status(run), rig.calls.length, rig.leftovers()]).toEqual(["completed", 1, []]);
    expect(await rig.steps(run)).not.toContain("after");
  });

  test.each([
    ["a delay", ["hold:waiting -> pause -> remind"]],
    ["a delay in a For Each", ["hold:waiting -> each:each -> pause -> remind", "each -> remind"]],
  ])("after downtime, %s that was due after its wait's deadline sends no reminder", async (_, side) => {
    const rig = newRig();
    const nodes = { start, hold: wait("S"), each: forEach([1, 2]), pause: delay(2), remind: set({}) };
    const run = await rig.launch(graph(nodes, "start -> hold", ...side));
    await rig.pass(3 * DAY);
    expect([await rig.status(run), await rig.steps(run)]).toEqual(["completed", ["start", "hold"]]);
    expect(rig.leftovers()).toEqual([]);
  });

  test("a wait that is won sends no reminder while it waits for a handler", async () => {
    const rig = newRig();
    const handling = { message: { type: "on-signal", signal: "S" }, work: delay(2) };
    const nodes = { start, hold: wait("S", { timeout: days(9) }), pause: delay(1), remind: set({}), ...handling };
    const run = await rig.launch(graph(nodes, "start -> hold:waiting -> pause -> remind", "message -> work"));
    await rig.emit("S", { runId: run });
    await rig.pass(DAY);
    await rig.pass(DAY);
    expect([await rig.status(run), await rig.steps(run)]).toEqual(["completed", ["start", "message", "work", "hold"]]);
  });

  test("an iteration sees a node before its loop, though a wire leads back to that node", async () => {
    const rig = newRig();
    const nodes = {
      start,
      rows: forEach(["a", "b"], { result: "{{ cells.results }}" }),
      cells: forEach([1, 2], { result: "{{ rows.item }}{{ cells.item }}" }),
      note: set({}),
      done: finish("{{ rows.results }}"),
    };
    const run = await rig.launch(graph(nodes, "start -> rows -> done", "rows:each -> cells:each -> note -> rows"));
    expect((await rig.output(run)).join(" ")).toBe("a1,a2 b1,b2");
  });

  test.each([
    ["Out", set({}), ["a -> a", "a -> b -> a"]],
    ["Error", set({ n: "{{ JSON.parse('') }}" }), ["a:error -> a", "a:error -> b -> a"]],
    ["Waiting", wait("S"), ["a:waiting -> b -> a"]],
  ])("a cycle that forks for ever at %s fails instead of filling the memory", async (_, a, cycle) => {
    const rig = newRig();
    const run = await rig.launch(graph({ start, a, b: set({}) }, "start -> a", ...cycle));
    expect((await rig.run(run)).error.code).toBe("too-many-branches");
  });

  test.each([
    [false, [0, null, null]],
    [true, [0, "before", "before"]],
  ])("an iteration sees no other's output of a node that can also run before the loop (%s)", async (early, results) => {
    const rig = newRig();
    const nodes = {
      start: { type: "manual" },
      early: { type: "if", condition: early },
      loop: { type: "for-each", items: [0, 1, 2], result: "{{ tell.id == 'before' ? tell.id : tell.id && 0 }}" },
      first: { type: "if", condition: "{{ loop.item === 0 }}" },
      tell: { type: "emit-signal", signal: "Told", id: "{{ loop.item ?? 'before' }}" },
      done: finish("{{ loop.results }}"),
    };
    const paths = ["start -> early:true -> tell", "start -> loop -> done", "loop:each -> first:true -> tell"];
    expect(await rig.output(await rig.launch(graph(nodes, ...paths)))).toEqual(results);
  });
});
