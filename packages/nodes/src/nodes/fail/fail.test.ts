import { expect, test } from "vitest";
import { faultOf, trial } from "../../testing/trial.ts";

test.each([
  ["No stock", "No stock"],
  [{ left: 0 }, '{"left":0}'],
  [null, "The run reached a Fail node."],
])("it fails with %j as its message", (why, message) => {
  expect(faultOf(trial("fail", { message: "{{ why }}" }, { why }).run)).toMatchObject({ code: "failed", message });
});
