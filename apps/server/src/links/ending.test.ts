import { expect, test, vi } from "vitest";
import { endingOf } from "./ending.ts";

test("the links of a wide run read its journal once, and then only the pages that concern them", async () => {
  const entries = Array.from({ length: 20_500 }, (_, n) => ({ seq: n + 1, kind: "wait", park: 9 }));
  Object.assign(entries[3000], { kind: "event", park: 1, key: "a", output: { payload: "first" } });
  Object.assign(entries[19_000], { kind: "event", park: 1, key: "b", output: { payload: "second" } });
  const journal = vi.fn(async (_, { after, limit }) => ({
    entries: entries.slice(after, after + limit),
    more: after + limit < entries.length,
  }));
  const ending = (park, key) => endingOf({ journal }, `${"a".repeat(16)}-1${park}-10`, key);

  expect(await Promise.all(Array.from({ length: 50 }, () => ending(2)))).toEqual(Array(50).fill("closed"));
  expect(journal).toHaveBeenCalledTimes(20 + 50);
  journal.mockClear();
  expect(await ending(1, "b")).toMatchObject({ payload: "second" });
  expect(journal).toHaveBeenCalledTimes(3);
  entries.push({ seq: 20_501, kind: "timeout", park: 2 });
  expect(await ending(2)).toBe("expired");
});
