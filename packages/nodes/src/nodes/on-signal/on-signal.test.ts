import { expect, test } from "vitest";
import { checkPipeline } from "../../index.ts";
import { NODE_DEFINITIONS } from "../../registry.ts";
import { DECLARED, fileOf } from "../../testing/trial.ts";

const handler = (id) => ({ id, type: "on-signal", config: { signal: "Paid" } });

test("a handler alone starts no run", () => {
  expect(checkPipeline(fileOf([handler("one")]), DECLARED, NODE_DEFINITIONS)).toMatchObject([{ code: "no-trigger" }]);
});

test("a signal has one handler", () => {
  const problems = checkPipeline(
    fileOf([{ id: "start", type: "manual" }, handler("one"), handler("two")]),
    DECLARED,
    NODE_DEFINITIONS,
  );
  expect(problems).toMatchObject([{ node: "two", message: expect.stringContaining('"one" already handles "Paid"') }]);
});
