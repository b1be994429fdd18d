import { sequence } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { datumAt } from "../../../expressions/data-tree.ts";
import { matchingRows, treeRows } from "./picker-rows.ts";
import { scopeAt } from "./scope.ts";

const file = sequence(
  {
    first: { type: "set", values: { total: "{{ start.payload.n * 2 }}" } },
    second: { type: "set", values: { more: "{{ vars.total + 1 }}" } },
    each: { type: "for-each", items: [] },
    call: { type: "http-request" },
  },
  "each:each -> body",
);
file.nodes.push({ id: "body", type: "code" });
const surroundings = {
  file,
  declarations: { signals: new Map(), models: new Map() },
  samples: { start: { payload: { n: 21, customer: { city: "Oslo" } } } },
  secretNames: ["token"],
  env: {},
};
const namesAt = (node, deferred) => scopeAt(node, surroundings, deferred).roots.map(({ path }) => path[0]);

test("a node sees what comes before it, the nearest first, and secrets only if it may read them", () => {
  expect(namesAt("second")).toEqual(["first", "start", "vars", "run", "env"]);
  expect(namesAt("call")).toEqual(["each", "second", "first", "start", "vars", "run", "env", "secrets"]);
});

test("For Each's result sees the loop's body, and not what follows the loop", () => {
  expect(namesAt("each", true)).toEqual(["each", "body", "second", "first", "start", "vars", "run", "env"]);
});

test("variables get their samples from the expressions that set them, in order", () => {
  expect(datumAt(scopeAt("call", surroundings).roots, ["vars"]).sample).toEqual({ total: 42, more: 43 });
});

test("a variable that is set from a node without a sample has none either", () => {
  expect(datumAt(scopeAt("call", { ...surroundings, samples: {} }).roots, ["vars"]).sample).toEqual({});
});

test("a handler's branch sees the variables of the main branch", () => {
  const nodes = [...file.nodes, { id: "handler", type: "on-signal" }, { id: "reply", type: "finish" }];
  const handled = { ...file, nodes, edges: [...file.edges, { from: "handler", to: "reply" }] };
  const { type } = datumAt(scopeAt("reply", { ...surroundings, file: handled }).roots, ["vars"]);
  expect(Object.keys(type.properties)).toEqual(["total", "more"]);
});

test("the picker opens down to parameters, and further when asked", () => {
  const ids = (...toggled) => treeRows(scopeAt("first", surroundings).roots, new Set(toggled)).map(({ id }) => id);
  expect(ids()).toEqual(["start", "start.payload", "start.payload.n", "start.payload.customer", "run"]);
  expect(ids("start.payload.customer")).toContain("start.payload.customer.city");
});

test("the picker finds a field by its sample value", () => {
  expect(matchingRows(scopeAt("call", surroundings).roots, "oslo").map(({ id }) => id)).toEqual([
    "start.payload.customer.city",
  ]);
});

test("a node's error is offered only if its Error pin is wired", () => {
  const offered = (edges) =>
    matchingRows(scopeAt("call", { ...surroundings, file: { ...file, edges } }).roots, "error.code");
  expect(offered(file.edges)).toEqual([]);
  expect(offered([...file.edges, { from: "first", pin: "error", to: "call" }])).toMatchObject([
    { id: "first.error.code" },
  ]);
});
