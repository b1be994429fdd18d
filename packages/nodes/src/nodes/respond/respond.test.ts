import { expect, test } from "vitest";
import { faultOf, trial } from "../../testing/trial.ts";

test("it replies 200 unless it says otherwise", () => {
  expect(trial("respond", {}).run().respond).toEqual({ status: 200, headers: {}, body: null });
});

test("data cannot add a header", () => {
  const fault = faultOf(() => trial("respond", { headers: { location: "{{ to }}" } }, { to: "/a\r\nset-cookie: b" }));
  expect(fault.message).toBe("Headers › location must be one line of Latin-1 text.");
});
