import { expect, test } from "vitest";
import { objections, trial } from "../../testing/trial.ts";

test.each([
  [true, "true"],
  [[], "true"],
  ["no", "true"],
  [false, "false"],
  [0, "false"],
  ["", "false"],
  [null, "false"],
])("%j takes the pin %s", (value, pin) => {
  expect(trial("if", { condition: "{{ value }}" }, { value }).run().pin).toBe(pin);
});

test.each(["{{ start.payload.n }} > 3", "start.payload.n > 3", "false"])(
  "the condition %j would always be true, so it does not publish",
  (condition) => {
    expect(objections("if", { condition })).toEqual([expect.stringContaining("Put all of it inside one {{ }}")]);
  },
);
