import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { forEachAtOnce } from "./at-once.ts";

test("after a failure, what was begun is finished and the rest is left", async () => {
  const [begun, finished] = [[], []];
  const work = async (item) => {
    if (item === 0) throw new Error("refused");
    begun.push(item);
    await nextTurn();
    finished.push(item);
  };
  await expect(forEachAtOnce([...Array(100).keys()], work)).rejects.toThrow("refused");
  expect(finished).toEqual(begun);
  expect(begun.length).toSatisfy((count) => count > 1 && count < 20);
});
