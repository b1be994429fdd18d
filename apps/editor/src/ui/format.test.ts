import { expect, test } from "vitest";
import { formatDuration, formatRelative } from "./format.ts";

test.each([
  [-3, "0 ms"],
  [999, "999 ms"],
  [1550, "1.5 s"],
  [59_999, "59 s"],
  [60_000, "1 min"],
  [7_500_000, "2 h 5 min"],
  [172_799_000, "1 d 23 h"],
])("%i ms reads as %s, never rounded up", (milliseconds, text) => {
  expect(formatDuration(milliseconds)).toBe(text);
});

test("a time reads as past or to come, and a clock that is a little off does not show", () => {
  const offsets = [-7_500_000, -3000, 1000, 30_000, 7_500_000];
  expect(offsets.map((offset) => formatRelative(offset, 0))).toEqual([
    "2 h ago",
    "just now",
    "just now",
    "in 30 s",
    "in 2 h 5 min",
  ]);
});
