import { expect, onTestFinished, test, vi } from "vitest";
import { DAY, NOW, objections, TOMORROW, trial } from "../../testing/trial.ts";

test("it sleeps for its duration", () => {
  expect(trial("delay", { duration: DAY }).run()).toEqual({
    do: "park",
    subscriptions: [],
    rule: "first",
    deadline: TOMORROW,
  });
  expect(trial("delay", { duration: DAY }).timeOut()).toEqual({ do: "next" });
});

test.each([
  "2030-01-02T00:00:00Z",
  "2030-01-02T02:00:00+02:00",
  "2030-01-02T00:00Z",
  "2030-01-02T00:00:00.000",
  "2030-01-02",
  "2030-01-02T00:00:00.000+0000",
  "2030-01-02 00:00:00",
  "2030-01-02T01:00:00+01:00[Europe/Berlin]",
])("%s is the same instant in every server's zone", (until) => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(trial("delay", { until }).run().deadline).toBe(TOMORROW);
});

test("a time in the past is due now", () => {
  expect(trial("delay", { until: "1960-01-01" }).run().deadline).toBe(NOW);
});

test.each([
  [{}],
  [{ duration: DAY, until: "2030-01-02" }],
  [{ until: "2030-02-30" }],
  [{ until: "tomorrow" }],
  [{ duraton: DAY }],
])("%j is one problem", (config) => {
  expect(objections("delay", config)).toHaveLength(1);
});
