import { payloadType } from "@signalbox/model";
import { expect, test } from "vitest";
import { fieldsOf, readFields, textsOf } from "./payload-fields.ts";

const address = {
  type: "object",
  properties: { city: { type: "string" }, floor: { type: "integer" } },
  required: ["city"],
};
const formOf = (...params) => fieldsOf(payloadType(params, new Map([["Address", { schema: address }]])));
const id = (...path) => JSON.stringify(path);

test("each control gives a value of its parameter's type", () => {
  const form = formOf(
    { name: "code", type: "string" },
    { name: "amount", type: "number" },
    { name: "ok", type: "boolean" },
    { name: "tags", type: "string", list: true },
    { name: "to", type: "Address" },
  );
  const edits = {
    [id("code")]: "007",
    [id("amount")]: " 12.5",
    [id("ok")]: "false",
    [id("tags")]: '["a"]',
    [id("to", "city")]: "Oslo",
  };
  expect(readFields(form, edits, {})).toEqual({
    payload: { code: "007", amount: 12.5, ok: false, tags: ["a"], to: { city: "Oslo" } },
    faults: {},
  });
});

test.each(["12,5", "0x10", " ", "1e999", "9007199254740993.0", "twelve"])(
  "%j is refused as a number, not misread",
  (text) => {
    const { payload, faults } = readFields(formOf({ name: "n", type: "number" }), { [id("n")]: text }, {});
    expect(payload).toEqual({});
    expect(faults[id("n")]).toMatch(/number/);
  },
);

test("an empty control is a fault if it is required, and is left out if it is not", () => {
  const form = formOf(
    { name: "by", type: "string" },
    { name: "note", type: "string", optional: true },
    { name: "to", type: "Address", optional: true },
  );
  expect(readFields(form, { [id("note")]: "" }, { note: "old" })).toEqual({
    payload: {},
    faults: { [id("by")]: "This is required." },
  });
});

test("an optional Model that is partly filled in needs its required fields", () => {
  const { faults } = readFields(
    formOf({ name: "to", type: "Address", optional: true }),
    { [id("to", "floor")]: "2" },
    {},
  );
  expect(Object.keys(faults)).toEqual([id("to", "city")]);
});

test("what the form has no control for, or was not edited, is sent as it came", () => {
  const form = formOf(
    { name: "by", type: "string" },
    { name: "n", type: "number" },
    { name: "to", type: "Address", optional: true },
  );
  const base = { by: 42, n: 1, to: null, extra: [1] };
  expect(textsOf(form, base)).toEqual({ [id("by")]: "42", [id("n")]: "1" });
  expect(readFields(form, { [id("n")]: "2" }, base).payload).toEqual({ ...base, n: 2 });
});

test("a parameter named __proto__ is an ordinary field", () => {
  const { payload } = readFields(formOf({ name: "__proto__", type: "any" }), { [id("__proto__")]: '{"a":1}' }, {});
  expect(JSON.stringify(payload)).toBe('{"__proto__":{"a":1}}');
});

test("a whole number past 2^53 keeps its digits, as text", () => {
  const { payload } = readFields(formOf({ name: "n", type: "integer" }), { [id("n")]: "9007199254740993" });
  expect(payload).toEqual({ n: "9007199254740993" });
});
