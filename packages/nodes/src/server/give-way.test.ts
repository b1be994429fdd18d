import { expect, test } from "vitest";
import { giveWay } from "./give-way.ts";

test("work that is ready all at once is spread over turns of the event loop, in its order", async () => {
  let turn = 0;
  let counter = setImmediate(function count() {
    turn++;
    counter = setImmediate(count);
  });
  const done = [];
  const work = async (index) => {
    await giveWay();
    await null;
    for (const until = performance.now() + 4; performance.now() < until; );
    done.push({ index, turn });
  };
  const indexes = Array.from({ length: 24 }, (_, index) => index);
  await Promise.all(indexes.map(work));
  clearImmediate(counter);
  expect(done.map(({ index }) => index)).toEqual(indexes);
  expect(new Set(done.map((one) => one.turn)).size).toBeGreaterThanOrEqual(4);
});
