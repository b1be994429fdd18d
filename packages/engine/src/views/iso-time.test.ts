import { expect, test } from "vitest";
import { isoTime } from "./views.ts";

test("a time is written as Date writes it, whichever was written before", () => {
  const times = [0, 7, 999, 1000, -1, -1000, 1_798_912_147_050, 1_798_912_147_999, 1_798_912_147_000, 2 ** 48 + 1];
  expect(times.map(isoTime)).toEqual(times.map((time) => new Date(time).toISOString()));
});
