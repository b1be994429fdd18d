import { expect, test } from "vitest";
import { objections, trial } from "../../testing/trial.ts";

test("it asks to join, and has nothing to set up", () => {
  expect(trial("join", {}).run()).toEqual({ do: "join" });
  expect(objections("join", { count: 2 })).toEqual(['count: Join has no field "count". Remove it.']);
});
