import { NODE_DEFINITIONS, planRename } from "@signalbox/nodes";
import { graph, waitingFor } from "@signalbox/testing";
import { expect, test } from "vitest";
import { describeDiff, diffFiles, isEmptyDiff } from "./diff.ts";

const renamed = (file, from, to) =>
  planRename({ kind: "node", pipeline: "p", from, to }, file, {}, NODE_DEFINITIONS).follow("p", file).file;

test("a changed field is named by its label, with both values", () => {
  const diff = diffFiles(waitingFor("Paid"), waitingFor("Paid", { key: "fixed" }));
  expect(diff.nodes).toMatchObject([
    {
      kind: "changed",
      node: { id: "hold" },
      fields: [{ label: "Signal ID", before: "{{ start.payload.key }}", after: "fixed" }],
    },
  ]);
});

test("positions, notes and the order of a config's fields are no change", () => {
  const before = waitingFor("Paid");
  const nodes = before.nodes.map((node) => ({
    ...node,
    position: { x: 1, y: 2 },
    config: Object.fromEntries(Object.entries(node.config).reverse()),
  }));
  const notes = [{ id: "note", text: "Hello", position: { x: 0, y: 0 } }];
  expect(isEmptyDiff(diffFiles(before, { ...before, nodes, notes }))).toBe(true);
});

test("nodes and wires that come and go are counted, and so is a new order of parallel branches", () => {
  const [start, step] = [{ type: "manual" }, { type: "join" }];
  const before = graph({ start, a: step, b: step, old: step }, "start -> a", "start -> b -> old");
  const after = graph({ start, a: step, b: step, c: step, d: step }, "start -> b", "start -> a -> c");
  expect(describeDiff(diffFiles(before, after))).toBe(
    "2 nodes added, 1 node removed, 1 wire added, 1 wire removed, 1 setting changed",
  );
});

test("a change deep in a value is named by its path, and the rest is left out", () => {
  const calling = (price) =>
    graph({ call: { type: "http-request", body: { items: [{ price: 1 }, { price, sku: "a" }] } } });
  expect(diffFiles(calling(2), calling(3)).nodes[0].fields).toEqual([
    { label: "Body › items › 2 › price", before: 2, after: 3 },
  ]);
});

test("renamed nodes are renames, and the wires and expressions that followed them are no change", () => {
  const before = waitingFor("Paid");
  const after = renamed(renamed(before, "start", "order"), "hold", "payment");
  const diff = diffFiles(before, after, "p");
  expect(describeDiff(diff)).toBe("2 nodes renamed");
  expect(diff.nodes).toMatchObject([
    { formerId: "start", node: { id: "order" }, fields: [] },
    { formerId: "hold", node: { id: "payment" }, fields: [] },
  ]);
});

test("a node that is renamed and edited shows both", () => {
  const after = renamed(waitingFor("Paid", { key: "fixed" }), "hold", "payment");
  expect(diffFiles(waitingFor("Paid"), after, "p").nodes).toMatchObject([
    { kind: "renamed", formerId: "hold", fields: [{ label: "Signal ID", after: "fixed" }] },
  ]);
});
