import { expect, test } from "vitest";
import { NODE_DEFINITIONS } from "../registry.ts";
import { fileOf } from "../testing/trial.ts";
import { dataWires, upstreamOf } from "./wires.ts";

test("a data wire is a field whose whole value is one path into a node", () => {
  const input = {
    list: ["{{ start.payload.a }}"],
    text: "a {{ start.payload.b }}",
    sum: "{{ start.payload.c + 1 }}",
    v: "{{ vars.d }}",
  };
  const file = fileOf([
    { id: "start", type: "manual" },
    { id: "script", type: "code", config: { code: "{{ start.payload }}", input } },
  ]);
  expect(dataWires(file, NODE_DEFINITIONS)).toEqual([
    { from: "start", output: ["payload", "a"], to: "script", input: ["input", "list", "0"] },
  ]);
});

test("upstream nodes come nearest first, through cycles too", () => {
  const file = fileOf([], "a b", "b c", "c d", "c b", "a aside");
  expect([[...upstreamOf(file, "d")], [...upstreamOf(file, "b")]]).toEqual([
    ["c", "b", "a"],
    ["a", "c", "b"],
  ]);
});
