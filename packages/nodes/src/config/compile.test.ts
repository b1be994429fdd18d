import { expect, test } from "vitest";
import { DAY, definitionOf, faultOf, scopeOf, trial } from "../testing/trial.ts";
import { compileConfig } from "./compile.ts";

const compiled = (type, written, ids = []) => compileConfig(definitionOf(type), written, new Set(ids));

test("a literal field is never read as an expression, at any depth", () => {
  const config = compiled("wait-for-any", { branches: [{ name: "{{ a }}", signal: "{{ b }}", key: "{{ c }}" }] });
  expect(config.roots).toEqual(["c"]);
  expect(config.evaluate(scopeOf({ c: 1 }))).toEqual({ branches: [{ name: "{{ a }}", signal: "{{ b }}", key: 1 }] });
});

test("data cannot stand in for the rows that name signals", () => {
  for (const signals of ["{{ rows }}", ["{{ rows[0] }}"]]) {
    expect(
      faultOf(() => trial("wait-for-multiple", { signals, timeout: DAY }, { rows: [{ signal: "Paid" }] })),
    ).toMatchObject({ code: "invalid-config" });
  }
});

test("a payload's field named signal or code is data", () => {
  const { payload } = trial("emit-signal", { signal: "S", payload: { signal: "{{ 1 }}", code: "{{ 2 }}" } }).config;
  expect(payload).toEqual({ signal: 1, code: 2 });
});

test("a deferred field is compiled apart", () => {
  const config = compiled("for-each", { items: [1], result: "{{ each.item }}" });
  expect([config.constant, config.roots, config.evaluate(scopeOf({}))]).toEqual([true, [], { items: [1] }]);
  expect(config.deferred.result.evaluate(scopeOf({ each: { item: 5 } }))).toBe(5);
});

test("a node's id shadows a global", () => {
  expect(compiled("finish", { output: "{{ Math.PI }}" }, ["Math"]).evaluate(scopeOf({ Math: { PI: 3 } }))).toEqual({
    output: 3,
  });
});

test.each([
  ["emit-signal", "payload", { signal: "S" }, {}],
  ["for-each", "items", {}, []],
  ["set", "values", {}, {}],
  ["finish", "output", {}, {}],
])("the %s node's %s passes without a copy", (type, field, rest, value) => {
  expect(trial(type, { ...rest, [field]: "{{ value }}" }, { value }).config[field]).toBe(value);
});

test("a value of the wrong type is refused in the side panel's words", () => {
  const fault = faultOf(() =>
    trial("long-wait", { signal: "S", timeout: { value: "{{ days }}", unit: "days" } }, { days: "two" }),
  );
  expect(fault).toMatchObject({ code: "invalid-config", message: "Timeout › value must be a number, but is text." });
});
