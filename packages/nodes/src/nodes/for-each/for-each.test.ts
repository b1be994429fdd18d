import { expect, test } from "vitest";
import { faultOf, trial } from "../../testing/trial.ts";

test("items go one at a time unless it says otherwise, and results become an output", () => {
  const loop = trial("for-each", { items: [1, 2] });
  expect(loop.run()).toEqual({ do: "loop", concurrency: 1 });
  expect(loop.resume({ from: "loop", looped: [3, 4] })).toEqual({ do: "next", outputs: { results: [3, 4] } });
});

test("a missing list is an error, not an empty loop", () => {
  expect(faultOf(() => trial("for-each", { items: "{{ absent }}" })).message).toBe(
    "Items must be a list, but is null.",
  );
});
