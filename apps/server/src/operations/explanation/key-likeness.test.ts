import { expect, test } from "vitest";
import { keyDifference, respellings } from "./key-likeness.ts";

test.each([
  ["4711\u200b", "4711", "spaces or invisible characters"],
  ["ÄB-1", "äb-1", "upper and lower case"],
  ["A-007", "A-7", "leading zeros"],
  ["order4711", "4711", "a prefix"],
  ["user:ann", "ann", "a prefix"],
  ["order-4711", "#4711", "a prefix"],
  ["order-4711", "invoice-4711", undefined],
  ["order_47", "order-47", "punctuation"],
  ["caf\u00e9-1", "cafe\u0301-1", expect.stringContaining("Unicode form")],
  ["４７", "47", expect.stringContaining("Unicode form")],
  ["ODR-4718", "ORD-4718", "a mistyped letter"],
  ["OD-4718", "ORD-4718", "a mistyped letter"],
  ["ann@exmaple.com", "ann@example.com", "a mistyped letter"],
  ["anne@example.com", "anna@example.com", undefined],
  ["ORD-4781", "ORD-4718", undefined],
  ["A-4718", "B-4718", undefined],
  ["14711", "4711", undefined],
  ["joann", "ann", undefined],
  ["100", "10", undefined],
  ["order-1", "order-2", undefined],
  ["#", "!", undefined],
])("%j and %j differ in: %s", (one, other, difference) => {
  expect([keyDifference(one, other), keyDifference(other, one)]).toEqual([difference, difference]);
});

test("a number is looked up in the form of the keys that are awaited", () => {
  expect(respellings("#47", ["ORD-000123"])).toEqual(expect.arrayContaining(["47", "ORD-47", "ORD-000047"]));
});
