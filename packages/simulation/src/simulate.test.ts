import { expect, test } from "vitest";
import { simulate } from "./simulate.ts";

test.each([
  ["each seed's own store", { seed: 0, histories: 600 }],
  ["SQLite", { seed: 1000, histories: 20, store: "sqlite" }],
])("no invariant breaks on %s", async (_, plan) => {
  const { failure, nextSeed, crashes } = await simulate(plan);
  expect(failure).toBeUndefined();
  expect(nextSeed).toBe(plan.seed + plan.histories);
  expect(crashes).toBeGreaterThan(0);
});

test("a run that moves and then waits for an ending session is not taken for a deadlock", async () => {
  const { failure } = await simulate({ seed: 11_069_999, histories: 1, store: "remote" });
  expect(failure).toBeUndefined();
});

test("after a restart with the clock set back, an id may sort before one whose row is gone", async () => {
  const { failure } = await simulate({ seed: 19_131_660, histories: 1, store: "sqlite" });
  expect(failure).toBeUndefined();
});

test("each seed gives the same history alone as after others", async () => {
  const trace = async (seed, histories) => {
    const lines = [];
    await simulate({ seed, histories, log: (...parts) => lines.push(JSON.stringify(parts)) });
    return lines.slice(1);
  };
  const alone = [];
  for (let seed = 1; seed < 50; seed++) alone.push(...(await trace(seed, 1)));
  expect(alone.length).toBeGreaterThan(500);
  expect(await trace(1, 49)).toEqual(alone);
});
