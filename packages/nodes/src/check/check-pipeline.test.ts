import { describe, expect, test } from "vitest";
import { NODE_DEFINITIONS } from "../registry.ts";
import { DAY, DECLARED, fileOf } from "../testing/trial.ts";
import { checkPipeline } from "./check-pipeline.ts";
import { factsOf } from "./node-facts.ts";

const start = { id: "start", type: "manual" };
const typed = (type, more) => ({ ...start, config: { params: [{ name: "value", type, ...more }] } });
const done = (output, id = "done") => ({ id, type: "finish", config: { output } });
const hold = (more) => ({ id: "hold", type: "long-wait", config: { signal: "Undeclared", timeout: DAY, ...more } });
const emit = (signal, payload) => ({ id: "emit", type: "emit-signal", config: { signal, payload } });
const check = (nodes, ...edges) => checkPipeline(fileOf(nodes, ...edges), DECLARED, NODE_DEFINITIONS);
const VALUE = "{{ start.payload.value }}";
const WAITS = ["start hold", "hold done"];

describe("one mistake is one problem", () => {
  test.each([
    ["no trigger", [done(1)], [], "no-trigger", null, undefined, "Add a Manual Start"],
    [
      "a name used twice",
      [start, done("{{ start.nope }}"), done(2, "start")],
      ["start done"],
      "duplicate-id",
      "start",
      undefined,
      "its own Name",
    ],
    [
      "a misspelt trigger",
      [{ id: "start", type: "manuel" }, done("{{ start.payload }}")],
      ["start done"],
      "unknown-node-type",
      "start",
      undefined,
      '"manual"',
    ],
    [
      "edges at a missing node",
      [start, done(1)],
      ["start dome", "dome done"],
      "unknown-node",
      "start",
      undefined,
      'mean "done"',
    ],
    [
      "a misspelt timeout pin",
      [start, hold(), done(1)],
      [...WAITS, "hold timout done"],
      "unknown-pin",
      "hold",
      undefined,
      'mean "timeout"',
    ],
    [
      "an edge out of Finish",
      [start, done(1), done(2, "more")],
      ["done more"],
      "unknown-pin",
      "done",
      undefined,
      "Its pins are error",
    ],
    [
      "an edge into a trigger",
      [start, hold({ continueOnTimeout: true })],
      ["hold start"],
      "unknown-pin",
      "start",
      undefined,
      "is a trigger",
    ],
    [
      "a trigger's error pin",
      [start, done(1)],
      ["start error done"],
      "unknown-pin",
      "start",
      undefined,
      "Its pins are out",
    ],
    ["a reserved name", [start, done(1, "vars")], [], "invalid-config", "vars", undefined, "cannot be a node's Name"],
    [
      "two manual triggers",
      [start, { ...start, id: "again" }],
      [],
      "invalid-config",
      "again",
      undefined,
      '"start" already starts',
    ],
    [
      "a missing field",
      [start, { id: "hold", type: "long-wait", config: { signal: "S" } }],
      [],
      "invalid-config",
      "hold",
      "timeout",
      "Timeout is required",
    ],
    [
      "a misspelt field",
      [start, { id: "hold", type: "long-wait", config: { signal: "S", timeuot: DAY } }],
      [],
      "invalid-config",
      "hold",
      "timeuot",
      'mean "timeout"',
    ],
    [
      "a misspelt consent",
      [start, hold({ continueOnTimout: true }), done(1)],
      WAITS,
      "invalid-config",
      "hold",
      "continueOnTimout",
      "continueOnTimeout",
    ],
    [
      "a duration as text",
      [start, hold({ timeout: "2 days" })],
      [],
      "invalid-config",
      "hold",
      "timeout",
      "a number and a unit",
    ],
    [
      "a wrong unit beside an expression",
      [start, hold({ timeout: { value: VALUE, unit: "day" } })],
      [],
      "invalid-config",
      "hold",
      "timeout.unit",
      "one of",
    ],
    [
      "text for a number",
      [start, hold({ timeout: { value: `${VALUE}0`, unit: "days" } })],
      [],
      "invalid-config",
      "hold",
      "timeout.value",
      "but is text",
    ],
    [
      "a case without its name",
      [start, { id: "pick", type: "switch", config: { value: 1, cases: [{ equals: 1 }] } }, done(1)],
      ["pick one done"],
      "invalid-config",
      "pick",
      "cases.0.name",
      "required",
    ],
    [
      "a broken expression",
      [start, hold(), done({ late: "{{ hold.timedOut + }}" })],
      WAITS,
      "invalid-expression",
      "done",
      "output.late",
      "Output › late",
    ],
    [
      "a misspelt node",
      [start, done("{{ strat.payload.a + strat.payload.b }}")],
      [],
      "unknown-reference",
      "done",
      "output",
      'mean "start"',
    ],
    [
      "a misspelt wait",
      [start, hold(), done("{{ hlod.timedOut }}")],
      WAITS,
      "unknown-reference",
      "done",
      "output",
      'mean "hold"',
    ],
    [
      "a misspelt output",
      [start, hold(), done("{{ hold.timedout }}")],
      WAITS,
      "unknown-reference",
      "done",
      "output",
      'mean "timedOut"',
    ],
    [
      "a variable without vars",
      [start, done("{{ counter }}")],
      [],
      "unknown-reference",
      "done",
      "output",
      "vars.counter",
    ],
    [
      "a secret outside a call",
      [start, done("{{ secrets.key }}")],
      [],
      "unknown-reference",
      "done",
      "output",
      "Webhook, HTTP Request, Send Email",
    ],
    [
      "a number for a Model",
      [typed("number"), emit("Placed", { order: VALUE, amount: "1" })],
      [],
      "type-mismatch",
      "emit",
      "payload.order",
      "takes Order, but is given number",
    ],
    [
      "a list for one value",
      [typed("number", { list: true }), emit("Paid", { amount: VALUE })],
      [],
      "type-mismatch",
      "emit",
      "payload.amount",
      "list of number",
    ],
    [
      "a literal of the wrong type",
      [start, emit("Placed", { order: { id: 7, total: 1 }, amount: "1" })],
      [],
      "type-mismatch",
      "emit",
      "payload.order",
      '"id" is integer, not string',
    ],
    [
      "a whole payload that does not fit",
      [{ id: "got", type: "receive-signal", config: { signal: "Placed" } }, emit("Paid", "{{ got.payload }}")],
      [],
      "type-mismatch",
      "emit",
      "payload.amount",
      "given string",
    ],
    ["a boolean for a key", [typed("boolean"), hold({ key: VALUE })], [], "type-mismatch", "hold", "key", "Signal ID"],
    [
      "text wired to a duration",
      [typed("string"), hold({ timeout: { value: VALUE, unit: "days" } })],
      [],
      "type-mismatch",
      "hold",
      "timeout.value",
      "takes number",
    ],
    [
      "a timeout that passes for an answer",
      [start, hold(), done("{{ hold.payload }}")],
      WAITS,
      "timeout-unhandled",
      "hold",
      "timeout",
      "Timeout pin",
    ],
  ])("%s", (_, nodes, edges, code, node, field, advice) => {
    const problems = check(nodes, ...edges).map(({ fixes, ...problem }) => problem);
    expect(problems).toEqual([{ code, node, field, message: expect.stringContaining(advice) }]);
  });
});

describe("a sound file has no problem", () => {
  test.each([
    ["a wait with nothing after it", [start, hold()], ["start hold"]],
    ["a wired timeout", [start, hold(), done(1)], [...WAITS, "hold timeout done"]],
    ["a timeout that is read", [start, hold(), done("{{ !hold.timedOut }}")], WAITS],
    ["a timeout that is accepted", [start, hold({ continueOnTimeout: true }), done(1)], WAITS],
    [
      "a duration that is computed",
      [typed("integer"), hold({ timeout: { value: VALUE, unit: "{{ run.metadata.unit }}" } })],
      [],
    ],
    ["fields that no type knows of", [typed("any"), done("{{ [start.payload.value.x, run.metadata.z] }}")], []],
    ["an untyped wire", [start, emit("Placed", { order: VALUE, amount: "1" })], []],
    ["a whole number for a number", [typed("integer"), emit("Paid", { amount: VALUE })], []],
    ["an arrow's parameter and a global", [start, done("{{ [1].map(n => Math.abs(n)) }}")], []],
  ])("%s", (_, nodes, edges) => {
    expect(check(nodes, ...edges)).toEqual([]);
  });
});

test("a file's own signals count only where none is declared", () => {
  const own = { params: [{ name: "amount", type: "boolean" }] };
  const codes = (signal) =>
    checkPipeline(
      { ...fileOf([start, emit(signal, { amount: 1 })]), signals: { [signal]: own } },
      DECLARED,
      NODE_DEFINITIONS,
    ).map(({ code }) => code);
  expect([codes("Paid"), codes("New")]).toEqual([[], ["type-mismatch"]]);
});

test("a file's own signal cannot name a Model that nobody has", () => {
  const file = { ...fileOf([start]), signals: { New: { params: [{ name: "who", type: "Customer" }] } } };
  expect(checkPipeline(file, DECLARED, NODE_DEFINITIONS)).toMatchObject([
    { message: expect.stringContaining("no such Model") },
  ]);
  expect(checkPipeline({ ...file, models: { Customer: { schema: {} } } }, DECLARED, NODE_DEFINITIONS)).toEqual([]);
});

test("5,000 nodes are the most", () => {
  const joins = Array.from({ length: 5000 }, (_, n) => ({ id: `join${n}`, type: "join" }));
  expect(check([start, ...joins.slice(1)])).toEqual([]);
  expect(check([start, ...joins])).toMatchObject([{ code: "too-many-nodes" }]);
});

test("an unchanged node is not read again, yet follows what changes around it", () => {
  const reader = emit("Paid", { amount: VALUE });
  expect(factsOf([typed("string"), reader], NODE_DEFINITIONS)[1]).toBe(
    factsOf([typed("number"), reader], NODE_DEFINITIONS)[1],
  );
  expect([typed("number"), typed("string")].map((source) => check([source, reader]).length)).toEqual([0, 1]);
  const pi = done("{{ Math.PI }}");
  expect([start, { ...start, id: "Math" }].map((source) => check([source, pi]).length)).toEqual([0, 1]);
});

test("an unchanged file follows a change of its declarations, even one made in place", () => {
  const file = fileOf([start, emit("New", { amount: 1 })]);
  const declarations = { signals: new Map(), models: new Map() };
  const countWith = (type) => {
    declarations.signals.set("New", { params: [{ name: "amount", type }] });
    return checkPipeline(file, declarations, NODE_DEFINITIONS).length;
  };
  expect(["number", "string", "any"].map(countWith)).toEqual([0, 1, 0]);
});

test("a pattern that cannot run is a problem in a Model that the file would declare, and in no other", () => {
  const file = { ...fileOf([start]), models: { Code: { schema: { pattern: "(?!0)" } } } };
  expect(checkPipeline(file, DECLARED, NODE_DEFINITIONS)).toMatchObject([
    { node: null, message: expect.stringMatching(/"Code".*look-around/) },
  ]);
  expect(checkPipeline(file, { ...DECLARED, models: new Map([["Code", { schema: {} }]]) }, NODE_DEFINITIONS)).toEqual(
    [],
  );
});
