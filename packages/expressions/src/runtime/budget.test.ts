import { describe, expect, test } from "vitest";
import { evaluate, scopeOf } from "../evaluate.fixture.ts";
import { compileValue } from "../index.ts";
import { HOSTILE, HOSTILE_LOOPS } from "./budget.fixture.ts";
import { allocate, BYTES, spend, WORK } from "./budget.ts";

const PAST_A_LIMIT = /too much work|too much memory|larger than 16 MiB|too deeply|nested more than 200|too large/;

const titled = (sources) => sources.map((source) => [source.slice(0, 150), source]);

test.each(titled(HOSTILE))("a limit stops %s", (_, source) => {
  expect(() => evaluate(source)).toThrow(PAST_A_LIMIT);
});

// A step that is not paid for shows as a test that times out. A tenth of the budget in a tenth of the time shows it too.
test.each(titled(HOSTILE_LOOPS))("a limit stops the loop %s", { timeout: 6000 }, (_, source) => {
  const read = () => {
    spend(WORK * 0.9);
    allocate(BYTES * 0.9);
    return null;
  };
  const loop = compileValue(`{{ (useUpNineTenths, ${source}) }}`);
  expect(() => loop.evaluate({ ...scopeOf({}), read })).toThrow(PAST_A_LIMIT);
});

test("each evaluation has a fresh budget", () => {
  expect(() => evaluate("(f => f(f))(f => f(f))")).toThrow();
  expect(evaluate("[1, 2].map(n => n + 1)")).toEqual([2, 3]);
});

test("a pattern that makes JavaScript backtrack for ever is answered", () => {
  expect(evaluate("/^(a+)+$/.test('a'.repeat(5000) + '!')")).toBe(false);
});

test("what a value's expressions build together is held to the limits on size and depth", () => {
  const scope = scopeOf({ text: "x".repeat(9 * 2 ** 20), deep: JSON.parse("[".repeat(200) + "]".repeat(200)) });
  for (const value of [["{{ text }}", "{{ text }}"], "{{ text }}{{ text }}", "{{ [deep] }}", { a: "{{ deep }}" }]) {
    expect(() => compileValue(value).evaluate(scope)).toThrow(PAST_A_LIMIT);
  }
  expect(compileValue("{{ deep.slice() }}").evaluate(scope)).toEqual(scope.read("deep"));
});

describe("ordinary work on 100,000 items fits the budget", () => {
  const rows = Array.from({ length: 1e5 }, (_, i) => {
    const n = (i * 7919) % 100_003;
    return { id: i, n, name: `Customer ${n}`, price: n / 8, tags: ["a", "b"], city: `City ${n % 50}` };
  });
  test.each([
    "rows.map(r => ({ id: r.id, total: r.n * r.price, label: r.name + ' of ' + r.city }))",
    "rows.map(r => ({ ...r, paid: true }))",
    "rows.filter(({ n, name }) => n > 5 && name.toLowerCase().includes('7'))",
    "rows.reduce((sum, r) => sum + r.price, 0)",
    "rows.reduce((text, r) => text + r.name + '\\n', '').split('\\n')",
    "rows.sort((a, b) => a.n - b.n)",
    "rows.sort((a, b) => a.name.localeCompare(b.name))",
    "rows.map(r => r.name).sort()",
    "rows.map(r => r.price.toFixed(2)).join()",
    "rows.filter(r => /^Customer 1/.test(r.name)).length",
    "rows.map(r => r.name).join(' ').slice(0, 5e5).replace(/\\s+/g, '-')",
    "Math.max(...rows.map(r => r.n))",
    "Object.keys(Object.fromEntries(rows.map(r => [r.name, r.id])))",
    "JSON.parse(JSON.stringify(rows)).length",
  ])("%s", (source) => {
    const expected = new Function("rows", `return ${source}`)([...rows]);
    expect(JSON.stringify(evaluate(source, { rows })) === JSON.stringify(expected)).toBe(true);
  });

  test("and so does turning 8 MB into JSON or base64", () => {
    const data = { text: "x".repeat(8 * 2 ** 20) };
    expect(evaluate("JSON.stringify({ text }).length", data)).toBe(8 * 2 ** 20 + 11);
    expect(evaluate("base64Encode(text).length", data)).toBe(11_184_812);
  });
});
