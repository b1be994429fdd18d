import { expect, test } from "vitest";
import { pauseAfter } from "./pause.ts";

const retry = { attempts: 2000, backoff: { value: 1, unit: "seconds" } };
const NOW = Date.parse("2030-03-03T10:00:00Z");

test.each([
  [1, 1000],
  [2, 2000],
  [4, 8000],
  [1999, 3_600_000],
])("the pause after try %i is %i ms, and up to a tenth more", (attempt, least) => {
  expect(pauseAfter(attempt, retry)).toBeGreaterThanOrEqual(least);
  expect(pauseAfter(attempt, retry)).toBeLessThanOrEqual(least * 1.1 + 1);
});

test("there is no pause after the last try, whatever the server asks", () => {
  expect(pauseAfter(2000, retry, "5")).toBeUndefined();
});

test.each(["120", "Sun, 03 Mar 2030 10:02:00 GMT", "Sunday, 03-Mar-30 10:02:00 GMT", "Sun Mar  3 10:02:00 2030"])(
  "Retry-After: %s is honoured",
  (header) => expect(pauseAfter(1, retry, header, NOW)).toBe(120_000),
);

test.each(["", "soon", "-5", "0", "Sun, 03 Mar 2030 09:00:00 GMT"])("Retry-After: %j leaves the backoff", (header) => {
  expect(pauseAfter(1, retry, header, NOW) / 1000).toBeCloseTo(1, 0);
});
