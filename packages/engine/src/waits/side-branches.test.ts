import { expect, test } from "vitest";
import {
  ADMIN,
  DAY,
  days,
  delay,
  finish,
  graph,
  numbers,
  onEachStore,
  request,
  sequence,
  set,
  wait,
} from "../../test/rig.ts";

const NODES = {
  start: { type: "manual" },
  hold: wait("Main", { timeout: days(5) }),
  next: wait("Next"),
  side: wait("Next"),
  note: set({ noted: true }),
  other: set({ other: true }),
  pause: delay(1),
  call: { type: "http-request", url: "https://example.test/" },
  meet: { type: "join" },
  after: set({ after: true }),
  again: { type: "if", condition: "{{ hold.payload.again }}" },
  handler: { type: "on-signal", signal: "Main" },
  slow: wait("Gate"),
  loop: { type: "for-each", items: [1, 2, 3], result: "{{ call.body.text.trim() }}" },
  flaky: { type: "call-pipeline", pipeline: "{{ 'mended' }}" },
  done: finish("done"),
};
const UNAVAILABLE = { error: { code: "http-status", message: "503" }, retryIn: 60_000 };

/** The pipeline of those nodes that the paths name. */
function pipeline(...paths) {
  const named = new Set(paths.flatMap((path) => path.match(/\w+/g)));
  return graph(Object.fromEntries(Object.entries(NODES).filter(([id]) => named.has(id))), ...paths);
}
const count = async (rig, run, node) => (await rig.steps(run)).filter((step) => step === node).length;

onEachStore((newRig) => {
  test.each([
    ["a Delay", "pause"],
    ["a call under way", "call"],
  ])("a Join that waits for %s does not go on once the wait has ended", async (_, late) => {
    const rig = newRig();
    const run = await rig.launch(
      pipeline("start -> hold -> next", "hold:waiting -> note -> meet -> after", `hold:waiting -> ${late} -> meet`),
    );
    await rig.emit("Main");
    if (late === "call") await rig.endCall(0, { outputs: {} });
    await rig.emit("Next");
    expect([await rig.output(run), await count(rig, run, "after"), rig.leftovers()]).toEqual([null, 0, []]);
  });

  test("a call that fails while its run does leaves its For Each whole for a retry, and is not tried again", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const nodes = { ...NODES, loop: { type: "for-each", items: [1, 2, 3, 4, 5], concurrency: 5 }, other: request() };
    const { start, hold, loop, call, other } = nodes;
    const paths = ["start -> hold -> other", "hold:waiting -> loop", "loop:each -> call"];
    const run = await rig.launch(graph({ start, hold, loop, call, other }, ...paths));
    await rig.emit("Main");
    await rig.engine.tick();
    const failLate = ({ pages }) => pages?.insert.length && rig.calls[4].resolve(UNAVAILABLE);
    await rig.watching(failLate, () => rig.endCall(5, { error: UNAVAILABLE.error, noEffect: true }));
    expect(await rig.journal(run, "call")).toContainEqual(expect.objectContaining({ message: "503", iteration: [4] }));
    await rig.engine.retry(run, ADMIN);
    await rig.engine.tick();
    for (const index of numbers(rig.calls.length).slice(6)) await rig.endCall(index, { outputs: {} });
    expect(rig.calls.filter(({ id }) => id === rig.calls[4].id)).toHaveLength(1);
    expect([await rig.status(run), rig.leftovers()]).toEqual(["completed", []]);
  });

  test("a Join of the wait and its side branch goes on after the signal, and not after a timeout", async () => {
    const rig = newRig();
    const id = await rig.publish(
      pipeline("start -> hold -> meet -> after", "hold:waiting -> call -> meet", "hold:timeout -> other"),
    );
    const [early, late, never] = [await rig.start(id), await rig.start(id), await rig.start(id)];
    await rig.answer(early, "Main");
    expect(await count(rig, early, "after")).toBe(0);
    for (const call of [0, 1, 2]) await rig.endCall(call, { outputs: {} });
    await rig.answer(late, "Main");
    await rig.pass(5 * DAY);
    expect(await Promise.all([early, late, never].map((run) => count(rig, run, "after")))).toEqual([1, 1, 0]);
  });

  test("a Join in the side branch goes on each time that a cycle opens the wait", async () => {
    const rig = newRig();
    const run = await rig.launch(
      pipeline(
        "start -> hold -> again:true -> hold",
        "hold:waiting -> note -> meet -> after",
        "hold:waiting -> other -> meet",
      ),
    );
    expect(await count(rig, run, "after")).toBe(1);
    await rig.emit("Main", { payload: { again: true } });
    expect(await count(rig, run, "after")).toBe(2);
  });

  test("a side branch takes no signal that comes in one list after the wait's own", async () => {
    const rig = newRig();
    const run = await rig.launch(pipeline("start -> hold -> next -> done", "hold:waiting -> side -> after"));
    await rig.engine.emit([{ signal: "Main" }, { signal: "Next" }], ADMIN);
    expect([await rig.output(run), await count(rig, run, "after")]).toEqual(["done", 0]);
  });

  test("a side branch closes when its wait is won, though a handler holds that wait back", async () => {
    const rig = newRig();
    const run = await rig.launch(pipeline("start -> hold -> done", "hold:waiting -> side", "handler -> slow"));
    await rig.emit("Main", { runId: run });
    expect(await rig.parkedAt(run)).toEqual(["slow"]);
  });

  test.each(["before", "after"])("a call that fails %s the wait ends is not tried again", async (when) => {
    const rig = newRig();
    const run = await rig.launch(pipeline("start -> hold -> next -> done", "hold:waiting -> call"));
    if (when === "before") await rig.endCall(0, UNAVAILABLE);
    await rig.emit("Main");
    if (when === "after") await rig.endCall(0, UNAVAILABLE);
    await rig.pass(UNAVAILABLE.retryIn);
    await rig.emit("Next");
    expect([await rig.output(run), rig.calls.length, rig.leftovers()]).toEqual(["done", 1, []]);
  });

  test.each([
    ["a call that is to be tried again", "loop:each -> call", UNAVAILABLE],
    ["a Join", "loop:each -> call -> meet", { outputs: {} }],
  ])("a For Each in the side branch closes with %s in it", async (_, body, result) => {
    const rig = newRig();
    const run = await rig.launch(pipeline("start -> hold -> next -> done", "hold:waiting -> loop -> after", body));
    await rig.emit("Main");
    await rig.endCall(0, result);
    await rig.emit("Next");
    expect([await rig.output(run), rig.calls.length, await count(rig, run, "after")]).toEqual(["done", 1, 0]);
  });

  test.each([
    [["Main", "Next"], 0],
    [["Next", "Main"], 1],
  ])("after a retry, a side branch takes only what came before its wait ended: %j", async (signals, times) => {
    const rig = newRig();
    const run = await rig.launch(
      pipeline("start -> hold -> note", "hold:waiting -> side -> after", "start -> pause -> flaky"),
    );
    await rig.pass(DAY / 2);
    await rig.engine.setDeadline((await rig.run(run)).waits.find(({ node }) => node === "pause").id, "now", ADMIN);
    for (const signal of signals) {
      await rig.emit(signal, { pipeline: (await rig.run(run)).pipeline });
      rig.skip(50);
    }
    await rig.publish(sequence({ done: NODES.done }), "mended");
    await rig.engine.retry(run, ADMIN);
    expect([await rig.output(run), await count(rig, run, "after")]).toEqual([null, times]);
  });

  test("a retry past a wait's deadline closes its side branch at once, and leaves a later signal saved", async () => {
    const rig = newRig();
    const file = pipeline("start -> hold -> note", "hold:waiting -> side -> after", "start -> pause -> flaky");
    file.nodes.find(({ id }) => id === "side").config.timeout = days(9);
    const run = await rig.launch(file);
    await rig.pass(DAY);
    await rig.pass(5 * DAY);
    await rig.emit("Next");
    await rig.publish(sequence({ done: NODES.done }), "mended");
    expect((await rig.engine.retry(run, ADMIN)).status).toBe("completed");
    expect([await count(rig, run, "after"), rig.rows("saved").length]).toEqual([0, 1]);
  });
});
