import { expect, test } from "vitest";
import {
  agent,
  asking,
  calling,
  end,
  failing,
  heard,
  reply,
  requests,
  said,
  tool,
  turns,
} from "../../test/agent-rig.ts";
import {
  ADMIN,
  child,
  DAY,
  days,
  delay,
  fanOut,
  finish,
  graph,
  onEachStore,
  request,
  sequence,
  set,
} from "../../test/rig.ts";
import { taskIn } from "../state/tasks.ts";

const [ANN, BOB] = ["ann@example.com", "bob@example.com"];
const OK = { outputs: { status: 200 } };
const REFUSED = { error: { code: "http-error", message: "No." }, noEffect: true };
const NO_REPLY = { error: { code: "http-timeout", message: "No reply." } };
const START = { type: "manual", params: [{ name: "order", type: "string" }] };
const askingFirst = (people, more) => ({ tools: [{ pipeline: "pay", askFirst: { people, ...more } }] });

const LOOK_ASK_PAY = graph(
  {
    start: START,
    look: request({ method: "GET" }),
    ask: { type: "ask", title: "Pay?", people: ANN, timeout: days(7) },
    pay: request(),
    done: finish("paid {{ start.payload.order }}"),
  },
  "start -> look -> ask:approved -> pay -> done",
);

onEachStore((newRig) => {
  async function office() {
    const rig = newRig({ slice: { rows: 2 } });
    for (const address of [ANN, BOB]) await rig.engine.changeAccount({ address, change: () => ({}) });
    await rig.publish(tool({ pay: request() }), "pay");
    await rig.publish(LOOK_ASK_PAY, "careful");
    const open = () =>
      rig
        .rows("tasks")
        .map(taskIn)
        .filter(({ status }) => status === "open");
    return Object.assign(rig, {
      open,
      async approve({ id, person } = open()[0]) {
        await rig.engine.decide(id, { approved: true }, { person });
        await rig.engine.tick();
      },
      async moveTo(file, run, options = {}) {
        await rig.publish(file, "main");
        return (await rig.engine.move(run, await rig.engine.orderMove("main", options, ADMIN))).fault;
      },
      async errorOf(run) {
        await rig.engine.tick();
        return (await rig.run(run)).error?.code;
      },
    });
  }

  test("a tool that had only looked and asked is not undone, and one that had paid is", async () => {
    const rig = await office();
    const back = request({ body: "{{ each.item }} {{ step.toolCall.input.order }}" });
    const run = await rig.launch(fanOut(2, agent({ tools: [{ pipeline: "careful" }] }), { back }, "step:undo -> back"));
    for (const n of [0, 1]) await end(rig, turns(rig)[n], calling([`c${n}`, "careful"]));
    await end(rig, requests(rig)[0], OK);
    await rig.approve();
    for (const n of [1, 2]) await end(rig, requests(rig)[n], OK);
    await rig.cancel(run);
    await rig.engine.tick();
    await end(rig, requests(rig)[3], OK);
    const undone = requests(rig).slice(3);
    expect(undone.map((call) => call.config({}).body)).toEqual(["0 c0"]);
    expect([await rig.status(run), rig.leftovers(), rig.errors]).toEqual(["cancelled", [], []]);
  });

  /** The tool reserves, which it can undo, and then pays, which only one of its versions can. */
  async function withRewiredTool(isWiredFirst, pay = request()) {
    const rig = await office();
    const version = (isWired) => ({
      ...graph(
        { start: START, reserve: request(), release: request(), pay, refund: request(), hold: delay(1) },
        "start -> reserve -> pay -> hold",
        "reserve:undo -> release",
        isWired ? "pay:undo -> refund" : "hold -> refund",
      ),
    });
    await rig.publish(version(isWiredFirst), "buy");
    const run = await rig.launch(asking({ tools: [{ pipeline: "buy" }] }));
    await reply(rig, calling(["a", "buy"]));
    await end(rig, requests(rig)[0], OK);
    const [{ id: buy }] = rig.runsOf("buy");
    await rig.publish(version(!isWiredFirst), "buy");
    const move = async () => rig.engine.move(buy, await rig.engine.orderMove("buy", {}, ADMIN));
    async function undone() {
      for (let index = 2; index < requests(rig).length; index++) await end(rig, requests(rig)[index], OK);
      return requests(rig)
        .slice(2)
        .map(({ node }) => node);
    }
    return { rig, run, buy, move, undone };
  }

  test.each(["fails", "is cancelled"])(
    "a call that began before its Undo pin was wired stays in doubt if it %s",
    async (how) => {
      const { rig, run, buy, move, undone } = await withRewiredTool(false);
      await move();
      await (how === "fails" ? end(rig, requests(rig)[1], NO_REPLY) : rig.cancel(buy));
      expect([await undone(), await rig.errorOf(run)]).toEqual([["release"], "tool-failed"]);
    },
  );

  test.each(["fails", "is cancelled"])("so does such a child, if it %s at a call", async (how) => {
    const { rig, run, buy, move, undone } = await withRewiredTool(false, child("pay", { payload: { order: "a" } }));
    await move();
    await (how === "fails" ? end(rig, requests(rig)[1], NO_REPLY) : rig.cancel(buy));
    expect([await undone(), await rig.errorOf(run)]).toEqual([["release"], "tool-failed"]);
  });

  test("no model is warned of a failed call that a retry has sent again with its Undo pin wired", async () => {
    const rig = await office();
    const nodes = { start: START, pay: request() };
    await rig.publish(graph(nodes, "start -> pay"), "buy");
    const run = await rig.launch(asking({ tools: [{ pipeline: "buy" }] }));
    await reply(rig, calling(["a", "buy"]));
    await end(rig, requests(rig)[0], NO_REPLY);
    await rig.publish(graph({ ...nodes, refund: request() }, "start -> pay:undo -> refund"), "buy");
    await rig.engine.move(rig.runsOf("buy")[0].id, await rig.engine.orderMove("buy", {}, ADMIN));
    await rig.engine.retry(run, ADMIN);
    await end(rig, requests(rig)[1], NO_REPLY);
    await end(rig, requests(rig)[2], OK);
    expect([requests(rig)[2].node, heard(turns(rig)[1]).at(-1)]).toEqual(["refund", "a: Error: No reply."]);
  });

  test("a call whose Undo wire a move has taken away stays in doubt", async () => {
    const { rig, run, move, undone } = await withRewiredTool(true);
    await move();
    await end(rig, requests(rig)[1], NO_REPLY);
    expect([await undone(), await rig.errorOf(run)]).toEqual([["release"], "tool-failed"]);
  });

  test("and if it had succeeded, the model is told that it stands", async () => {
    const { rig, buy, move, undone } = await withRewiredTool(true);
    await end(rig, requests(rig)[1], OK);
    await move();
    await rig.cancel(buy);
    expect(await undone()).toEqual(["release"]);
    expect(heard(turns(rig)[1]).at(-1)).toContain("not have been undone");
  });

  /** "main" calls "middle", which reserves for good, and then has an Agent whose tool waits for people. */
  async function withReservation() {
    const rig = await office();
    const step = agent({ tools: [{ pipeline: "careful" }] });
    const nodes = { start: { type: "manual" }, reserve: request(), side: request(), step, back: request() };
    await rig.publish(graph(nodes, "start -> reserve -> step", "reserve -> side", "step:undo -> back"), "middle");
    const outer = { start: { type: "manual" }, sub: child("middle"), release: request() };
    const settings = { undoOnFailure: false };
    const run = await rig.launch({ ...graph(outer, "start -> sub", "sub:undo -> release"), settings });
    const endAt = (name, result) =>
      end(
        rig,
        requests(rig).findLast(({ node }) => node === name),
        result,
      );
    await endAt("reserve", OK);
    await reply(rig, calling(["a", "careful"]));
    await endAt("look", OK);
    return { rig, run, endAt };
  }

  test("a child none of whose Undo branches was needed is undone by its caller", async () => {
    const { rig, run } = await withReservation();
    await rig.cancel(run);
    await rig.engine.tick();
    expect(requests(rig).map(({ node }) => node)).toEqual(["reserve", "side", "look", "release"]);
  });

  test("nor does a plain Retry start it anew", async () => {
    const { rig, run, endAt } = await withReservation();
    await endAt("side", REFUSED);
    expect(await rig.errorOf(run)).toBe("child-failed");
    await expect(rig.engine.retry(run, ADMIN)).rejects.toMatchObject({ code: "child-ended" });
  });

  test.each(["failed", "cancelled"])(
    "a Retry does as its plan says with a tool's run that has %s meanwhile",
    async (status) => {
      const rig = await office();
      const nodes = { start: { type: "manual" }, side: request(), step: agent({ tools: [{ pipeline: "careful" }] }) };
      const run = await rig.launch(graph(nodes, "start -> side", "start -> step"));
      await reply(rig, calling(["a", "careful"]));
      await end(rig, requests(rig)[1], OK);
      await end(rig, requests(rig)[0], REFUSED);
      const [{ id: runId }] = rig.runsOf("careful");
      if (status === "cancelled") await rig.cancel(runId);
      else await rig.approve().then(() => end(rig, requests(rig)[2], REFUSED));
      const { children } = await rig.engine.planRetry(run);
      await rig.engine.retry(run, ADMIN);
      await rig.engine.tick();
      const pays = requests(rig).filter(({ node }) => node === "pay").length;
      expect([children, pays, turns(rig).length]).toEqual(
        status === "failed" ? [[{ runId, fate: "retry" }], 2, 1] : [[], 0, 2],
      );
    },
  );

  test.each(["careful", "around"])("the tool %s, whose people have rejected it, is not undone", async (pipeline) => {
    const rig = await office();
    const around = { start: { type: "manual" }, sub: child("careful", { payload: { order: "A" } }) };
    await rig.publish(graph(around, "start -> sub"), "around");
    const nodes = { start: { type: "manual" }, step: agent({ tools: [{ pipeline }] }), back: request() };
    const run = await rig.launch(graph(nodes, "start -> step", "step:undo -> back"));
    await reply(rig, calling(["a", pipeline]));
    await end(rig, requests(rig)[0], OK);
    await rig.engine.decide(rig.open()[0].id, { approved: false }, { person: ANN });
    await rig.engine.tick();
    await rig.cancel(run);
    await rig.engine.tick();
    expect(await rig.status(rig.runsOf("careful")[0].id)).toBe("completed");
    expect([requests(rig).map(({ node }) => node), await rig.status(run)]).toEqual([["look"], "cancelled"]);
  });

  test.each([
    ["a request", request()],
    ["a child", child("chat")],
    ["an emit", { type: "emit-signal", signal: "Told" }],
  ])("a tool that has only told people of their tasks, by %s, is not undone", async (_, chat) => {
    const rig = await office();
    const triggers = { start: { type: "manual" }, told: { type: "receive-signal", signal: "Told" } };
    await rig.publish(graph({ ...triggers, chat: request() }, "start -> chat", "told -> chat"), "chat");
    const ask = { type: "ask", title: "Pay?", people: ANN, timeout: days(7) };
    await rig.publish(graph({ start: START, ask, chat }, "start -> ask:notify -> chat"), "telling");
    const nodes = { start: { type: "manual" }, step: agent({ tools: [{ pipeline: "telling" }] }), back: request() };
    const run = await rig.launch(graph(nodes, "start -> step", "step:undo -> back"));
    await reply(rig, calling(["a", "telling"]));
    await end(rig, requests(rig)[0], OK);
    await rig.cancel(run);
    await rig.engine.tick();
    expect([requests(rig).map(({ node }) => node), await rig.status(run)]).toEqual([["chat"], "cancelled"]);
  });

  test("a move gives Ask first a new timeout, and a move back its old one", async () => {
    const rig = await office();
    const within = (count) => asking(askingFirst(ANN, { timeout: days(count) }));
    const run = await rig.start(await rig.publish(within(3), "main"));
    await reply(rig, calling(["a", "pay"]));
    for (const count of [1, 3]) await rig.moveTo(within(count), run);
    await rig.pass(2 * DAY);
    expect(rig.open().length).toBe(1);
    await rig.moveTo(within(1), run);
    await rig.engine.tick();
    expect([rig.open(), heard(turns(rig).at(-1)).at(-1)]).toEqual([[], expect.stringContaining("Nobody approved")]);
  });

  test("a move that changes Ask first's timeout leaves the waiting call as it was", async () => {
    const rig = await office();
    const at = (mcp, count) =>
      asking({ tools: [{ mcp, only: ["note"], askFirst: { people: ANN, timeout: days(count) } }] });
    const run = await rig.start(await rig.publish(at("https://example.test/old", 1), "main"));
    await reply(rig, calling(["a", "note"]));
    await rig.moveTo(at("https://example.test/new", 3), run);
    await rig.pass(2 * DAY);
    await rig.approve();
    expect(rig.calls.at(-1).input.server.mcp).toBe("https://example.test/old");
  });

  test("the memory marks the call that was undone, though a later one has its id", async () => {
    const rig = await office();
    const nodes = { start: { type: "manual" }, step: agent({ ...askingFirst(ANN), memory: "one" }), back: request() };
    const run = await rig.start(await rig.publish(graph(nodes, "start -> step", "step:undo -> back"), "main"));
    await reply(rig, calling(["a", "pay"]));
    await rig.approve();
    await end(rig, requests(rig)[0], OK);
    await reply(rig, calling(["a", "pay"]));
    await rig.engine.decide(rig.open()[0].id, { approved: false }, { person: ANN });
    await rig.engine.tick();
    await rig.cancel(run);
    await rig.engine.tick();
    await end(rig, requests(rig)[1], OK);
    await rig.start("main");
    await rig.engine.tick();
    const results = heard(turns(rig).at(-1)).filter((line) => line.startsWith("a:"));
    expect(results).toEqual([expect.stringContaining("been undone"), expect.stringContaining("rejected")]);
  });

  test("a tool that stops while its child is paying is in doubt", async () => {
    const rig = await office();
    const inner = child("pay", { payload: { order: "x" } });
    await rig.publish({ ...tool({ inner }), settings: { timeout: days(1) } }, "late");
    const nodes = { start: START, inner, look: request({ method: "GET" }) };
    await rig.publish(graph(nodes, "start -> inner", "start -> look"), "forked");
    const forked = await rig.launch(asking({ tools: [{ pipeline: "forked" }] }));
    await reply(rig, calling(["a", "forked"]));
    const look = requests(rig).find(({ node }) => node === "look");
    await end(rig, look, NO_REPLY);
    const late = await rig.launch(asking({ tools: [{ pipeline: "late" }] }));
    await reply(rig, calling(["a", "late"]));
    await rig.pass(DAY);
    expect([await rig.errorOf(forked), await rig.errorOf(late)]).toEqual(["tool-failed", "tool-failed"]);
  });

  test("the model is told if a tool had done something before it failed", async () => {
    const rig = await office();
    await rig.publish(tool({ pay: request(), look: request({ method: "GET" }) }), "half");
    await rig.launch(asking({ tools: [{ pipeline: "half" }] }));
    await reply(rig, calling(["a", "half"]));
    await end(rig, requests(rig)[0], OK);
    await end(rig, requests(rig)[1], NO_REPLY);
    expect(heard(turns(rig)[1]).at(-1)).toMatch(/No reply\.\n.*may not have been undone/);
  });

  test("a call that found nobody to ask asks the people of the version that it is retried on", async () => {
    const rig = await office();
    const run = await rig.start(await rig.publish(asking(askingFirst("nobody")), "main"));
    await reply(rig, calling(["a", "pay"], ["b", "pay"]));
    expect(await rig.errorOf(run)).toBe("not-enough-people");
    await rig.moveTo(asking(askingFirst(BOB)), run);
    await rig.engine.retry(run, ADMIN);
    expect([await rig.errorOf(run), rig.open().map(({ person }) => person)]).toEqual([undefined, [BOB, BOB]]);
  });

  test("it also reads variables that were changed by hand", async () => {
    const rig = await office();
    const step = agent(askingFirst("{{ vars.boss }}"));
    const run = await rig.launch(sequence({ who: set({ boss: "nobody" }), step }));
    await reply(rig, calling(["a", "pay"]));
    await rig.engine.changeVariables(run, { boss: BOB }, ADMIN);
    await rig.engine.retry(run, ADMIN);
    expect([await rig.errorOf(run), rig.open().map(({ person }) => person)]).toEqual([undefined, [BOB]]);
  });

  test("an approved call that no longer fits its tool goes back to the model", async () => {
    const rig = await office();
    await rig.launch(asking(askingFirst(ANN)));
    await reply(rig, calling(["a", "pay"]));
    const params = [...START.params, { name: "reason", type: "string" }];
    await rig.publish(sequence({ start: { type: "manual", params }, pay: request() }), "pay");
    await rig.approve();
    expect(heard(turns(rig).at(-1)).at(-1)).toMatch(/do not fit.*reason.*Nothing was done/);
  });

  test("a run cannot move if its Agent would read a step that the run never made", async () => {
    const rig = await office();
    const run = await rig.start(await rig.publish(asking(askingFirst(ANN)), "main"));
    await reply(rig, calling(["a", "pay"]));
    const step = agent(askingFirst([ANN, BOB], { except: "{{ owner.body.email }}" }));
    const next = sequence({ owner: request({ method: "GET" }), step });
    expect(await rig.moveTo(next, run)).toMatchObject({ code: "missing-data" });
    expect(await rig.moveTo(next, run, { outputs: { owner: { body: { email: ANN } } } })).toBeUndefined();
    await rig.approve();
    await end(rig, requests(rig)[0], OK);
    await reply(rig, calling(["b", "pay"]));
    expect(rig.open().map(({ person }) => person)).toEqual([BOB]);
  });

  test("the memory says which calls were undone, once their Undo branch has succeeded", async () => {
    const rig = await office();
    const nodes = { start: { type: "manual" }, step: agent({ ...askingFirst(ANN), memory: "one" }), back: request() };
    const run = await rig.start(await rig.publish(graph(nodes, "start -> step", "step:undo -> back"), "main"));
    for (const id of ["a", "b"]) {
      await reply(rig, calling([id, "pay"]));
      await rig.approve();
      await end(rig, requests(rig).at(-1), OK);
    }
    await rig.cancel(run);
    await rig.engine.tick();
    for (const result of [OK, NO_REPLY]) await end(rig, requests(rig).at(-1), result);
    await rig.start("main");
    await reply(rig, said("Yes."));
    const undone = "b: This call was made, and has since been undone.";
    expect(heard(turns(rig).at(-1))).toEqual(["Hi", "calls a", "a: did a", "calls b", undone, "Hi"]);
  });

  test("a child that has changed a table is not started anew by a plain Retry", async () => {
    const rig = await office();
    await rig.publish(
      sequence({ count: { type: "table", table: "stock", key: "a", op: "add" }, rest: delay(1) }),
      "add",
    );
    const run = await rig.launch(sequence({ step: child("add") }));
    await rig.cancel(rig.runsOf("add")[0].id);
    await expect(rig.engine.retry(run, ADMIN)).rejects.toMatchObject({ code: "child-ended" });
  });

  test("a Retry of an Agent in an Undo branch repeats no turn, keeps its tools' results, and resumes the one that failed", async () => {
    const rig = await office();
    const step = agent({ tools: [{ pipeline: "pay" }], returns: [{ name: "score", type: "integer" }] });
    const nodes = { start: { type: "manual" }, book: request(), rest: delay(1), step };
    const run = await rig.launch(graph(nodes, "start -> book -> rest", "book:undo -> step"));
    await end(rig, requests(rig)[0], OK);
    await rig.cancel(run);
    await reply(rig, calling(["a", "pay"], ["b", "pay"]));
    await end(rig, requests(rig)[2], NO_REPLY);
    await end(rig, requests(rig)[1], OK);
    expect((await rig.engine.planRetry(run)).children).toEqual([{ runId: rig.runsOf("pay")[1].id, fate: "retry" }]);
    for (const result of [NO_REPLY, OK]) {
      await rig.engine.retry(run, ADMIN);
      await rig.engine.tick();
      expect([requests(rig).at(-1).key, turns(rig).length]).toEqual([requests(rig)[2].key, 1]);
      await end(rig, requests(rig).at(-1), result);
    }
    expect(requests(rig)).toHaveLength(5);
    for (const text of ["One.", "Two.", "Three."]) await reply(rig, said(text));
    await rig.engine.retry(run, ADMIN);
    await reply(rig, said('{"score": 5}'));
    const last = heard(turns(rig).at(-1));
    expect([last[2], last.at(-2)]).toEqual(["a: did a | b: did b", "Three."]);
    expect([await rig.status(run), rig.leftovers(), rig.errors]).toEqual(["cancelled", [], []]);
  });

  test.each([true, false])("a model is warned if a tool has undone only a part (%s)", async (isPartial) => {
    const rig = await office();
    const nodes = {
      start: START,
      hold: request(),
      charge: request(),
      no: { type: "fail", message: "No." },
      back: request(),
    };
    const undos = ["hold:undo -> back", ...(isPartial ? [] : ["charge:undo -> back"])];
    await rig.publish(graph(nodes, "start -> hold -> charge -> no", ...undos), "order");
    await rig.launch(sequence({ step: agent({ tools: [{ pipeline: "order" }] }) }));
    await reply(rig, calling(["a", "order"]));
    for (let index = 0; index < 2 + undos.length; index++) await end(rig, requests(rig)[index], OK);
    const told = heard(turns(rig).at(-1)).at(-1);
    expect([told.includes("No."), told.includes("may do it twice")]).toEqual([true, isPartial]);
  });

  test("a task waits out its run's failure, and a tool that undoes itself is not undone twice", async () => {
    const rig = await office();
    const nodes = { start: START, hold: request(), rest: delay(1), release: request() };
    await rig.publish(graph(nodes, "start -> hold -> rest", "hold:undo -> release"), "tidy");
    const tools = [...askingFirst(ANN).tools, { pipeline: "tidy" }];
    const back = request({ body: "{{ step.toolCall.id }}" });
    const file = fanOut(2, agent({ tools, memory: "{{ each.item }}" }), { back }, "step:undo -> back");
    const run = await rig.launch({ ...file, settings: { undoOnFailure: false } });
    await end(rig, turns(rig)[0], calling(["a", "pay"], ["b", "tidy"]));
    await end(rig, requests(rig)[0], OK);
    await reply(rig, failing());
    const [task] = rig.open();
    await rig.approve(task);
    expect([await rig.errorOf(run), requests(rig).length]).toEqual(["llm-failed", 1]);
    await rig.engine.retry(run, ADMIN);
    await rig.engine.tick();
    await rig.approve(task);
    await end(rig, requests(rig)[1], OK);
    await rig.cancel(run);
    await rig.engine.tick();
    for (const n of [2, 3]) await end(rig, requests(rig)[n], OK);
    expect(requests(rig).map(({ node }) => node)).toEqual(["hold", "pay", "release", "back"]);
    expect([requests(rig)[3].config({}).body, await rig.status(run), rig.leftovers()]).toEqual(["a", "cancelled", []]);
  });

  test("a move that adds Ask first holds for the turn that is under way, and one that removes it frees no task", async () => {
    const rig = await office();
    const free = asking({ tools: [{ pipeline: "pay" }] });
    const run = await rig.start(await rig.publish(free, "main"));
    await rig.moveTo(asking(askingFirst(ANN)), run);
    await reply(rig, calling(["a", "pay"]));
    await rig.moveTo(free, run);
    await rig.engine.tick();
    expect([rig.open().length, requests(rig)]).toEqual([1, []]);
    await rig.approve();
    await end(rig, requests(rig)[0], OK);
    expect(heard(turns(rig)[1]).at(-1)).toBe("a: did a");
  });

  test("an MCP call that reported an error is undone as uncertain", async () => {
    const rig = await office();
    const step = agent({ tools: [{ mcp: "https://example.test/", only: ["note"] }] });
    const back = request({ body: "{{ step.toolCall.id }} {{ step.uncertain }}" });
    const run = await rig.launch(
      graph({ start: { type: "manual" }, step, back }, "start -> step", "step:undo -> back"),
    );
    await reply(rig, calling(["a", "note"], ["b", "note"]));
    await rig.endCall(1, { outputs: { result: "Noted." } });
    await rig.endCall(2, { outputs: { error: "No such order." } });
    await rig.cancel(run);
    await rig.engine.tick();
    for (const n of [0, 1]) await end(rig, requests(rig)[n], OK);
    expect(requests(rig).map((call) => call.config({}).body)).toEqual(["b true", "a false"]);
  });
});
