import fc from "fast-check";
import { expect, test } from "vitest";
import { clearUpTo, Mask } from "./mask.ts";

const SECRET = `p@ss "wörd"/+&<7>\\\n😀~!'`;
const base64 = (text) => Buffer.from(text).toString("base64");
const jsonEscaped = (text) => JSON.stringify(text).slice(1, -1);

test.each([
  ["as it is", SECRET],
  ["URL-encoded", encodeURIComponent(SECRET)],
  ["URL-encoded in lower case", encodeURIComponent(SECRET).toLowerCase()],
  ["URL-encoded but for its slash", encodeURIComponent(SECRET).replace("%2F", "/")],
  ["URL-encoded twice", encodeURIComponent(encodeURIComponent(SECRET))],
  ["form-encoded", String(new URLSearchParams({ a: SECRET })).slice(2)],
  ["JSON-escaped", jsonEscaped(SECRET)],
  ["JSON-escaped twice", jsonEscaped(jsonEscaped(SECRET))],
  [
    "JSON-escaped as PHP does",
    jsonEscaped(SECRET).replace("/", "\\/").replace("ö", "\\u00f6").replace("😀", "\\ud83d\\ude00"),
  ],
  ["HTML-escaped", SECRET.replace("&", "&amp;").replace("<", "&lt;").replaceAll('"', "&quot;").replace("'", "&#039;")],
  ["in base64", base64(SECRET)],
])("a secret is masked when it comes back %s", (_, echo) => {
  expect(new Mask([SECRET]).text(`got ${echo}, twice: ${echo}`)).toBe("got [secret], twice: [secret]");
});

test("a secret cannot be decoded from longer base64, wherever it begins", () => {
  const word = fc.string({ minLength: 8, unit: "grapheme" }).filter((text) => text.trim() === text);
  fc.assert(
    fc.property(word, fc.string(), fc.string(), (secret, before, after) => {
      const masked = new Mask([secret]).text(base64(before + secret + after));
      expect(masked).toContain("[secret]");
      expect(masked.replaceAll("[secret]", "").length).toBeLessThan(base64(before + after).length + 8);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("field names and numbers are masked, and the rest is left as it was", () => {
  const value = JSON.parse('{"x-tok-12345":[482913,14829130,true,null],"__proto__":{"a":"plain"}}');
  expect(JSON.stringify(new Mask(["Tok-12345", "482913"]).json(value))).toBe(
    '{"x-[secret]":["[secret]",14829130,true,null],"__proto__":{"a":"plain"}}',
  );
});

test("a secret that begins with another is masked whole", () => {
  expect(new Mask(["abcd", "abcd-efgh"]).text("abcd-efgh abcd")).toBe("[secret] [secret]");
});

test("the longest secret is masked, and an empty one masks nothing", () => {
  const long = Array.from({ length: 13_000 }, (_, index) => `${index}/`)
    .join("")
    .slice(0, 65_536);
  const echoes = [long, encodeURIComponent(long), base64(long)];
  expect(new Mask([long]).json(echoes)).toEqual(Array(3).fill("[secret]"));
  expect(new Mask(["", " "]).text("a b")).toBe("a b");
});

test("of a text that is still growing, nothing from the beginning of a secret onwards is clear, however it is spelled", () => {
  const secret = "sk-made/up+key é1234567890";
  const clear = clearUpTo([secret]);
  const spellings = [secret, encodeURIComponent(secret), secret.toUpperCase(), Buffer.from(secret).toString("base64")];
  for (const spelling of spellings) {
    for (let length = 1; length <= spelling.length; length++)
      expect(clear(`Key: ${spelling.slice(0, length)}`)).toBe(5);
    expect(clear(`Key: ${spelling} and more.`)).toBe(5);
  }
  expect(clear("A task-list, and sk-other.")).toBe(26);
  expect(clearUpTo([])("Half of a pair: \ud83d")).toBe(16);
});

test("a large value is masked in slices, and what has no secret in it is not copied", async () => {
  const rows = Array.from({ length: 30_000 }, (_, id) => ({ id, note: "nothing" }));
  const mask = new Mask([SECRET]);
  let hasTurned = false;
  setImmediate(() => (hasTurned = true));
  expect(await mask.jsonInSlices(rows)).toBe(rows);
  expect(hasTurned).toBe(true);
  const masked = await mask.jsonInSlices({ rows, [SECRET]: [...rows, { [SECRET]: 1 }, [SECRET]] });
  expect(Object.keys(masked)).toEqual(["rows", "[secret]"]);
  expect(masked.rows).toBe(rows);
  expect(masked["[secret]"].slice(-3)).toEqual([rows.at(-1), { "[secret]": 1 }, ["[secret]"]]);
});
