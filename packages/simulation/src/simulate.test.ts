import { expect, test } from "vitest";
import { simulate } from "./simulate.ts";

test.each([
  ["each seed's own store", { seed: 0, histories: 1000 }],
  ["SQLite", { seed: 1000, histories: 30, store: "sqlite" }],
])("no invariant breaks on %s", async (_, plan) => {
  const { failure, nextSeed, crashes } = await simulate(plan);
  expect(failure).toBeUndefined();
  expect(nextSeed).toBe(plan.seed + plan.histories);
  expect(crashes).toBeGreaterThan(0);
});

test("a seed gives the same history alone as after others", async () => {
  const trace = async (seed, histories) => {
    const lines = [];
    await simulate({ seed, histories, log: (...parts) => lines.push(JSON.stringify(parts)) });
    return lines.slice(1);
  };
  const alone = await trace(7, 1);
  expect(alone.length).toBeGreaterThan(5);
  expect((await trace(1, 7)).slice(-alone.length)).toEqual(alone);
});
