import { expect, test } from "vitest";
import { objections, trial } from "../../testing/trial.ts";

const cases = [
  { name: "one", equals: 1 },
  { name: "again", equals: 1 },
  { name: "none", equals: null },
  { name: "pair", equals: { a: [1], b: 2 } },
];

test.each([
  [1, "one"],
  ["1", "out"],
  [null, "none"],
  [{ b: 2, a: [1] }, "pair"],
  [{ a: [1], b: 2, c: 3 }, "out"],
  [{ a: [1, 2], b: 2 }, "out"],
])("%j takes the pin %s", (value, pin) => {
  expect(trial("switch", { value: "{{ value }}", cases }, { value }).run()).toEqual({ do: "next", pin });
});

test("a case cannot take a fixed pin's name", () => {
  expect(objections("switch", { value: 1, cases: [{ name: "out", equals: 1 }] })).toEqual([
    expect.stringMatching(/^cases.0.name:/),
  ]);
});
