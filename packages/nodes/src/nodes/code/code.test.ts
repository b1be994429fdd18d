import { expect, test } from "vitest";
import { objections, trial } from "../../testing/trial.ts";

test("braces in the code are code", () => {
  const code = "if (input) {{ return 1; }}";
  expect(objections("code", { code })).toEqual([]);
  expect(trial("code", { code }).config).toEqual({ code, timeout: { value: 30, unit: "seconds" } });
  expect(trial("code", { code }).run()).toEqual({ do: "call", lane: "code" });
});

test("its timeout cannot pass the limit", () => {
  expect(objections("code", { code: "return 1", timeout: { value: 1, unit: "minutes" } })).toEqual([
    "timeout: Timeout must be at most 30 seconds.",
  ]);
  expect(objections("code", { code: "return 1", timeout: { value: 1, unit: "{{ start.payload.unit }}" } })).toEqual([]);
});
