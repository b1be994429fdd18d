import { expect, test } from "vitest";
import { dataUnderNewNames, renamesBetween, withRecordedRenames } from "./renames.ts";

const fileOf = (...ids) => ({ format: 1, name: "", nodes: ids.map((id) => ({ id, type: "join" })), edges: [] });
function renamed(file, pair, ...later) {
  if (!pair) return file;
  const [from, to] = pair.split(">");
  const nodes = file.nodes.map((node) => (node.id === from ? { ...node, id: to } : node));
  return renamed(withRecordedRenames({ ...file, nodes }, [{ from, to }]), ...later);
}
const withNodes = (file, ...ids) => ({ ...file, nodes: fileOf(...ids).nodes });
const between = (one, other) => Object.fromEntries(renamesBetween(one, other));

test("a chain of renames maps any two versions, forwards and back", () => {
  const first = fileOf("a", "x");
  const second = renamed(first, "a>b");
  const third = renamed(second, "b>c");
  expect([between(first, third), between(second, third), between(third, first)]).toEqual([
    { a: "c" },
    { b: "c" },
    { c: "a" },
  ]);
});

test("two nodes can swap their names", () => {
  const swapped = renamed(fileOf("a", "b"), "a>spare", "b>a", "spare>b");
  expect(between(fileOf("a", "b"), swapped)).toEqual({ a: "b", b: "a" });
  expect(between(swapped, fileOf("a", "b"))).toEqual({ a: "b", b: "a" });
});

test("a version that began from a restored one maps to the version that was left", () => {
  expect(between(renamed(fileOf("a"), "a>b"), renamed(fileOf("a"), "a>c"))).toEqual({ b: "c" });
});

test("a node is not mistaken for another that has or had its name", () => {
  const reused = withNodes(renamed(fileOf("a"), "a>b"), "b", "a");
  expect(between(reused, fileOf("a"))).toEqual({ b: "a", a: null });
  expect(between(fileOf("a", "b"), renamed(fileOf("a"), "a>b"))).toEqual({ a: "b", b: null });
  expect(between(reused, withNodes(reused, "a"))).toEqual({});
});

test("a name that was changed by hand is no rename", () => {
  expect(between(fileOf("a"), fileOf("b"))).toEqual({});
});

test("a rename that is taken back leaves the file as it was", () => {
  expect(renamed(fileOf("a"), "a>b", "b>a")).toEqual(fileOf("a"));
});

test("a run's data follows renamed nodes, variables and fields", () => {
  const renames = [
    { in: ["start", "payload"], from: "amount", to: "total" },
    { from: "start", to: "order" },
    { in: ["vars"], from: "n", to: "count" },
  ];
  const [old, current] = [
    { start: { payload: { amount: 5 } }, vars: { n: 1 } },
    { order: { payload: { total: 5 } }, vars: { count: 1 } },
  ];
  expect(dataUnderNewNames(old, {}, { renames })).toEqual(current);
  expect(dataUnderNewNames(current, { renames }, {})).toEqual(old);
});
