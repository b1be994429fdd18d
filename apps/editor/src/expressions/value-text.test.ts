import { quoteLongNumbers } from "@signalbox/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readValue, valueWarning, writeValue } from "./value-text.ts";

test.each([
  ["", undefined],
  ["42", 42],
  ["12.50", 12.5],
  ['"42"', "42"],
  ['""', ""],
  ["true", true],
  ["null", null],
  ["hello there", "hello there"],
  ["007", "007"],
  ["12345678901234567890", "12345678901234567890"],
  ["1e999", "1e999"],
  ["{{ a.b }}", "{{ a.b }}"],
  ["No. {{ a.b }}", "No. {{ a.b }}"],
  ['{ "a": { "b": 1 }}', { a: { b: 1 } }],
  ['{ "id": {{ a["b c"] }} }', { id: '{{ a["b c"] }}' }],
  ['{ "id": "{{ a.b }}" }', { id: "{{ a.b }}" }],
  ['{ "text": "Dear {{ a.b ?? "you" }}" }', { text: 'Dear {{ a.b ?? "you" }}' }],
  [JSON.stringify({ id: '{{ a["b c"] }}' }), { id: '{{ a["b c"] }}' }],
  ["[{{ a }}, 2]", ["{{ a }}", 2]],
])("%s is read as %j", (text, value) => {
  expect(readValue(text)).toEqual(value);
});

test("text gets quotes only where it would otherwise be read as something else", () => {
  expect(["hello", "42", "true", "", "{{ a }}"].map(writeValue)).toEqual(["hello", '"42"', '"true"', '""', "{{ a }}"]);
});

test("an expression inside JSON is shown without quotes or escapes", () => {
  expect(writeValue({ id: '{{ a["b c"] }}' })).toBe('{\n  "id": {{ a["b c"] }}\n}');
});

test("every value reads back as itself", () => {
  const pieces = [
    "{{ a }}",
    '{{ a["b"] }}',
    "{{ a.join('\\n') }}",
    "{{",
    "}}",
    '"',
    "\\",
    "\n",
    "[",
    "]",
    "1",
    " ",
    "\uE0000\uE001",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(""));
  const values = fc.oneof(text, fc.array(text), fc.dictionary(text, text), fc.jsonValue());
  const readsBack = (value) =>
    expect(JSON.stringify(readValue(writeValue(value)))).toBe(quoteLongNumbers(JSON.stringify(value)));
  fc.assert(
    fc.property(values, (value) => void readsBack(value)),
    { seed: 1, numRuns: 2000 },
  );
});

test("what looks like JSON but is kept as text says so", () => {
  expect(valueWarning("{ a: 1 }")).toMatch(/not valid JSON/);
  expect(readValue('{ "id": 7300000000000001000 }')).toEqual({ id: "7300000000000001000" });
  expect(valueWarning('{ "id": 1.2345678901234567890123 }')).toMatch(/too many digits/);
  expect(['{ "a": 1 }', "{{ a }}", "plain"].map(valueWarning)).toEqual([undefined, undefined, undefined]);
});
