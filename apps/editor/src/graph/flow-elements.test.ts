import { waitingFor } from "@signalbox/testing";
import { expect, test } from "vitest";
import { createShaper } from "./card-shape.ts";
import { canvasNodes, canvasWires, createKeeper } from "./flow-elements.ts";
import { withPositions } from "./layout.ts";

const NONE = { signals: new Map(), models: new Map() };
const edited = (file, id, fields) => ({
  ...file,
  nodes: file.nodes.map((node) => (node.id === id ? { ...node, ...fields } : node)),
});

test.each([
  ["moving a card", { position: { x: 640, y: 16 } }],
  ["changing a field", { config: { output: "{{ hold.payload }}", unknown: 1 } }],
])("%s gives React Flow one new element, so nothing else renders again", (_, fields) => {
  const [shape, keep] = [createShaper(), createKeeper()];
  const elements = (file) =>
    keep([...canvasNodes(file, shape(file, NONE), {}), ...canvasWires(file, shape(file, NONE), {})]);
  const file = withPositions(waitingFor("Paid"), NONE);
  const before = elements(file);
  const renewed = elements(edited(file, "done", fields)).filter((element) => !before.includes(element));
  expect(renewed.map(({ id }) => id)).toEqual(["done"]);
});

test("a path typed into any field draws a wire, to a pin of that field's own", () => {
  const timeout = { value: "{{ start.payload.days }}", unit: "days" };
  const file = edited(waitingFor("Paid", { timeout }), "done", {
    config: { output: { why: "{{ hold.error.code }}" } },
  });
  const wires = canvasWires(file, createShaper()(file, NONE), {}).filter(({ id }) => id.startsWith("data:"));
  expect(wires.map(({ sourceHandle, targetHandle }) => `${sourceHandle} ${targetHandle}`)).toEqual([
    "output:payload input:key",
    "output:payload input:timeout/value",
    "output:error/code input:output/why",
  ]);
});
