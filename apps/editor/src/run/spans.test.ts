import { expect, test } from "vitest";
import { spansOf } from "./spans.ts";

const journal = (...entries) =>
  entries.map(([second, kind, node = null, more], index) => ({
    seq: index + 1,
    at: new Date(second * 1000).toISOString(),
    kind,
    node,
    ...more,
  }));
const outline = (spans) => spans.map(({ node, state, from, to }) => [node, state, from / 1000, to && to / 1000]);

test("waits that overlap are a span each, from their opening to their end", () => {
  const entries = journal(
    [1, "wait", "pay", { park: 1 }],
    [1, "wait", "stock", { park: 2 }],
    [1, "wait", "fraud", { park: 3 }],
    [4, "event", "stock", { park: 2 }],
    [4, "step", "stock", { park: 2, pin: "out" }],
    [9, "timeout", "pay", { park: 1 }],
    [9, "step", "pay", { park: 1, pin: "out" }],
  );
  expect(outline(spansOf(entries))).toEqual([
    ["pay", "timed-out", 1, 9],
    ["stock", "completed", 1, 4],
    ["fraud", "waiting", 1, undefined],
  ]);
});

test("a wait that is open when its run ends stops there", () => {
  const entries = journal([1, "wait", "hold", { park: 1 }], [5, "ended"]);
  expect(outline(spansOf(entries))[0]).toEqual(["hold", "closed", 1, 5]);
});

test("a retry opens again the waits that the failure stopped", () => {
  const entries = journal([1, "wait", "hold", { park: 1 }], [5, "ended"], [8, "retried"]);
  expect(outline(spansOf(entries))[0]).toEqual(["hold", "waiting", 1, undefined]);
});

test("a pause for the budget ends when the run is resumed", () => {
  const entries = journal(
    [1, "wait", "next", { park: 1, message: "Used up." }],
    [3, "event", "next", { park: 1 }],
    [3, "ended"],
  );
  expect(outline(spansOf(entries))[0]).toEqual(["next", "completed", 1, 3]);
});
