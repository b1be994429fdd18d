import { jsonText, measureJson } from "@signalbox/model";
import { expect, test } from "vitest";
import { listInSlices } from "./list-in-slices.ts";

test.each([0, 1, 50_000])("a list of %i items is measured and written as any other", async (length) => {
  const items = Array.from({ length }, (_, id) => ({ id, tags: ["é\n", null] }));
  const list = await listInSlices(items);
  expect([jsonText(list), measureJson(list)]).toEqual([JSON.stringify(items), measureJson(items)]);
});

test("a list lets other work in, and no item is made once it is too large", async () => {
  let [made, madeInFirstTurn] = [0, 0];
  function* endless() {
    for (; ; made++) yield "x".repeat(2 ** 16);
  }
  setImmediate(() => (madeInFirstTurn = made));
  expect(await listInSlices(endless())).toBeUndefined();
  expect([madeInFirstTurn, made]).toEqual([1, 255]);
});

test("an item that is still being made is waited for in its place, and a large one is written as any other", async () => {
  const large = { text: "x".repeat(2 ** 19) };
  expect(jsonText(await listInSlices([1, Promise.resolve(large), 3]))).toBe(JSON.stringify([1, large, 3]));
});
