import { Engine, MemoryStore } from "@signalbox/engine";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { graph, sequence } from "@signalbox/testing/pipelines";
import { describe, expect, test } from "vitest";
import { Replay } from "./replay.ts";

const BY = { kind: "token", name: "admin" };
const HOUR = 3_600_000;
const hours = (value) => ({ value, unit: "hours" });
const start = { type: "manual" };
const end = (output = null) => ({ type: "finish", output });
const when = (condition) => ({ type: "if", condition: `{{ ${condition} }}` });
const waitFor = (signal, timeout, more) => ({ type: "long-wait", signal, timeout: hours(timeout), ...more });
const post = (body) => ({ type: "http-request", method: "POST", url: "https://api.example/", body });

/** Runs a file on the engine as `story` says, and gives the function that replays that run on a draft. */
async function record(file, payload = {}, story = async (_) => {}) {
  const store = new MemoryStore();
  const engine = new Engine({ nodes: NODE_DEFINITIONS, store, alarm: null, linkTo: (id) => `https://link/${id}` });
  await engine.publish("child", sequence({ done: end("{{ start.payload }}") }), BY, { checked: true });
  await engine.changeAccount({ address: "ada@example.com", change: () => ({}) });
  await engine.publish("p", file, BY, { checked: true });
  const { runId } = await engine.startRun({ pipeline: "p", by: BY, payload });
  const settled = (promise) => promise.then(() => engine.tick());
  await story({
    engine,
    runId,
    pass(time) {
      store.now += time * HOUR;
      return engine.tick();
    },
    emit: (signal, payload, key) => settled(engine.emit([{ signal, payload, key, runId }], BY)),
    reply: (result) => settled(engine.resolveCall([...store.rows("calls").keys()][0], result)),
  });
  await engine.tick();
  const run = await engine.read.run(runId);
  expect(run.endedAt).not.toBeNull();
  const { entries } = await engine.read.journal(runId, { limit: 1e6 });
  const fileOf = async (version) => (await engine.read.version("p", version)).file;
  return async (draft) => {
    const verdict = await new Replay({ draft, registry: NODE_DEFINITIONS, models: new Map(), fileOf }).play(
      run,
      entries,
    );
    return verdict.kind === "same"
      ? `same${verdict.otherOutput ? ", other output" : ""}`
      : `${verdict.kind} at ${verdict.node}`;
  };
}

const withEnds = (file) => ({
  ...file,
  nodes: [...file.nodes, ...graph({ yes: end(1), no: end(2) }).nodes],
  edges: [...file.edges, ...graph({}, "check:true -> yes", "check:false -> no").edges],
});
const choosing = (nodes, condition) => withEnds(sequence({ ...nodes, check: when(condition) }));

describe("data", () => {
  test("a condition is judged on the reply that the run got", async () => {
    const file = (limit) => choosing({ get: post(1) }, `get.body.n > ${limit}`);
    const on = await record(file(10), {}, ({ reply }) => reply({ outputs: { body: { n: 50 } } }));
    expect([await on(file(49)), await on(file(50))]).toEqual(["same", "different at check"]);
  });

  test("a changed variable reaches the nodes that read it, though they are untouched", async () => {
    const file = (limit) => choosing({ set: { type: "set", values: { limit } } }, "start.payload.n > vars.limit");
    const on = await record(file(10), { n: 50 });
    expect([await on(file(20)), await on(file(60))]).toEqual(["same", "different at check"]);
  });

  test("a node that only works with data is no part of the way, whether it is added or dropped", async () => {
    const plain = choosing({}, "start.payload.n > (vars.limit ?? 10)");
    const withLimit = (limit) =>
      choosing({ set: { type: "set", values: { limit } } }, "start.payload.n > (vars.limit ?? 10)");
    const [onPlain, onLimited] = [await record(plain, { n: 50 }), await record(withLimit(60), { n: 50 })];
    expect([await onPlain(withLimit(20)), await onPlain(withLimit(60))]).toEqual(["same", "different at check"]);
    expect(await onLimited(plain)).toBe("different at check");
    expect(await (await record(withLimit(20), { n: 50 }))(plain)).toBe("same");
  });

  test("an added If turns only the runs that it sends somewhere new", async () => {
    const before = sequence({ done: end() });
    const nodes = { start, big: when("start.payload.n > 10"), director: waitFor("Ok", 1), done: end() };
    const draft = graph(nodes, "start -> big:false -> done", "big:true -> director -> done");
    expect(await (await record(before, { n: 5 }))(draft)).toBe("same");
    expect(await (await record(before, { n: 50 }))(draft)).toBe("different at big");
  });

  test("the clock and random values are the run's, and a new draw cannot be known", async () => {
    const file = (id, year) =>
      choosing(
        { set: { type: "set", values: { id, year } }, send: post("{{ vars.id }}") },
        "now().startsWith(vars.year)",
      );
    const on = await record(file("{{ uuid() }}", "2030"), {}, ({ reply }) => reply({ outputs: {} }));
    expect(await on(file("{{ uuid() }}", "203"))).toBe("same");
    expect(await on(file("{{ uuid() }}", "2031"))).toBe("different at check");
    expect(await on(file("{{ randomId() }}", "2030"))).toBe("unknown at set");
  });

  test("another output is told, and an expression that now fails turns the run", async () => {
    const on = await record(sequence({ done: end(1) }));
    expect(await on(sequence({ done: end(2) }))).toBe("same, other output");
    expect(await on(sequence({ done: end("{{ JSON.parse('?') }}") }))).toBe("different at done");
  });

  test("renamed nodes and variables are the same ones", async () => {
    const file = (get, n) =>
      choosing({ [get]: post(1), set: { type: "set", values: { [n]: `{{ ${get}.body }}` } } }, `vars.${n} > 1`);
    const on = await record(file("get", "n"), {}, ({ reply }) => reply({ outputs: { body: 2 } }));
    const renames = [
      { from: "get", to: "ask" },
      { in: ["vars"], from: "n", to: "m" },
    ];
    expect(await on({ ...file("ask", "m"), renames })).toBe("same");
    expect(await on(file("ask", "m"))).toBe("unknown at ask");
  });

  test("each iteration has its own item, and the results are worked out anew", async () => {
    const file = (items, result, limit = 0) =>
      withEnds(
        graph(
          {
            start,
            each: { type: "for-each", items, concurrency: 2, result },
            hold: waitFor("Go", 1, { key: "{{ each.index }}" }),
            big: when(`hold.payload > each.item + ${limit}`),
            tell: { type: "emit-signal", signal: "Big" },
            check: when("each.results[0] == 5"),
          },
          "start -> each -> check",
          "each:each -> hold -> big:true -> tell",
        ),
      );
    const on = await record(file([1, 7], "{{ hold.payload }}"), {}, async ({ emit }) => {
      await emit("Go", 6, 1);
      await emit("Go", 5, 0);
    });
    expect(await on(file([2, 8], "{{ hold.payload + 0 }}"))).toBe("same");
    expect(await on(file([1, 7], "{{ hold.payload }}", -2))).toBe("different at big");
    expect(await on(file([1, 7], "{{ each.item }}"))).toBe("different at check");
    expect(await on(file([1, 7, 9], "{{ hold.payload }}"))).toBe("different at each");
  });
});

describe("the outside", () => {
  test("a call that is new, or has another request, cannot be known, and one that is dropped is a turn", async () => {
    const on = await record(sequence({ a: post("{{ 1 + 1 }}"), done: end() }), {}, ({ reply }) =>
      reply({ outputs: {} }),
    );
    expect(await on(sequence({ a: post(2), done: end() }))).toBe("same");
    expect(await on(sequence({ a: post(3), done: end() }))).toBe("unknown at a");
    expect(await on(sequence({ a: post(2), b: post(2), done: end() }))).toBe("unknown at b");
    expect(await on(sequence({ done: end() }))).toBe("different at start");
  });

  test("a child gives the result that it gave", async () => {
    const file = (payload, limit) =>
      choosing({ call: { type: "call-pipeline", pipeline: "child", payload } }, `call.output.n > ${limit}`);
    const on = await record(file({ n: 5 }, 1));
    const verdicts = [await on(file({ n: 5 }, 2)), await on(file({ n: 5 }, 9)), await on(file({ n: 6 }, 1))];
    expect(verdicts).toEqual(["same", "different at check", "unknown at call"]);
  });

  test("a question is the same one however it is worded, and its Timeout pin counts once it is wired", async () => {
    const ask = { type: "ask", people: "ada@example.com", title: "Buy it?", timeout: hours(1) };
    const file = (more, ...paths) =>
      graph({ start, ask: { ...ask, ...more }, tell: post(1), done: end() }, "start -> ask:approved -> done", ...paths);
    const on = await record(file(), {}, ({ pass }) => pass(1));
    expect(await on(file({ title: "Shall we?" }))).toBe("same");
    expect(await on(file({ people: "bob@example.com" }))).toBe("unknown at ask");
    expect(await on(file({}, "ask:timeout -> done"))).toBe("different at ask");
    expect(await on(file({}, "ask:notify -> tell"))).toBe("different at ask");
  });

  test("a failure that was retried is no part of the way, unless the draft catches it", async () => {
    const file = sequence({ a: post(1), done: end() });
    const on = await record(file, {}, async ({ engine, runId, reply }) => {
      await reply({ error: { code: "http-status", message: "500" } });
      await engine.retry(runId, BY);
      await reply({ outputs: {} });
    });
    expect(await on(file)).toBe("same");
    expect(await on(sequence({ a: post(1), done: end() }, "a:error -> done"))).toBe("different at a");
  });
});

describe("repairs", () => {
  test("an Undo branch is part of the way of a run that was undone", async () => {
    const file = (...paths) =>
      graph(
        { start, pay: post(1), oops: { type: "fail", message: "No" }, refund: post(2) },
        "start -> pay -> oops",
        ...paths,
      );
    const paid = ({ reply }) => reply({ outputs: {} });
    const on = await record(file("pay:undo -> refund"), {}, (story) => paid(story).then(() => paid(story)));
    expect([await on(file("pay:undo -> refund")), await on(file())]).toEqual(["same", "different at pay"]);
    expect(await (await record(file(), {}, paid))(file("pay:undo -> refund"))).toBe("unknown at pay");
  });

  test("a run that was moved is followed through both versions, with the wait that the move mended", async () => {
    const file = (hold, key, limit) => choosing({ [hold]: waitFor("Go", 1, { key }) }, `${hold}.payload > ${limit}`);
    const on = await record(file("hold", "wrong", 1), {}, async ({ engine, runId, emit }) => {
      await engine.publish("p", file("paid", "right", 1), BY, { checked: true });
      await engine.move(runId, await engine.orderMove("p", { nodes: { hold: "paid" } }, BY));
      await emit("Go", 5, "right");
    });
    expect([await on(file("paid", "right", 2)), await on(file("paid", "right", 9))]).toEqual([
      "same",
      "different at check",
    ]);
  });

  test("a skipped node and a variable have what they were given by hand", async () => {
    const file = (limit) => choosing({ get: post(1) }, `get.body + vars.extra > ${limit}`);
    const on = await record(file(1), {}, async ({ engine, runId, reply }) => {
      await reply({ error: { code: "http-status", message: "500" } });
      await engine.changeVariables(runId, { extra: 2 }, BY);
      await engine.skip(runId, { outputs: { body: 3 } }, BY);
    });
    expect([await on(file(4)), await on(file(5))]).toEqual(["same", "different at check"]);
  });
});

describe("time", () => {
  const waiting = (timeout, ...paths) => sequence({ hold: waitFor("Go", timeout), done: end() }, ...paths);
  const answeredAfter =
    (time) =>
    async ({ pass, emit }) => {
      await pass(time);
      await emit("Go");
    };

  test("a timeout is judged by when the signal came", async () => {
    const on = await record(waiting(10), {}, answeredAfter(5));
    expect([await on(waiting(6)), await on(waiting(20)), await on(waiting(4))]).toEqual([
      "same",
      "same",
      "different at hold",
    ]);
    expect(await on(sequence({ hold: waitFor("Other", 10), done: end() }))).toBe("unknown at hold");
    expect(await on({ ...waiting(10), settings: { timeout: hours(4) } })).toBe("different at null");
  });

  test("a wait that timed out might not if it were longer, and takes a Timeout pin that is now wired", async () => {
    const on = await record(waiting(10), {}, ({ pass }) => pass(10));
    expect([await on(waiting(5)), await on(waiting(20))]).toEqual(["same", "unknown at hold"]);
    const late = graph(
      { start, hold: waitFor("Go", 10), done: end(), late: end() },
      "start -> hold -> done",
      "hold:timeout -> late",
    );
    expect(await on(late)).toBe("different at hold");
  });

  test("the winner of a race takes its own pin once that is wired", async () => {
    const race = {
      type: "wait-for-any",
      timeout: hours(1),
      branches: ["A", "B"].map((name) => ({ name, signal: name })),
    };
    const file = (...paths) => graph({ start, race, done: end(), other: end() }, "start -> race -> done", ...paths);
    const on = await record(file(), {}, ({ emit }) => emit("B"));
    expect([await on(file("race:A -> other")), await on(file("race:B -> other"))]).toEqual([
      "same",
      "different at race",
    ]);
  });

  test("a reminder that now comes before the answer is a turn, and one that moves is not known", async () => {
    const file = (delay) =>
      graph(
        {
          start,
          hold: waitFor("Go", 10),
          pause: { type: "delay", duration: hours(delay) },
          remind: { type: "emit-signal", signal: "Poke" },
        },
        "start -> hold:waiting -> pause -> remind",
      );
    const on = await record(file(6), {}, answeredAfter(5));
    expect([await on(file(7)), await on(file(4))]).toEqual(["same", "different at pause"]);
    const reminded = await record(file(1), {}, async (story) => story.pass(1).then(() => answeredAfter(4)(story)));
    expect(await reminded(file(7))).toBe("unknown at pause");
  });

  test("a handler's steps count where they came", async () => {
    const file = (step) =>
      withEnds(
        graph(
          {
            start,
            hold: waitFor("Go", 1),
            check: when("vars.sum > 2"),
            added: { type: "on-signal", signal: "Add" },
            add: { type: "set", values: { sum: `{{ (vars.sum ?? 0) + ${step} }}` } },
          },
          "start -> hold -> check",
          "added -> add",
        ),
      );
    const on = await record(file("added.payload"), {}, async ({ emit }) => {
      for (const [signal, payload] of [
        ["Add", 1],
        ["Add", 2],
        ["Go", 0],
      ])
        await emit(signal, payload);
    });
    expect([await on(file("2")), await on(file("1"))]).toEqual(["same", "different at check"]);
  });
});
