import { describe, expect, test } from "vitest";
import { checkPipeline, declarationsWith, NODE_DEFINITIONS } from "../index.ts";
import { withFix } from "../testing/fixes.ts";
import { DAY, DECLARED, fileOf } from "../testing/trial.ts";

const params = (types) =>
  Object.entries(types).map(([name, type]) => ({
    name: name.replace("?", ""),
    type: type.replace("[]", ""),
    list: type.endsWith("[]"),
    optional: name.endsWith("?"),
  }));
const node = (id, type) => (config) => ({ id, type, config });
const start = (taken = {}, returned = {}) =>
  node("start", "manual")({ params: params(taken), returns: params(returned) });
const done = (output) => node("done", "finish")({ output });
const set = (values, id = "set") => node(id, "set")({ values });
const each = (items, id = "each") => node(id, "for-each")({ items });
const emit = (signal, payload, more) => node("emit", "emit-signal")({ signal, payload, ...more });
const call = (pipeline, payload, more) =>
  node("call", "call-pipeline")({ pipeline, ...(payload && { payload }), ...more });
const hold = (signal) => node("hold", "long-wait")({ signal, timeout: DAY });
const race = (...signals) =>
  node("race", "wait-for-any")({ branches: signals.map((signal) => ({ name: signal, signal })), timeout: DAY });
const gather = (...signals) => node("all", "wait-for-multiple")({ signals, timeout: DAY });
const code = (text) => node("script", "code")({ code: text });

const KNOWN = declarationsWith(
  {
    signals: new Map([
      ...DECLARED.signals,
      ["Signed", { strict: true, params: params({ by: "string", "size?": "Size" }) }],
    ]),
    models: new Map([
      ...DECLARED.models,
      ["Size", { schema: { enum: ["S", "L"] } }],
      ["Open", { schema: { type: "object", properties: { id: {} }, additionalProperties: true } }],
    ]),
    published: new Map([
      ["gone", { version: 2, archived: true, uses: [] }],
      ["drafted", { version: 0, uses: [] }],
      ["released", { version: 1, uses: [] }],
    ]),
  },
  Object.entries({
    "look-up": fileOf([start({ email: "string", "limit?": "integer" }, { score: "number" })]),
    waiter: fileOf([node("got", "receive-signal")({ signal: "Placed" }), hold("Paid")]),
  }),
  NODE_DEFINITIONS,
);
const check = (file) =>
  checkPipeline(file, declarationsWith(KNOWN, [["self", file]], NODE_DEFINITIONS), NODE_DEFINITIONS);
const amount = start({ amount: "number" });
const orders = start({ orders: "Order[]" });

describe("one mistake is one problem, and each of its fixes mends it", () => {
  test.each(
    [
      [
        "a misspelt parameter",
        [amount, done("{{ start.payload.amont > 1 && start.payload?.amont }}")],
        "undeclared-field",
        'Use "amount"',
        "Add the parameter",
      ],
      [
        "a parameter that needs brackets",
        [start({ "a mount": "number" }), done("{{ start.payload.amount }}")],
        "undeclared-field",
        'Use "a mount"',
        "Add the parameter",
      ],
      [
        "a signal's field",
        [start(), hold("Paid"), done("{{ hold.payload['amont'] }}")],
        "undeclared-field",
        'Use "amount"',
      ],
      ["a Model's field", [orders, done("{{ start.payload.orders[0].totl }}")], "undeclared-field", 'Use "total"'],
      ["a field of a number", [amount, done("{{ start.payload.amount.value }}")], "undeclared-field"],
      ["a list's length", [orders, done("{{ start.payload.orders.lenght }}")], "undeclared-field", 'Use "length"'],
      [
        "an item in a function",
        [orders, done("{{ start.payload.orders.filter(o => o.totl > 1).length }}")],
        "undeclared-field",
        'Use "total"',
      ],
      [
        "an item of reduce",
        [orders, done("{{ start.payload.orders.reduce((sum, o) => sum + o.totl, 0) }}")],
        "undeclared-field",
        'Use "total"',
      ],
      [
        "an item taken apart",
        [orders, done("{{ start.payload.orders.map(({ totl }) => totl) }}")],
        "undeclared-field",
        'Use "total"',
      ],
      [
        "a loop's item",
        [orders, each("{{ start.payload.orders }}"), done("{{ each.item.totl }}")],
        "undeclared-field",
        'Use "total"',
      ],
      [
        "a variable that is set under a second spelling",
        [start(), set({ count: 1 }), set({ coont: 2 }, "again"), done("{{ vars.count }}")],
        "undeclared-field",
        'Rename to "count"',
      ],
      [
        "a webhook's field",
        [
          node("hook", "webhook")({ path: "a", payloadFields: params({ amount: "number" }) }),
          done("{{ hook.payload.amont }}"),
        ],
        "undeclared-field",
        'Use "amount"',
        "Add the parameter",
      ],
      ["a variable that nothing sets", [start(), done("{{ vars.count }}")], "undeclared-field"],
      [
        "a misspelt variable",
        [start(), set({ count: 1 }), done("{{ vars.cuont }}")],
        "undeclared-field",
        'Use "count"',
      ],
      [
        "a field of a variable",
        [orders, set({ first: "{{ start.payload.orders[0] }}" }), done("{{ vars.first.totl }}")],
        "undeclared-field",
        'Use "total"',
      ],
      [
        "a variable of the wrong type",
        [start(), set({ sum: "none" }), emit("Paid", { amount: "{{ vars.sum }}" })],
        "type-mismatch",
      ],
      [
        "a misspelt part of an error",
        [start(), set({}), done("{{ set.error.mesage }}")],
        "undeclared-field",
        'Use "message"',
      ],
      [
        "a row that got a label",
        [start(), gather({ signal: "Paid", as: "money" }), done("{{ all.payload.Paid.amount }}")],
        "undeclared-field",
        'Use "money"',
      ],
      [
        "a slip beside a signal that declares nothing",
        [start(), race("Paid", "Other"), done("{{ race.payload.amont }}")],
        "undeclared-field",
        'Use "amount"',
      ],
      ["a misspelt field of an emit", [start(), emit("Paid", { amont: 1 })], "missing-field", 'Rename to "amount"'],
      ["a lenient emit without its field", [start(), emit("Paid", {})], "missing-field"],
      [
        "a strict emit without its field",
        [start({ by: "string" }), emit("Signed", {})],
        "missing-field",
        "Use start.payload.by",
      ],
      ["a strict emit outside its Model", [start(), emit("Signed", { by: "Ada", size: "XL" })], "type-mismatch"],
      ["a strict emit of text", [start(), emit("Signed", "Ada")], "type-mismatch"],
      [
        "an emit to a node that is not there",
        [start(), emit("Paid", { amount: 1 }, { node: "approval" })],
        "unknown-node",
        'Use "hold"',
      ],
      ["a misspelt pipeline", [start(), call("lookup", { email: "a" })], "unknown-pipeline", 'Use "look-up"'],
      ["an archived pipeline", [start(), call("gone")], "unknown-pipeline"],
      ["a pipeline that was never published", [start(), call("drafted")], "unknown-pipeline"],
      ["a pipeline with no Manual Start", [start(), call("waiter")], "unknown-pipeline"],
      ["a call with no payload", [start(), call("look-up")], "missing-field"],
      [
        "a call with a misspelt field",
        [start(), call("look-up", { emial: "a" })],
        "missing-field",
        'Rename to "email"',
      ],
      [
        "a call with a further field",
        [start(), call("look-up", { email: "a", colour: 1 })],
        "undeclared-field",
        'Remove "colour"',
      ],
      ["a call with a number for text", [start(), call("look-up", { email: 5 })], "type-mismatch", 'Use "5"'],
      [
        "a call with a whole payload that lacks a field",
        [amount, call("look-up", "{{ start.payload }}")],
        "missing-field",
      ],
      [
        "a call's output",
        [start(), call("look-up", { email: "a" }), done("{{ call.output.scroe }}")],
        "undeclared-field",
        'Use "score"',
      ],
      ["a call of itself", [amount, call("self", { amount: "1" })], "type-mismatch", "Use 1"],
      ["a Finish without what is returned", [start({}, { score: "number" }), done({})], "missing-field"],
      ["a Finish with another type", [start({}, { score: "number" }), done({ score: "{{ 1 > 2 }}" })], "type-mismatch"],
      ["Returns with no Finish", [start({}, { score: "number" })], "missing-field"],
      ["Returns of no known Model", [start({}, { "who?": "Customer" })], "invalid-config"],
      [
        "a parameter without its type",
        [node("start", "manual")({ params: [{ name: "a" }, ...params({ b: "any" })] }), done("{{ start.payload.a }}")],
        "invalid-config",
      ],
    ].map(([name, nodes, code, ...labels]) => [name, nodes, code, labels]),
  )("%s", (_, nodes, code, labels) => {
    const file = fileOf(nodes);
    const problems = check(file);
    expect(problems.map((problem) => problem.code)).toEqual([code]);
    const { fixes = [] } = problems[0];
    expect(fixes.map(({ label }) => label)).toEqual(labels);
    for (const fix of fixes) expect(check(withFix(file, fix))).toEqual([]);
  });
});

describe("what may be right is let through", () => {
  test.each([
    ["any field where none is declared", [start(), hold("Other"), done("{{ start.payload.a.b + hold.payload.c }}")]],
    ["a Model that allows more", [start({ one: "Open" }), done("{{ start.payload.one.ids }}")]],
    [
      "methods, indexes and computed names",
      [orders, done("{{ start.payload.orders.at(0).id.trim()[0] + start.payload[run.key] }}")],
    ],
    [
      "what is spread into an object",
      [start(), set({ all: "{{ { a: 1, ...start.payload, b: 2 } }}" }), done("{{ vars.all.c }}")],
    ],
    [
      "a variable that changes its shape",
      [start(), set({ a: { b: 1 } }), set({ a: { c: 1 } }, "again"), done("{{ vars.a.c }}")],
    ],
    ["variables that data names", [start(), set("{{ start.payload }}"), done("{{ vars.any }}")]],
    [
      "a variable that reads itself",
      [start(), set({ n: "{{ (vars.n ?? 0) + 1 }}" }), emit("Paid", { amount: "{{ vars.n }}" })],
    ],
    ["items that differ", [start(), each([{ a: 1 }, { b: 2 }]), done("{{ each.item.b }}")]],
    ["loops that read each other", [start(), each("{{ other.item }}"), each("{{ each.item }}", "other")]],
    ["an error's details", [start(), call("look-up", { email: "a" }), done("{{ call.error.runId }}")]],
    ["a field of a signal that declares nothing", [start(), race("Paid", "Other"), done("{{ race.payload.reason }}")]],
    ["an emit with a further field", [start(), emit("Paid", { amount: 1, note: "x" })]],
    [
      "a computed number for a whole one",
      [amount, call("look-up", "{{ { email: 'a', limit: start.payload.amount / 2 } }}")],
    ],
    ["a pipeline that data chooses", [start(), call("{{ start.payload.id }}", { a: 1 })]],
    ["a pipeline whose signature is not known", [start(), call("released", { a: 1 })]],
    ["an emit to a node whose pipeline is still to come", [start(), emit("Other", {}, { node: "later" })]],
    ["code that awaits and returns", [start(), code("return await input // done")]],
  ])("%s", (_, nodes) => {
    expect(check(fileOf(nodes))).toEqual([]);
  });
});

test.each([
  ["let a = 1;\nlet b = ;", "on line 2: Unexpected token"],
  ["if (input) {", "at its end"],
])("the code %j does not publish", (text, words) => {
  expect(check(fileOf([start(), code(text)]))).toMatchObject([
    { field: "code", message: expect.stringContaining(words) },
  ]);
});

test("a file on its own is not held to pipelines that it cannot see", () => {
  expect(checkPipeline(fileOf([start(), call("elsewhere")]), DECLARED, NODE_DEFINITIONS)).toEqual([]);
});

test("a call's pins are its pipeline's parameters and what that returns", () => {
  const { inputs, outputs } = NODE_DEFINITIONS.get("call-pipeline");
  const paths = (pins) => pins({ pipeline: "look-up" }, KNOWN).map(({ path }) => path.join("."));
  expect([paths(inputs), paths(outputs)]).toEqual([
    ["payload.email", "payload.limit"],
    ["runId", "output", "output.score", "uncertain", "idempotencyKey"],
  ]);
});

test("a chain of 4,000 loops, each over the item of the next, is checked", () => {
  const loops = Array.from({ length: 4000 }, (_, n) => each(`{{ loop${(n + 1) % 4000}.item }}`, `loop${n}`));
  expect(check(fileOf([start(), ...loops]))).toEqual([]);
});
