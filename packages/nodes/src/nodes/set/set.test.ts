import { expect, test } from "vitest";
import { trial } from "../../testing/trial.ts";

test("all values read the vars as they were", () => {
  const { vars } = trial("set", { values: { a: "{{ vars.b }}", b: "{{ vars.a }}" } }, { vars: { a: 1, b: 2 } }).run();
  expect(vars).toEqual({ a: 2, b: 1 });
});
