import { expect, test } from "vitest";
import {
  days,
  delay,
  emit,
  fail,
  finish,
  graph,
  request,
  sequence,
  start,
  subjectOf,
  wait,
  when,
} from "../../test/sketches.ts";
import {
  coverageOf,
  explore,
  runScenario,
  scenarioFromOutcome,
  scenarioFromRun,
  toScenario,
  toScenarios,
  writeScenario,
} from "../index.ts";
import { Player } from "./player.ts";

const refund = graph(
  {
    start,
    approval: wait("Approved", { key: "{{ start.payload.id }}", timeout: days(3) }),
    big: when("{{ start.payload.amount > 100 }}"),
    pay: request,
    tell: emit("Paid", { key: "{{ start.payload.id }}" }),
    paid: finish({ receipt: "{{ pay.body.receipt }}", by: "{{ approval.payload.by }}" }),
    refused: fail("Too much"),
    late: fail("Nobody approved"),
  },
  "start -> approval -> big:false -> pay -> tell -> paid",
  "big:true -> refused",
  "approval:timeout -> late",
);
const BEGIN = { start: { payload: { id: 7, amount: 30 } } };
const APPROVE = { emit: { signal: "Approved", key: 7, payload: { by: "Ada" } } };
const PAY = { resolve: { node: "pay", outputs: { body: { receipt: "R" } } } };

const run = (steps, more) => runScenario(subjectOf(refund), toScenario({ name: "A test", steps, ...more }));

test("a mock ends each call at once, and the tests' paths give the coverage", async () => {
  const expected = { output: { by: "Ada", receipt: "R" }, emitted: [{ signal: "Paid", key: 7 }] };
  const { failure, path } = await run([BEGIN, APPROVE, { expect: expected }], {
    mocks: { pay: { outputs: PAY.resolve.outputs } },
  });
  expect(failure).toBeNull();
  const { nodes, pins } = coverageOf(refund, [path]);
  expect([nodes.missed, pins.missed]).toEqual([
    ["refused", "late"],
    ["big.true", "approval.timeout"],
  ]);
});

test.each([
  [
    [{ advance: days(3) }, APPROVE, { expect: { path: ["start", "approval", "big.false"] } }],
    "Step 4 (expect): After start, the run went another way: to approval.timeout, instead of approval.",
  ],
  [[{ expect: { status: "completed" } }], 'should have ended completed, but it is waiting at "approval" for Approved.'],
  [[APPROVE, { expect: { status: "completed" } }], 'the outside call "pay" is still under way. Give it a mock'],
  [[APPROVE, PAY, { expect: { output: { receipt: "R", by: "Bo" } } }], 'output.by is "Ada", but should be "Bo".'],
  [[APPROVE, PAY, { expect: { emitted: [] } }], 'emitted[0] is {"signal":"Paid","key":"7"}, but should be missing.'],
  [
    [{ advance: days(3) }, { expect: { error: { node: "refused" } } }],
    'error.node is "late", but should be "refused".',
  ],
  [[{ expect: { error: { node: "late" } } }], "error is null, but should be"],
  [[{ expect: { output: null } }], "The run should have an output, but it is waiting"],
  [[PAY, { expect: { status: "waiting" } }], 'Step 2 (resolve): No outside call is under way at "pay".'],
  [[{ emit: { signal: "Aproved" } }, { expect: { status: "waiting" } }], "Aproved"],
])("a failure says what went another way: %#", async (steps, words) => {
  const { failure } = await run([BEGIN, ...steps]);
  expect(failure).toContain(words);
  expect(failure).toContain("\nThe run went: start");
});

test("a mock of a node that is not there, or that calls nothing, fails the test", async () => {
  const steps = [BEGIN, { expect: { status: "waiting" } }];
  expect((await run(steps, { mocks: { payy: {} } })).failure).toContain('"payy", but there is no such node');
  expect((await run(steps, { mocks: { big: {} } })).failure).toContain('"big" makes no outside call');
  expect((await run(steps, { assume: { pay: ["out"] } })).failure).toContain('"pay" is not an If or a Switch');
});

test.each([
  [[{ name: "a", steps: [BEGIN] }], 'must have an "expect"'],
  [[{ name: "a", steps: [{ expect: { status: "failed" } }] }], 'must have one "start"'],
  [[{ name: "a", steps: [BEGIN, { expect: {} }] }], "must expect something"],
  [[{ name: "a", steps: [{ ...BEGIN, expect: { status: "failed" } }] }], "must have exactly one of"],
  [
    Array(2).fill({ name: "a", steps: [BEGIN, { expect: { status: "failed" } }] }),
    "`scenarios[1].name` is another test's too",
  ],
])("what could not test anything is refused: %#", (scenarios, words) => {
  expect(() => toScenarios(scenarios)).toThrow(words);
});

test("a written test reads back the same, whatever its text", () => {
  const payload = { "a\n b": ["[\n ]", "x".repeat(200), [], {}], steps: [] };
  const scenario = { name: "a", steps: [{ start: { payload } }, { expect: { status: "failed" } }] };
  expect(JSON.parse(writeScenario(scenario))).toEqual(scenario);
});

test("a test made from an outcome finds data that takes its path, or else says what it assumes", async () => {
  const testOf = async (file, node) => {
    const { outcomes, samples } = await explore(subjectOf(file));
    return scenarioFromOutcome(
      subjectOf(file),
      outcomes.find(({ error }) => error?.node === node),
      samples,
    );
  };
  const found = await testOf(refund, "refused");
  expect([found.steps[0].start.payload.amount, found.assume]).toEqual([101, undefined]);
  const opaque = graph(
    { start, odd: when("{{ start.payload.n * start.payload.n === 144 }}"), no: fail("No") },
    "start -> odd:true -> no",
  );
  expect((await testOf(opaque, "no")).assume).toEqual({ odd: ["true"] });
});

test.each([
  ["an answer and a reply", refund, [BEGIN, { advance: days(1) }, APPROVE, PAY]],
  ["a signal that came early", refund, [APPROVE, BEGIN, PAY]],
  [
    "a call that failed",
    refund,
    [BEGIN, APPROVE, { resolve: { node: "pay", error: { code: "http-status", message: "500" } } }],
  ],
  ["a timeout", refund, [BEGIN, { advance: days(4) }]],
  ["a timeout that an operator forced", refund, [BEGIN, { timeOut: { node: "approval" } }]],
  ["a cancel", refund, [BEGIN, { cancel: {} }]],
  ["no end yet", refund, [BEGIN]],
  [
    "one emit for two waits",
    sequence({ a: wait("Go"), b: wait("Go") }, "start -> b"),
    [BEGIN, { emit: { signal: "Go" } }],
  ],
  ["delays", sequence({ a: delay(1), b: delay(2) }), [BEGIN, { advance: days(3) }]],
  [
    "a delay that was skipped before another ran out",
    graph(
      { start, slow: delay(5), quick: delay(1), a: finish("slow"), b: finish("quick") },
      "start -> slow -> a",
      "start -> quick -> b",
    ),
    [BEGIN, { timeOut: { node: "slow" } }],
  ],
])("a test made from a run with %s repeats it", async (_, file, steps) => {
  const player = await Player.begin(subjectOf(file), {});
  for (const step of steps) await player.perform(step);
  const real = await player.rehearsal.run();
  const { entries } = await player.rehearsal.engine.read.journal(real.runId, { limit: 1000 });
  const scenario = toScenario(
    JSON.parse(writeScenario(await scenarioFromRun(subjectOf(file), "Again", real, entries))),
  );
  const { status, output = null } = scenario.steps.at(-1).expect;
  expect([status, output]).toEqual([real.status, real.output ?? null]);
  expect((await runScenario(subjectOf(file), scenario)).failure).toBeNull();
});
