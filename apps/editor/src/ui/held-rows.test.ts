import { expect, test } from "vitest";
import { freshRows, rowsInPlace } from "./held-rows.ts";

const keyOf = (row) => row[0];

test("held rows keep their places, and new ones come last or not at all", () => {
  const [held, rows] = [freshRows(["a1", "b1"]), ["c1", "b2"]];
  const kept = [
    { shown: "a1", latest: undefined },
    { shown: "b1", latest: "b2" },
  ];
  expect(rowsInPlace(held, rows, keyOf, false)).toEqual(kept);
  expect(rowsInPlace(held, rows, keyOf, true)).toEqual([...kept, { shown: "c1", latest: "c1" }]);
});
