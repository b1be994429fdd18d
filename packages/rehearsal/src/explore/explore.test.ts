import { expect, test } from "vitest";
import {
  days,
  delay,
  emit,
  exploring,
  fail,
  finish,
  graph,
  receive,
  request,
  sequence,
  set,
  start,
  subjectOf,
  wait,
  when,
} from "../../test/sketches.ts";
import { explore, scenarioFromOutcome } from "../index.ts";

const summaries = ({ outcomes }) => outcomes.map(({ summary }) => summary);
const outputs = ({ outcomes }) => [...new Set(outcomes.map(({ output }) => output))].sort();
const branching = (condition, before = {}) => {
  const file = sequence({ ...before, check: when(condition) }, "check:true -> yes", "check:false -> no");
  file.nodes.push(...graph({ yes: finish("yes"), no: finish("no") }).nodes);
  return file;
};
const sideBySide = (count) => {
  const waits = Array.from({ length: count }, (_, index) => [`w${index}`, wait(`S${index}`)]);
  return graph({ start, ...Object.fromEntries(waits) }, ...waits.map(([id]) => `start -> ${id}`));
};

test("each end is told in plain words, with the earliest time of each event", async () => {
  const month = { timeout: days(30) };
  const file = graph(
    { start, manager: wait("Yes", month), askDirector: wait("Ok", month), done: finish(1), expired: fail("Too late") },
    "start -> manager -> done",
    "manager:timeout -> askDirector -> done",
    "askDirector:timeout -> expired",
  );
  const found = await exploring(file);
  expect(summaries(found)).toEqual([
    "Manager gets Yes → completes",
    "Manager times out after 30 days → Ask director gets Ok → completes",
    "Manager times out after 30 days → Ask director times out after 30 days → fails at Expired",
  ]);
  expect(found.outcomes[2].events.map(({ at }) => at / 86_400_000)).toEqual([0, 30, 60]);
  expect(found).toMatchObject({ complete: true, gaps: [], cutShort: null, findings: [] });
});

test("timers fire only in an order that their lengths allow", async () => {
  const race = (first) =>
    graph(
      { start, first, second: delay(2), slow: delay(4), a: finish("chain"), b: finish("slow") },
      "start -> first -> second -> a",
      "start -> slow -> b",
    );
  expect(outputs(await exploring(race(delay(1))))).toEqual(["chain"]);
  expect(outputs(await exploring(race(delay(3))))).toEqual(["slow"]);
  expect(outputs(await exploring(race(wait("Go", { timeout: days(3) }))))).toEqual(["chain", "slow"]);
});

test("timers that are due together fire at once or, as when the server is a moment late, the older one alone", async () => {
  const file = graph(
    { start, long: delay(4), a: delay(2), b: delay(2), other: set({ a: 1 }), x: finish("long"), y: finish("chain") },
    "start -> long -> other",
    "long -> x",
    "start -> a -> b -> y",
  );
  const { outcomes, samples } = await explore(subjectOf(file));
  expect(outputs({ outcomes })).toEqual(["chain", "long"]);
  for (const outcome of outcomes) {
    expect((await scenarioFromOutcome(subjectOf(file), outcome, samples)).steps.at(-1).expect.output).toBe(
      outcome.output,
    );
  }
});

test("an emit that does not name the run reaches its wait and passes its handler by", async () => {
  const file = graph(
    {
      start,
      tell: emit("Other"),
      hold: wait("Go"),
      done: finish("{{ hold.timedOut }}"),
      on: { type: "on-signal", signal: "Go" },
      no: fail("Handled"),
    },
    "start -> tell -> hold -> done",
    "on -> no",
  );
  expect(outputs(await exploring(file, { other: graph({ told: receive("Other") }) }))).toContain(false);
});

test("an outside call succeeds and fails, and is never made", async () => {
  const file = graph(
    { start, call: request, a: finish("ok"), b: finish("sorry") },
    "start -> call -> a",
    "call:error -> b",
  );
  expect(summaries(await exploring(file))).toEqual(["Call succeeds → completes", "Call fails → completes"]);
});

test("every value of a boolean or an enum is tried, with no assumption", async () => {
  const file = {
    ...sequence({
      ask: wait("Pick"),
      done: finish("{{ ask.timedOut ? 'none' : ask.payload.size + ' ' + ask.payload.hot }}"),
    }),
    signals: {
      Pick: {
        params: [
          { name: "size", type: "Size" },
          { name: "hot", type: "boolean" },
        ],
      },
    },
    models: { Size: { schema: { enum: ["S", "L"] } } },
  };
  const found = await exploring(file);
  expect(outputs(found)).toEqual(["L false", "L true", "S false", "S true", "none"]);
  expect(summaries(found).join()).not.toContain("assuming");
});

test("a condition on unknown data goes both ways and says so; a payload settles it", async () => {
  const file = branching("{{ start.payload.total > 100 }}");
  expect(summaries(await exploring(file))).toEqual([
    "Starts, assuming ⟨start.payload.total > 100⟩ is true → completes",
    "Starts, assuming ⟨start.payload.total > 100⟩ is false → completes",
  ]);
  const settled = await exploring(file, {}, { payload: { total: 5 } });
  expect([outputs(settled), settled.findings]).toEqual([["no"], []]);
});

test("a condition that was assumed one way stays so on that path", async () => {
  const big = when("{{ start.payload.total > 100 }}");
  const file = graph(
    { start, first: big, hold: delay(1), second: big, same: finish("same"), other: finish("contradiction") },
    "start -> first:true -> hold -> second:true -> same",
    "second:false -> other",
  );
  expect(outputs(await exploring(file))).toEqual([null, "same"]);
});

test.each(["hold.payload.ok", "start.payload.due > Date.now()"])(
  "but %s can change between two nodes",
  async (text) => {
    const file = graph(
      {
        start,
        hold: wait("Go"),
        first: when(`{{ ${text} }}`),
        second: when(`{{ ${text} }}`),
        other: finish("changed"),
      },
      "start -> hold -> first:true -> second:false -> other",
      "second:true -> hold",
    );
    expect(outputs(await exploring(file))).toContain("changed");
  },
);

test("the clock, chance and whom an emit reaches are unknown too", async () => {
  for (const condition of ["Math.random() < 0.5", "Date.now() > 5", "tell.outcome === 'delivered'"]) {
    expect(outputs(await exploring(branching(`{{ ${condition} }}`, { tell: emit("News") })))).toEqual(["no", "yes"]);
  }
});

test("a signal that comes before its wait can decide a race", async () => {
  const file = graph(
    { start, pause: delay(1), hold: wait("Go"), early: finish("early"), other: finish("other") },
    "start -> pause -> hold -> early",
    "pause -> other",
  );
  const { outcomes } = await exploring(file);
  expect(outcomes.map(({ output }) => output)).toEqual(["other", "early"]);
  expect(outcomes[1].summary).toBe("Go comes before Hold waits → Pause ends after 1 day → completes");
});

test("it follows calls and emits into the pipelines given, and stands in for one that is not", async () => {
  const caller = sequence({ ask: { type: "call-pipeline", pipeline: "child" }, done: finish("{{ ask.output }}") });
  const child = sequence({ hold: wait("Go"), done: finish("{{ hold.timedOut }}") });
  expect(outputs(await exploring(caller, { child }))).toEqual([false, true]);
  const alone = await exploring(caller);
  expect(summaries(alone)).toEqual(["The run of child completes → completes", "The run of child fails → fails at Ask"]);
  expect(alone.assumptions).toEqual(['"child", which was not given, can take any time, and complete or fail.']);

  const sender = sequence({ tell: emit("Build", { waitForCompletion: true }) });
  const builder = graph({ asked: receive("Build"), call: request }, "asked -> call");
  expect(summaries(await exploring(sender, { builder }))).toContain("Call in builder fails → fails at Tell");
  expect((await exploring(sender)).assumptions).toEqual([
    "No pipeline starts on Build, since none that does was given.",
  ]);
});

test("orders that lead to one state merge", async () => {
  expect(await exploring(sideBySide(6))).toMatchObject({ complete: true, states: 2 ** 6 });
});

test("a cycle that comes back to the same state is complete; one that counts is bounded, and says so", async () => {
  const cycle = (values) =>
    graph(
      { start, hold: wait("Again"), note: set(values), done: finish("{{ vars.n }}") },
      "start -> hold -> note -> hold",
      "hold:timeout -> done",
    );
  expect(await exploring(cycle({ n: 1 }))).toMatchObject({ complete: true });
  const counting = await exploring(cycle({ n: "{{ (vars.n ?? 0) + 1 }}" }));
  expect(counting.complete).toBe(false);
  expect(counting.gaps.join()).toContain('"hold" can come round again and again');
});

test("a cycle that never waits is dropped, and says so", async () => {
  const found = await exploring(sequence({ a: set({ n: 1 }), b: set({ n: 2 }) }, "b -> a"));
  expect(found).toMatchObject({ complete: false, outcomes: [], gaps: [expect.stringContaining("without waiting")] });
});

test("it reports progress, and is not complete when it is stopped or runs out of effort", async () => {
  const reports = [];
  const stopped = await exploring(sideBySide(8), {}, { onProgress: ({ states }) => reports.push(states) < 2 });
  expect(stopped).toMatchObject({ complete: false, cutShort: "stopped", findings: [] });
  expect(reports).toHaveLength(2);
  expect(reports[1]).toBeGreaterThan(reports[0]);
  expect(await exploring(sideBySide(8), {}, { effort: 50 })).toMatchObject({ complete: false, cutShort: "effort" });
});

test("a search too wide to finish still follows some paths to their ends", async () => {
  const found = await exploring(sideBySide(12), {}, { effort: 2000 });
  expect([found.cutShort, found.outcomes[0].status]).toEqual(["effort", "completed"]);
});

test("the rounds of a cycle are told once", async () => {
  const count = set({ n: "{{ (vars.n ?? 0) + 1 }}" });
  const file = graph(
    { start, call: request, count, more: when("{{ vars.n < 5 }}"), pause: delay(1), giveUp: fail("No") },
    "start -> call:error -> count -> more:true -> pause -> call",
    "more:false -> giveUp",
  );
  expect(summaries(await exploring(file))).toContain(
    "[Call fails → Pause ends after 1 day] (4 times) → Call fails → fails at Give up",
  );
});

test("a problem in another pipeline is refused with that pipeline's id", async () => {
  const caller = sequence({ ask: { type: "call-pipeline", pipeline: "child" } });
  await expect(exploring(caller, { child: sequence({ done: finish("{{ nobody }}") }) })).rejects.toThrow('In "child"');
});
