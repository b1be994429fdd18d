import { fileDeclarations } from "@signalbox/nodes";
import { TEMPLATES } from "@signalbox/nodes/examples";
import { graph, sequence, waitingFor } from "@signalbox/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CARD, createShaper } from "./card-shape.ts";
import { withPositions } from "./layout.ts";

const NONE = { signals: new Map(), models: new Map() };
const positionsOf = (file) =>
  Object.fromEntries(withPositions(file, NONE).nodes.map(({ id, position }) => [id, position]));

function overlapping(file) {
  const { shapes } = createShaper()(file, NONE);
  const boxes = withPositions(file, NONE).nodes.map(({ id, position }) => ({
    id,
    ...position,
    height: shapes.get(id).height,
  }));
  const covers = (a, b) => a !== b && Math.abs(a.x - b.x) < CARD.width && a.y <= b.y && b.y < a.y + a.height;
  return boxes.filter((one) => boxes.some((other) => covers(one, other))).map(({ id }) => id);
}

test("the main chain is one straight line, whatever the order of the edges, with side branches below it", () => {
  const file = waitingFor("Paid");
  file.nodes.unshift({ id: "late", type: "fail" });
  file.edges.unshift({ from: "hold", pin: "timeout", to: "late" });
  const { start, hold, done, late } = positionsOf(file);
  expect([start.y, hold.y, done.y]).toEqual([0, 0, 0]);
  expect([start.x < hold.x, hold.x < done.x, late.x === done.x, late.y > done.y]).toEqual([true, true, true, true]);
});

test("a cycle runs from left to right from where it is entered", () => {
  const step = { type: "delay" };
  const { start, a, b } = positionsOf(
    graph({ b: step, a: step, start: { type: "manual" } }, "b -> a", "start -> a -> b"),
  );
  expect([start.x < a.x, a.x < b.x]).toEqual([true, true]);
});

test("nodes that have a position keep it", () => {
  const file = waitingFor("Paid");
  file.nodes[0].position = { x: 7, y: 9 };
  expect([positionsOf(file).start, overlapping(file)]).toEqual([{ x: 7, y: 9 }, []]);
});

test("no two cards overlap, in any graph and with any names", () => {
  const ids = ["constructor", "__proto__", "7", "a", "b", "c", "d", "e"];
  const cases = Array.from({ length: 14 }, (_, index) => ({ name: `case${index}`, equals: index }));
  const kinds = fc.constantFrom(
    { type: "manual" },
    { type: "long-wait" },
    { type: "switch", config: { cases } },
    { type: "odd" },
  );
  const edges = fc.array(
    fc.record({ from: fc.constantFrom(...ids), to: fc.constantFrom(...ids, "gone") }, { noNullPrototype: true }),
  );
  fc.assert(
    fc.property(fc.array(kinds, { minLength: 8, maxLength: 8 }), edges, (chosen, edges) => {
      expect(
        overlapping({ format: 1, name: "", nodes: chosen.map((kind, index) => ({ id: ids[index], ...kind })), edges }),
      ).toEqual([]);
    }),
    { seed: 3, numRuns: 60 },
  );
});

test("a chain of 2,500 nodes whose errors all lead to one node wraps, with no card on another", () => {
  const ids = Array.from({ length: 2500 }, (_, index) => `n${index}`);
  const steps = Object.fromEntries(ids.map((id) => [id, { type: "set" }]));
  const file = sequence({ ...steps, failed: { type: "fail" } }, ...ids.map((id) => `${id}:error -> failed`));
  expect(overlapping(file)).toEqual([]);
  expect(positionsOf(file).n2499.y).toBeGreaterThan(0);
});

test.each(TEMPLATES)("in the example $id, no card covers another even when it shows all of its pins", ({ file }) => {
  const { shapes } = createShaper()(file, fileDeclarations(file, NONE));
  const covers = ({ id, position: { x, y } }, { position: other }) =>
    Math.abs(other.x - x) < CARD.width && other.y > y && other.y < y + shapes.get(id).height;
  expect(file.nodes.filter((node) => file.nodes.some((other) => covers(node, other))).map(({ id }) => id)).toEqual([]);
});
