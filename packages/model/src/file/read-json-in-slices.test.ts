import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { jsonText, measureJson } from "../json.ts";
import { readJson } from "./read-json.ts";
import { readJsonInSlices } from "./read-json-in-slices.ts";

const outcome = async (read) => {
  try {
    return JSON.stringify(await read());
  } catch (error) {
    return error.message;
  }
};

test("whole or damaged, and wherever it is cut, JSON gives the value or the error that it gives in one piece", async () => {
  vi.stubGlobal("setTimeout", queueMicrotask);
  onTestFinished(() => vi.unstubAllGlobals());
  const texts = fc
    .tuple(fc.array(fc.jsonValue({ depthSize: "medium" })), fc.nat(1))
    .map(([value, indent]) => JSON.stringify(value, null, indent));
  const scraps = fc.constantFrom("", "", '"', "\\", "{", "}", "[", "]", ",", ":", " ", "1", "[]", '"__proto__":[1],');
  await fc.assert(
    fc.asyncProperty(texts, fc.nat(), fc.nat(2), scraps, fc.nat(40), async (text, place, cut, scrap, slice) => {
      const at = place % (text.length + 1);
      const damaged = text.slice(0, at) + scrap + text.slice(at + cut);
      expect(await outcome(() => readJsonInSlices(damaged, "It", 0, slice + 1))).toBe(
        await outcome(() => readJson(damaged, "It")),
      );
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("a large body lets other work run, and comes measured and written out", async () => {
  const fields = Array.from({ length: 50_000 }, (_, n) => `"k${n}":  [${n}]`);
  const text = `{"id":7300000000000001000,"__proto__":{${fields}},"rest":[1]}`;
  let turns = 0;
  const timer = setInterval(() => turns++);
  const payload = await readJsonInSlices(new TextEncoder().encode(text), "It");
  clearInterval(timer);
  expect(turns).toBeGreaterThan(1);
  const [sliced, whole] = [payload, readJson(text)].map((value) => ({ hook: [{ payload: value, query: {} }] }));
  expect(measureJson(sliced)).toEqual(measureJson(whole));
  expect(jsonText(sliced) === JSON.stringify(whole)).toBe(true);
});

test("the limit on depth holds in slices too", async () => {
  const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
  expect(await readJsonInSlices(nested(201), "It", 1, 100)).toHaveLength(1);
  await expect(readJsonInSlices(nested(201), "It", 0, 100)).rejects.toThrow("200 levels");
});

test("what is written out has each character in one spelling, so that a search of it finds any text", async () => {
  const text = String.raw`[["\u0073ecret"],["a\/b"],[7300000000000001000],["${"\ud800"}"],["plain"]]`;
  const value = await readJsonInSlices(text, "It", 0, 4);
  expect(jsonText(value)).toBe(JSON.stringify(readJson(text)));
});
