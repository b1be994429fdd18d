import { expect, test } from "vitest";
import { came, DAY, ended, faultOf, objections, outputsOf, trial } from "../../testing/trial.ts";

const branches = [
  { name: "paid", signal: "Paid", key: "a" },
  { name: "tool", run: "{{ id }}" },
];
const race = (id = "tool-1") => trial("wait-for-any", { timeout: DAY, branches }, { id });
const objectionsTo = (...branches) => objections("wait-for-any", { timeout: DAY, branches });

test("it subscribes in the order of its branches", () => {
  expect(race().run()).toMatchObject({
    rule: "first",
    catching: true,
    subscriptions: [{ signal: "Paid", key: "a" }, { run: "tool-1" }],
  });
});

test("a signal wins on its branch's pin", () => {
  expect(race().wake(came("Paid", { n: 1 }))).toEqual({
    do: "next",
    pin: "paid",
    orOut: true,
    outputs: {
      winner: "paid",
      payload: { n: 1 },
      signal: { id: "Paid-1", name: "Paid" },
      outcome: null,
      timedOut: false,
    },
  });
});

test("a run wins however it ends", () => {
  expect(race().wake(undefined, ended("tool", "failed", "No luck"))).toMatchObject({
    pin: "tool",
    outputs: { signal: null, outcome: { status: "failed", output: null, error: { message: "No luck" } } },
  });
});

test("the timeout is a winner too", () => {
  expect(race().timeOut()).toMatchObject({
    pin: "timeout",
    orOut: true,
    outputs: { winner: "timeout", timedOut: true },
  });
});

test("a run id that comes out null is an error", () => {
  expect(faultOf(() => race(null))).toMatchObject({
    code: "invalid-config",
    message: "Branches › 2 › Run must be text, but is null.",
  });
});

test("a branch has a name of its own and one thing to wait for", () => {
  const paid = { name: "a", signal: "Paid" };
  expect(objectionsTo(paid, paid)).toEqual(['branches.1.name: Two branches are named "a". Rename one of them.']);
  expect(objectionsTo({ ...paid, name: "timeout" })).toEqual([expect.stringContaining('already has a pin "timeout"')]);
  expect(objectionsTo({ name: "a" })).toEqual([expect.stringContaining("needs a Signal or a Run")]);
  expect(objectionsTo({ ...paid, run: "r" })).toEqual([expect.stringContaining("not both")]);
});

test("a parameter on whose type the branches disagree may be anything", () => {
  const pins = outputsOf("wait-for-any", { branches: [{ signal: "Paid" }, { signal: "Placed" }] });
  expect([pins["payload.amount"], pins["payload.order"].title]).toEqual([{}, "Order"]);
});
