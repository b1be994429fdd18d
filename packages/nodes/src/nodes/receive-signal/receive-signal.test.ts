import { expect, test } from "vitest";
import { definitionOf, outputsOf } from "../../testing/trial.ts";

test("it gives the signal's parameters and its key", () => {
  expect(Object.keys(outputsOf("receive-signal", { signal: "Paid" }))).toEqual(["payload", "payload.amount", "key"]);
});

test("it starts runs, or sessions", () => {
  const roles = [false, true].map(
    (session) => definitionOf("receive-signal").signals({ signal: "Paid", session })[0].role,
  );
  expect(roles).toEqual(["start", "session"]);
});
