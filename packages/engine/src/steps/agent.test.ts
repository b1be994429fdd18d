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
  DAY,
  fanOut,
  finish,
  graph,
  numbers,
  onEachStore,
  Rig,
  request,
  sequence,
  wait,
} from "../../test/rig.ts";
import { MemoryStore } from "../index.ts";

const NO_REPLY = { error: { code: "http-timeout", message: "No reply." } };
const OK = { outputs: { status: 200 } };
const tools = (...names) => ({ tools: names.map((pipeline) => ({ pipeline })) });

onEachStore((newRig) => {
  async function rigWithTools(options?) {
    const rig = newRig(options);
    await rig.engine.declareSignal("Go", { params: [] });
    await rig.publish(tool({}), "quick");
    await rig.publish(tool({ hold: wait("Go", { key: "{{ start.payload.order }}" }) }), "slow");
    await rig.publish(tool({ pay: request() }), "pay");
    await rig.publish(tool({ get: request({ method: "GET" }) }), "read");
    return rig;
  }
  const errorOf = async (rig, run) => (await rig.run(run)).error?.code;

  test("calls run side by side, and each result goes back under its own id", async () => {
    const rig = await rigWithTools({ slice: { rows: 2 } });
    const run = await rig.launch(asking(tools("slow", "quick")));
    await reply(rig, calling(["a", "slow"], ["b", "slow"], ["c", "quick"], ["d", "pay"], ["e", "quick", 5]));
    expect(await rig.parkedAt(run)).toEqual(["step", "step"]);
    await rig.emit("Go", { key: "b" });
    await rig.emit("Go", { key: "a" });
    await reply(rig, said("Done."));
    expect(await rig.output(run)).toBe("Done.");
    expect(heard(turns(rig)[1]).at(-1).split(" | ")).toEqual([
      "a: did a",
      "b: did b",
      "c: did c",
      expect.stringContaining('d: Error: There is no tool "pay"'),
      "e: Error: The arguments do not fit: order must be a string. Nothing was done.",
    ]);
    expect([rig.runsOf("pay"), rig.leftovers(), rig.errors]).toEqual([[], [], []]);
  });

  test.each([
    ["was refused", "pay", { ...NO_REPLY, noEffect: true }],
    ["only reads", "read", NO_REPLY],
  ])("the failure of a tool whose call %s goes back to the model", async (_, name, result) => {
    const rig = await rigWithTools();
    await rig.launch(asking(tools(name)));
    await reply(rig, calling(["a", name]));
    await end(rig, requests(rig)[0], result);
    expect(heard(turns(rig)[1]).at(-1)).toBe("a: Error: No reply.");
  });

  test("a tool that may have paid fails the run, and Retry takes up that call alone, under its key", async () => {
    const rig = await rigWithTools();
    const run = await rig.launch(asking(tools("pay", "slow", "quick")));
    await reply(rig, calling(["a", "pay"], ["b", "slow"], ["c", "quick"]));
    await end(rig, requests(rig)[0], NO_REPLY);
    expect(await errorOf(rig, run)).toBe("tool-failed");
    await rig.engine.retry(run, ADMIN);
    await rig.emit("Go", { key: "b" });
    await end(rig, requests(rig)[1], OK);
    await reply(rig, said("Done."));
    expect(await rig.output(run)).toBe("Done.");
    expect(new Set(requests(rig).map(({ idempotencyKey }) => idempotencyKey)).size).toBe(1);
    expect(turns(rig).map(heard)).toEqual([["Hi"], ["Hi", "calls a,b,c", "a: did a | b: did b | c: did c"]]);
    expect([rig.rows("runs").length, rig.leftovers()]).toEqual([4, []]);
  });

  test("with Error wired it takes that pin at once, and the other calls are closed", async () => {
    const rig = await rigWithTools();
    const run = await rig.launch(asking(tools("pay", "slow"), true));
    await reply(rig, calling(["a", "slow"], ["b", "pay"]));
    await end(rig, requests(rig)[0], NO_REPLY);
    expect([await rig.output(run), rig.runsOf("slow")[0].status, rig.leftovers()]).toEqual([
      "tool-failed",
      "cancelled",
      [],
    ]);
  });

  test("a call is in doubt through a nested child, and when its run is stopped while it is under way", async () => {
    const rig = await rigWithTools();
    await rig.publish(tool({ inner: { type: "call-pipeline", pipeline: "pay", payload: { order: "x" } } }), "outer");
    const nested = await rig.launch(asking(tools("outer")));
    await reply(rig, calling(["a", "outer"]));
    await end(rig, requests(rig)[0], NO_REPLY);
    const stopped = await rig.launch(asking(tools("pay")));
    await reply(rig, calling(["a", "pay"]));
    await rig.cancel(rig.runsOf("pay").at(-1).id);
    await rig.engine.tick();
    expect([await errorOf(rig, nested), await errorOf(rig, stopped)]).toEqual(["tool-failed", "tool-failed"]);
  });

  test("a tool that has undone its doubtful call is left to the model", async () => {
    const rig = await rigWithTools();
    const file = tool({ pay: request() });
    file.nodes.push({ id: "back", type: "set", config: { values: { undone: true } } });
    file.edges.push({ from: "pay", pin: "undo", to: "back" });
    await rig.launch(asking(tools(await rig.publish(file, "careful"))));
    await reply(rig, calling(["a", "careful"]));
    await end(rig, requests(rig)[0], NO_REPLY);
    expect(heard(turns(rig)[1]).at(-1)).toBe("a: Error: No reply.");
  });

  test("so is one that has undone itself at a retry, after its Undo branch got no reply", async () => {
    const rig = await rigWithTools();
    const nodes = {
      start: { type: "manual" },
      pay: request(),
      oops: { type: "fail", message: "No." },
      back: request(),
    };
    const careful = await rig.publish(graph(nodes, "start -> pay -> oops", "pay:undo -> back"), "careful");
    const run = await rig.launch(asking(tools(careful)));
    await reply(rig, calling(["a", careful]));
    await end(rig, requests(rig)[0], { outputs: {} });
    await end(rig, requests(rig)[1], NO_REPLY);
    expect(await errorOf(rig, run)).toBe("tool-failed");
    await rig.engine.retry(run, ADMIN);
    await rig.engine.tick();
    await end(rig, requests(rig)[2], { outputs: {} });
    expect(heard(turns(rig)[1]).at(-1)).toBe("a: Error: No.");
  });

  test("a tool that has stopped waiting for its subscribers is in doubt, since they go on", async () => {
    const rig = await rigWithTools();
    const hold = { type: "delay", duration: { value: 9, unit: "days" } };
    await rig.publish(graph({ told: { type: "receive-signal", signal: "Buy" }, hold }, "told -> hold"));
    await rig.publish(tool({ send: { type: "emit-signal", signal: "Buy", waitForCompletion: true } }), "buy");
    const run = await rig.launch(asking(tools("buy")));
    await reply(rig, calling(["a", "buy"]));
    await rig.pass(DAY);
    expect(await errorOf(rig, run)).toBe("tool-failed");
  });

  test.each([
    ["slow", undefined],
    ["pay", "tool-failed"],
  ])("a tool that is stopped while it calls %s is in doubt only if that child is", async (pipeline, error) => {
    const rig = await rigWithTools();
    await rig.publish(tool({ inner: { type: "call-pipeline", pipeline, payload: { order: "x" } } }), "outer");
    const run = await rig.launch(asking(tools("outer")));
    await reply(rig, calling(["a", "outer"]));
    await rig.cancel(rig.runsOf("outer")[0].id);
    expect([await errorOf(rig, run), turns(rig).length]).toEqual([error, error ? 1 : 2]);
  });

  test("a tool that has undone all but its doubtful call is started anew only if told to", async () => {
    const rig = await rigWithTools();
    const nodes = { start: { type: "manual" }, book: request(), pay: request(), back: request() };
    const careful = await rig.publish(graph(nodes, "start -> book -> pay", "book:undo -> back"), "careful");
    const run = await rig.launch(asking(tools(careful)));
    await reply(rig, calling(["a", careful]));
    for (const [index, result] of [{ outputs: {} }, NO_REPLY, { outputs: {} }].entries())
      await end(rig, requests(rig)[index], result);
    await expect(rig.engine.retry(run, ADMIN)).rejects.toMatchObject({ code: "child-ended" });
  });

  test("Skip ends the Agent whose tool has failed, with the outputs that are given", async () => {
    const rig = await rigWithTools();
    const run = await rig.launch(asking(tools("pay", "slow")));
    await reply(rig, calling(["a", "pay"], ["b", "slow"]));
    await end(rig, requests(rig)[0], NO_REPLY);
    await rig.engine.skip(run, { outputs: { text: "By hand." } }, ADMIN);
    expect([await rig.output(run), turns(rig).length]).toEqual(["By hand.", 1]);
  });

  test("Retry after a failed turn makes only that turn again", async () => {
    const rig = await rigWithTools();
    const run = await rig.launch(asking(tools("quick")));
    await reply(rig, calling(["a", "quick"]));
    for (const _ of [1, 2]) {
      await reply(rig, failing());
      expect(await errorOf(rig, run)).toBe("llm-failed");
      await rig.engine.retry(run, ADMIN);
    }
    await reply(rig, said("Done."));
    expect([await rig.output(run), rig.runsOf("quick").length]).toEqual(["Done.", 1]);
    expect(heard(turns(rig)[3])).toEqual(["Hi", "calls a", "a: did a"]);
  });

  test("Retry does not reset the turns, and a move to a version with more goes on from the last", async () => {
    const rig = await rigWithTools();
    const run = await rig.start(await rig.publish(asking({ ...tools("quick"), maxTurns: 2 }), "main"));
    await reply(rig, calling(["a", "quick"]));
    await reply(rig, calling(["b", "quick"]));
    await rig.engine.retry(run, ADMIN);
    await rig.engine.tick();
    expect([await errorOf(rig, run), turns(rig).length, rig.runsOf("quick").length]).toEqual(["too-many-turns", 2, 1]);
    await rig.publish(asking({ ...tools("quick"), maxTurns: 3 }), "main");
    await rig.engine.move(run, await rig.engine.orderMove("main", {}, ADMIN));
    await rig.engine.retry(run, ADMIN);
    await reply(rig, said("Done."));
    expect([await rig.output(run), heard(turns(rig)[2]).at(-1)]).toEqual(["Done.", "b: did b"]);
  });

  test("a run that is moved while a tool waits keeps its conversation, and takes the new config", async () => {
    const rig = await rigWithTools();
    const run = await rig.start(await rig.publish(asking(tools("slow")), "main"));
    await reply(rig, calling(["a", "slow"]));
    const helper = agent({ ...tools("slow", "quick"), instructions: "Be brief." });
    await rig.publish(sequence({ helper, done: finish("{{ helper.text }}") }), "main");
    const { fault } = await rig.engine.move(
      run,
      await rig.engine.orderMove("main", { nodes: { step: "helper" } }, ADMIN),
    );
    expect(fault).toBeUndefined();
    await rig.emit("Go", { key: "a" });
    await reply(rig, said("Done."));
    const [, turn] = turns(rig);
    expect([turn.config({}).instructions, turn.input.tools.length, heard(turn).length]).toEqual(["Be brief.", 2, 3]);
    expect([await rig.output(run), rig.leftovers()]).toEqual(["Done.", []]);
  });

  test("past its token budget the run parks until Resume, which lifts only that budget", async () => {
    const rig = await rigWithTools();
    const file = asking({ ...tools("quick"), tokenBudget: 100 });
    const run = await rig.launch({ ...file, settings: { budget: { value: 1, unit: "hours" } } });
    await reply(rig, calling(["a", "quick"]));
    expect([(await rig.run(run)).waits.map(({ kind }) => kind), turns(rig).length]).toEqual([["budget"], 1]);
    await rig.answer(run, "resume");
    await reply(rig, calling(["b", "quick"]));
    rig.skip(7_200_000);
    await reply(rig, said("Done."));
    expect(await rig.parkedAt(run)).toEqual(["done"]);
  });

  test("an answer that does not fit Returns is sent back twice, and then fails the node", async () => {
    const rig = newRig();
    const step = agent({ returns: [{ name: "score", type: "integer" }] });
    const run = await rig.launch(sequence({ step, done: finish("{{ step.output.score }}") }));
    for (const text of ["Five.", '{"score": "5"}', "{}"]) await reply(rig, said(text));
    expect(heard(turns(rig)[2]).at(-1)).toContain("score must be a whole number");
    expect(await errorOf(rig, run)).toBe("invalid-output");
    await rig.engine.retry(run, ADMIN);
    await reply(rig, said('```json\n{"score": 5}\n```'));
    expect(await rig.output(run)).toBe(5);
  });

  test("Undo runs once for each tool call that took effect, the last first", async () => {
    const rig = await rigWithTools();
    const back = request({
      body: "{{ step.toolCall.name }} {{ step.toolCall.input.order }}: {{ step.toolCall.result }}",
    });
    const nodes = { start: { type: "manual" }, step: agent(tools("quick", "slow")), back };
    const run = await rig.launch(graph(nodes, "start -> step", "step:undo -> back"));
    await reply(rig, calling(["a", "quick"], ["b", "none"]));
    await reply(rig, calling(["c", "quick"], ["d", "slow"]));
    await rig.cancel(run);
    await rig.engine.tick();
    for (const index of [0, 1]) await end(rig, requests(rig)[index], OK);
    expect(requests(rig).map((call) => call.config({}).body)).toEqual(["quick c: did c", "quick a: did a"]);
    expect([await rig.status(run), rig.runsOf("slow")[0].status, rig.leftovers()]).toEqual([
      "cancelled",
      "cancelled",
      [],
    ]);
  });

  test("each iteration of a For Each has a conversation of its own", async () => {
    const rig = await rigWithTools();
    const run = await rig.launch(fanOut(3, agent({ ...tools("quick"), prompt: "Item {{ each.item }}" })));
    for (const index of [2, 0, 1]) await end(rig, turns(rig)[index], calling([`c${index}`, "quick"]));
    for (const turn of turns(rig).slice(3)) await end(rig, turn, said("Done."));
    expect(turns(rig).slice(3).map(heard)).toEqual(
      [2, 0, 1].map((n) => [`Item ${n}`, `calls c${n}`, `c${n}: did c${n}`]),
    );
    expect([await rig.output(run), rig.leftovers()]).toEqual([3, []]);
  });

  /** Plays three turns and two payments. The server is killed just before or after its nth commit, and started again. */
  async function killedAt(nth, isCommitted) {
    const rig = await rigWithTools();
    const run = await rig.launch(asking({ ...tools("pay"), memory: "one" }));
    const { store } = rig;
    const { begin } = store;
    let [commits, killed] = [0, undefined];
    const death = new Promise((resolve) => (killed = resolve));
    store.begin = async (options) => {
      const transaction = await begin.call(store, options);
      const commit = async (changes) => {
        if (++commits !== nth) return transaction.commit(changes);
        await (isCommitted ? transaction.commit(changes) : transaction.rollback());
        killed(true);
        await new Promise(() => {});
      };
      return { ...transaction, commit };
    };
    const script = [calling(["a", "pay"]), calling(["b", "pay"]), said("Done.")];
    let isAlive = true;
    for (let next = 0; (await rig.status(run)) !== "completed"; next++) {
      const call = rig.calls[next];
      // What is recorded as finished is never made again.
      expect(rig.rows("calls").map(({ id }) => id)).toEqual([call.id]);
      const result = call.executor === "agent" ? script[(call.input.messages.length - 1) / 2] : OK;
      if (!(await Promise.race([end(rig, call, result), ...(isAlive ? [death] : [])]))) continue;
      isAlive = false;
      rig.engine = rig.newEngine();
      await rig.pass(60_000);
    }
    return { rig, run, wasKilled: !isAlive };
  }

  test.each([true, false])(
    "a kill at each commit (which is kept: %s) repeats nothing that had finished",
    async (isCommitted) => {
      let nth = 1;
      for (; ; nth++) {
        const { rig, run, wasKilled } = await killedAt(nth, isCommitted);
        if (!wasKilled) break;
        expect(new Set(rig.calls.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(5);
        expect(rig.calls.length).toBeLessThanOrEqual(isCommitted ? 5 : 6);
        expect(heard(turns(rig).at(-1))).toEqual(["Hi", "calls a", "a: did a", "calls b", "b: did b"]);
        expect([await rig.output(run), rig.runsOf("pay").length, rig.leftovers()]).toEqual(["Done.", 2, []]);
      }
      expect(nth).toBeGreaterThan(5);
    },
  );
});

test("what a conversation writes is in proportion to its text, however long its config and results are", async () => {
  async function written(count) {
    const rig = new Rig(new MemoryStore());
    const long = tool({}, "{{ start.payload.order.repeat(1500) }}");
    await rig.publish({ ...long, description: "It looks things up. ".repeat(500) }, "look");
    const run = await rig.launch(asking({ ...tools("look"), instructions: "Be kind. ".repeat(1000), maxTurns: 999 }));
    let characters = 0;
    await rig.watching(
      (changes) => (characters += JSON.stringify(changes).length),
      async () => {
        for (const turn of numbers(count))
          await reply(
            rig,
            calling(...numbers(5).map((n) => [`c${turn}-${n}`, "look", String.fromCharCode(0x4e00 + turn * 5 + n)])),
          );
        await reply(rig, said("Done."));
      },
    );
    expect(await rig.output(run)).toBe("Done.");
    return characters / JSON.stringify(turns(rig).at(-1).input.messages).length;
  }
  const [short, long] = [await written(20), await written(200)];
  expect(long).toBeLessThan(Math.min(short * 1.1, 8));
});
