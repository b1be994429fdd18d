import fc from "fast-check";
import { expect, test } from "vitest";
import { Fault } from "../fault.ts";
import { modelDeclarationSchema } from "../signal.ts";
import { checkShape } from "./check-shape.ts";
import { isLongNumber } from "./long-numbers.ts";
import { readJson } from "./read-json.ts";

const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);

test("any JSON is read as it was written, as text or bytes, with or without a byte order mark", () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: "binary" }), fc.constantFrom("", "\uFEFF"), (text, mark) => {
      fc.pre(!/\d{16}/.test(text.replace(/\.\d+/g, "")));
      expect(readJson(mark + text)).toEqual(JSON.parse(text));
      expect(readJson(new TextEncoder().encode(mark + text))).toEqual(JSON.parse(text));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['{\r\n  "a": 1,\r\n}', "line 3, column 1, a name in double quotes is expected"],
  ['{"a": 1\n "b": 2}', "line 2, column 2, a comma is expected"],
  ["{“a”: 1}", "line 1, column 2, this is no JSON value"],
  ['{"a": 1} // note', "line 1, column 10, JSON has no comments"],
  ['{"path": "C:\\Users"}', "column 10, a backslash in this text must be doubled"],
  ['{"a": [1, 2', "it ends too early"],
  ['{"a": 1}\n{"a": 2}', "line 2, column 1, more follows the end of the value"],
  [" \n", "it is empty"],
])("a syntax error is placed and explained: %j", (text, explanation) => {
  expect(() => readJson(text)).toThrow(explanation);
});

test("an error never quotes the text, which may be a secret", () => {
  expect(() => readJson('{"value": hunter2}')).toThrow(/^((?!hunter).)*$/);
});

test("text in another encoding is refused, and never read with its letters replaced", () => {
  expect(() => readJson(Uint8Array.of(0x22, 0x5a, 0x6f, 0xeb, 0x22))).toThrow("not UTF-8");
  expect(() => readJson(Uint8Array.of(0xff, 0xfe, 0x31, 0))).toThrow("not UTF-8");
});

test("200 levels are read and 201 are not, counting neither the envelope nor brackets in text", () => {
  expect(readJson(nested(200))).toHaveLength(1);
  expect(() => readJson(nested(201))).toThrow("200 levels");
  expect(readJson(nested(201), "The body", 1)).toHaveLength(1);
  expect(readJson(JSON.stringify(`\\"${"[".repeat(500)}`))).toHaveLength(502);
  expect(() => readJson(`["\\\\", ${nested(200)}]`)).toThrow("200 levels");
});

test("damaged text is either read as JSON.parse reads it, or refused with a place", () => {
  const scraps = fc.constantFrom(
    "",
    '"',
    "\\",
    "{",
    "]",
    ",",
    ":",
    "\n",
    "\0",
    "/*",
    "-",
    "e",
    "\u2028",
    "\u00a0",
    "\v",
  );
  fc.assert(
    fc.property(fc.json(), fc.nat(), fc.nat(3), scraps, (text, place, cut, scrap) => {
      const at = place % text.length;
      const damaged = text.slice(0, at) + scrap + text.slice(at + cut);
      let value: unknown;
      try {
        value = readJson(damaged);
      } catch (error) {
        expect(error).toBeInstanceOf(Fault);
        expect(error.message).toMatch(/at line \d+, column \d+|it is empty/);
        return;
      }
      const rounded = (_, part) => (isLongNumber(part) ? Number(part) : part);
      expect(JSON.stringify(value, rounded)).toBe(JSON.stringify(JSON.parse(damaged), rounded));
    }),
    { seed: 2, numRuns: 3000 },
  );
});

test("brackets that balance only by count cannot overflow the stack of the search for the error", () => {
  expect(() => readJson("[}".repeat(200_000))).toThrow("line 1, column 2");
});

test("a whole number of any length keeps every digit", () => {
  fc.assert(
    fc.property(fc.bigInt({ min: -(2n ** 80n), max: 2n ** 80n }), fc.nat(80), (whole, shift) => {
      const digits = String(whole >> BigInt(shift));
      const [first, { id }] = readJson(`[${digits}, {"id":\n${digits}}]`);
      expect([first, id, readJson(digits)].map(String)).toEqual([digits, digits, digits]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ["[9007199254740993, -9007199254740993]", ["9007199254740993", "-9007199254740993"]],
  ["[9007199254740992, 100000000000000000000]", ["9007199254740992", "100000000000000000000"]],
  ["[9007199254740991, 1e-9007199254740993, 0.9007199254740993]", [2 ** 53 - 1, 0, 0.9007199254740993]],
  [
    '["\\\\", 7300000000000001000, "a 7300000000000001000 b"]',
    ["\\", "7300000000000001000", "a 7300000000000001000 b"],
  ],
  ["[0.30000000000000004, 1e21, 12345678901234567890.5]", [0.1 + 0.2, 1e21, 1.2345678901234567e19]],
  ['{"a \\" 9007199254740993": ": 9007199254740993"}', { 'a " 9007199254740993': ": 9007199254740993" }],
  ['{"maximum": 9223372036854775807}', { maximum: "9223372036854775807" }],
])("every whole number past 2^53 in plain digits becomes text, and nothing else: %s", (text, value) => {
  expect(readJson(text)).toEqual(value);
});

test.each(["{9007199254740993: 1}", "[09007199254740993]", "[--9007199254740993]"])("%s is still no JSON", (text) => {
  expect(() => readJson(text)).toThrow("not valid JSON");
});

test("a Model's bounds are numbers, and its examples and constants are data", () => {
  const long = "9223372036854775807";
  const text = `{"schema": {"properties": {"default": {"maximum": ${long}}}, "const": {"maximum": ${long}}}}`;
  expect(checkShape(modelDeclarationSchema, readJson(text), "It").schema).toEqual({
    properties: { default: { maximum: 2 ** 63 } },
    const: { maximum: long },
  });
});
