import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { checkPipeline } from "../check/check-pipeline.ts";
import { declarationsWith } from "../graph/declarations.ts";
import { NODE_DEFINITIONS } from "../registry.ts";
import { extractPipeline } from "./extract.ts";

const DECLARED = {
  signals: new Map([["Paid", { params: [{ name: "by", type: "string" }] }]]),
  models: new Map([["Line", { schema: { type: "object", properties: { sku: { type: "string" } } } }]]),
};
const DAY = { value: 1, unit: "days" };
const start = {
  type: "manual",
  params: [
    { name: "id", type: "string" },
    { name: "lines", type: "Line", list: true },
  ],
};
const step = { type: "delay", duration: DAY };
const hold = { type: "long-wait", signal: "Paid", timeout: DAY, continueOnTimeout: true };
const extract = (file, ids) =>
  extractPipeline(
    file,
    new Set(ids.split(" ")),
    { caller: "main", callee: "part", name: "Part" },
    DECLARED,
    NODE_DEFINITIONS,
  );
const configOf = (file, id) => file.nodes.find((node) => node.id === id).config;

test("what crosses the border becomes typed parameters and returns, and both files pass the checks", () => {
  const file = graph(
    {
      start,
      hold: { ...hold, key: "{{ (start.payload).id }}-{{ start.payload.lines[0].sku }}" },
      rest: step,
      done: { type: "finish", output: "{{ [1].map(child => hold.payload.by + child) }}" },
    },
    "start -> hold -> rest -> done",
  );
  const { caller, callee, signature } = extract(file, "hold rest");
  expect(signature).toEqual({ params: start.params, returns: [{ name: "by", type: "string" }] });
  expect(configOf(callee, "hold").key).toBe("{{ (start.payload.id) }}-{{ start.payload.lines[0].sku }}");
  expect(configOf(callee, "start").strict).toBeUndefined();
  expect(configOf(caller, "done").output).toBe("{{ [1].map(child2 => child.output.by + child2) }}");
  expect(caller.edges.map(({ from, to }) => `${from} ${to}`)).toEqual(["start child", "child done"]);
  expect(
    checkPipeline(caller, declarationsWith(DECLARED, [["part", callee]], NODE_DEFINITIONS), NODE_DEFINITIONS),
  ).toEqual([]);
});

test("a value that may be missing is not refused by the new pipeline, and the run's own id is passed in", () => {
  const file = graph(
    { start, hold, again: { ...hold, key: "{{ hold.payload.by }}{{ run.id }}" } },
    "start -> hold -> again",
  );
  const { caller, callee } = extract(file, "again");
  expect(configOf(callee, "start").strict).toBe(false);
  expect(configOf(caller, "child").payload).toEqual({ by: "{{ hold.payload.by }}", id: "{{ run.id }}" });
});

const NODES = {
  start,
  ...{ a: step, b: step, c: step, hold },
  ask: { type: "if", condition: true },
  meet: { type: "join" },
  each: { type: "for-each", items: [1] },
  count: { type: "set", values: { n: "{{ (vars.n ?? 0) + 1 }}" } },
  tell: { type: "finish", output: "{{ vars.n }}" },
  done: { type: "finish" },
  wrong: { type: "delay" },
};
function wired(wires) {
  const ids = new Set(wires.match(/(?<![:\w])\w+/g));
  return graph(Object.fromEntries([...ids].map((id) => [id, NODES[id]])), ...wires.split(", "));
}

test.each([
  ["start -> ask, ask:true -> a -> done, ask:false -> done", "ask a"],
  ["start -> a -> b -> meet -> done, a -> c -> meet", "a b c meet"],
  ["start -> each -> done, each:each -> a", "each a"],
  ["start -> hold -> done, hold:waiting -> a", "hold a"],
  ["start -> each -> done, each:each -> a -> b", "a b"],
])("%s lets go of %s", (wires, ids) => {
  const { caller, callee } = extract(wired(wires), ids);
  expect(
    checkPipeline(caller, declarationsWith(DECLARED, [["part", callee]], NODE_DEFINITIONS), NODE_DEFINITIONS),
  ).toEqual([]);
});

test.each([
  ["start -> a", "start a", /"start" is a trigger/],
  ["start -> a -> done", "a done", /"done" completes this run/],
  ["start -> a -> b -> c", "a c", /begins at both "a" and "c"/],
  ["start -> ask, ask:true -> a, ask:false -> b", "ask", /either to "a" or to "b"/],
  ["start -> ask, ask:true -> done", "ask", /ends at the False pin of "ask"/],
  ["start -> a -> b -> done, a -> c -> done", "a b c", /side by side at "a"/],
  ["start -> each, each:each -> a", "each", /Done pin|whole branch/],
  ["start -> a -> meet, start -> b -> meet", "meet", /joins branches/],
  ["start -> count -> tell", "count", /variable "n", which "tell" uses too/],
  ["start -> each, each:each -> count", "count", /from one pass to the next/],
  ["start -> wrong", "wrong", /problem at "wrong"/],
])("%s does not let go of %s", (wires, ids, reason) => {
  expect(() => extract(wired(wires), ids)).toThrow(reason);
});
