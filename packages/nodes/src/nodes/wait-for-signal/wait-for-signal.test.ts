import { expect, test } from "vitest";
import { DAY, TOMORROW, trial } from "../../testing/trial.ts";

test("it parks with a link, and saved signals do not count", () => {
  expect(trial("wait-for-signal", { signal: "Paid", timeout: DAY }).run()).toEqual({
    do: "park",
    subscriptions: [{ signal: "Paid", key: null }],
    rule: "first",
    deadline: TOMORROW,
    catching: false,
    link: true,
  });
});
