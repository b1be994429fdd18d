import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzeTemplate, isNodeId, pathExpression, renameReferences, wirePath } from "../index.ts";

test("analysis gives the place of each expression, reference and error, and goes on after an error", () => {
  const text = "Hi {{ a.b[0].map(x => x.y + c?.['d e'][i].f) }} {{ 1 + }} {{ Math.abs(z = 1) }} {{ last }}";
  const { expressions, references, errors } = analyzeTemplate(text);
  const written = ({ from, to }) => text.slice(from, to);
  expect(expressions.map(written).slice(1)).toEqual(["{{ 1 + }}", "{{ Math.abs(z = 1) }}", "{{ last }}"]);
  expect(references.map((reference) => [written(reference), reference.path])).toEqual([
    ["a.b[0]", ["a", "b", 0]],
    ["c?.['d e']", ["c", "d e"]],
    ["i", ["i"]],
    ["last", ["last"]],
  ]);
  expect(errors.map(written)).toEqual(["{{ 1 + }}", "z = 1"]);
});

test("a global is a reference only if a node has its name", () => {
  expect(analyzeTemplate("{{ Math.PI }}").references).toEqual([]);
  expect(analyzeTemplate("{{ Math.PI }}", { names: new Set(["Math"]) }).references).toHaveLength(1);
});

test("a wire is a whole text that is one path", () => {
  expect(wirePath("{{ start.payload?.list[0]['a b'] }}")).toEqual(["start", "payload", "list", "0", "a b"]);
  expect(wirePath("{{ now.payload }}")).toEqual(["now", "payload"]);
  for (const text of [
    "a.b",
    "{{ a }} ",
    "{{ a }}{{ b }}",
    "{{ a[b] }}",
    "{{ a.b() }}",
    "{{ Math.PI }}",
    "{{ undefined }}",
    "{{ a. }}",
  ]) {
    expect(wirePath(text), text).toBeUndefined();
  }
});

test("any path can be written and read back", () => {
  expect(pathExpression(["start", "payload", "a b", 0, "1", "01", "größe"])).toBe(
    'start.payload["a b"][0][1]["01"].größe',
  );
  const step = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string(),
    fc.constantFrom("}}", "__proto__", "new", "1e3", "9".repeat(30)),
  );
  const roundTrip = (steps) => expect(wirePath(`{{ ${pathExpression(["a", ...steps])} }}`)).toEqual(["a", ...steps]);
  fc.assert(
    fc.property(fc.array(step), (steps) => void roundTrip(steps)),
    { seed: 7, numRuns: 500 },
  );
});

test("a node's id is an identifier that an expression can read", () => {
  for (const name of ["start", "_a1", "$", "größe", "Math", "package", "constructor"])
    expect(isNodeId(name), name).toBe(true);
  for (const name of [
    "",
    "1a",
    "a-b",
    "a b",
    "if",
    "new",
    "null",
    "true",
    "this",
    "undefined",
    "vars",
    "run",
    "secrets",
  ]) {
    expect(isNodeId(name), name).toBe(false);
  }
});

test.each([
  ["a {{ a.a + x.a + 'a' }} {{a}}", "a {{ b.a + x.a + 'a' }} {{b}}"],
  ["{{ { a, k: a, [a]: 1 } }}", "{{ { a: b, k: b, [b]: 1 } }}"],
  ["{{ a.map(a => a.n) }}", "{{ b.map(a => a.n) }}"],
  ["{{ x.map(b => b + a + b2) }}", "{{ x.map(b3 => b3 + b + b2) }}"],
  ["{{ x.map(({ b = a }) => ({ b })) }}", "{{ x.map(({ b: b2 = b }) => ({ b: b2 })) }}"],
  ["{{ a.map(b => b) }}", "{{ b.map(b => b) }}"],
  ["{{ a + }} {{ a }}", "{{ a + }} {{ b }}"],
  ["{{ now.payload + a }}", "{{ now.payload + b }}"],
])("renaming a to b turns %s into %s", (before, after) => {
  expect(renameReferences(before, new Map([["a", "b"]]))).toBe(after);
});

test("renames happen at once, at any depth, and leave untouched parts identical", () => {
  const value = { list: ["{{ a + b + now.n + now() }}"], same: { c: "{{ c }}" } };
  const renamed = renameReferences(value, new Map(Object.entries({ a: "b", b: "a", now: "later" })));
  expect(renamed.list).toEqual(["{{ b + a + later.n + now() }}"]);
  expect(renamed.same).toBe(value.same);
});
