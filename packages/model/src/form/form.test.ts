import { expect, test } from "vitest";
import { formFieldsOf, labelOf } from "./fields.ts";
import { postedTexts, readFilling, textsOf } from "./filling.ts";

const address = {
  type: "object",
  properties: { street: { type: "string" }, floor: { type: "integer" }, size: { enum: ["S", 2] } },
  required: ["street"],
};
const models = new Map([["Address", { schema: address }]]);

function fill(params, posted, base) {
  const { payload, errors } = readFilling(formFieldsOf(params, models), postedTexts(posted), base);
  return errors.size > 0 ? [...errors].map((error) => error.join(": ")) : payload;
}
const submit = (param, posted) => fill([{ name: "x", ...param }], posted);

test.each([
  [{ type: "string" }, { x: "007\r\nnext" }, { x: "007\nnext" }],
  [{ type: "number" }, { x: " -1.5e2 " }, { x: -150 }],
  [{ type: "integer", optional: true }, { x: "" }, {}],
  [{ type: "integer" }, { x: "9007199254740993" }, { x: "9007199254740993" }],
  [{ type: "boolean" }, {}, { x: false }],
  [{ type: "boolean" }, { x: "true" }, { x: true }],
  [{ type: "boolean", optional: true }, { x: "false" }, { x: false }],
  [{ type: "boolean", optional: true }, { x: "" }, {}],
  [{ type: "boolean", name: "approved" }, { approved: "false" }, { approved: false }],
  [{ type: "integer", list: true }, { x: "1\r\n\r\n 2" }, { x: [1, 2] }],
  [{ type: "string", list: true }, { x: ["a, b", "c"] }, { x: ["a, b", "c"] }],
  [{ type: "string", list: true }, {}, { x: [] }],
  [{ type: "any" }, { x: '{"a":1}' }, { x: { a: 1 } }],
  [{ type: "any" }, { x: "plain words" }, { x: "plain words" }],
  [{ type: "Address" }, { "x.street": "High St", "x.size": "2" }, { x: { street: "High St", size: 2 } }],
  [{ type: "Address", optional: true }, { "x.street": "" }, {}],
  [{ type: "Address", list: true }, { x: '[{"street":"A"}]' }, { x: [{ street: "A" }] }],
])("the parameter %j reads %j as %j", (param, typed, payload) => expect(submit(param, typed)).toEqual(payload));

test.each([
  [{ type: "string" }, { x: " " }, /^x: This is required/],
  [{ type: "number" }, { x: "1,5" }, /not a number/],
  [{ type: "number" }, { x: "0x10" }, /not a number/],
  [{ type: "number" }, { x: "1e999" }, /too large/],
  [{ type: "number" }, { x: "9007199254740993.5" }, /too large/],
  [{ type: "any" }, { x: '{"a":1' }, /not valid JSON/],
  [{ type: "integer" }, { x: "1.5" }, /not a whole number/],
  [{ type: "boolean", name: "approved" }, {}, /Choose Approve or Reject/],
  [{ type: "Address", optional: true }, { "x.floor": "3" }, /^x\.street: This is required/],
  [{ type: "Address" }, { "x.street": "A", "x.size": "XL" }, /^x\.size: Choose one/],
  [{ type: "Address", list: true }, { x: "[{" }, /not valid JSON/],
])("the parameter %j refuses %j", (param, typed, error) => {
  expect(submit(param, typed)).toEqual([expect.stringMatching(error)]);
});

test("names become labels", () => {
  expect(["deliveryDate", "delivery_date", "orderID", "_"].map(labelOf)).toEqual([
    "Delivery date",
    "Delivery date",
    "Order ID",
    "_",
  ]);
});

test("a rejection needs no other field, but what it does give must be right", () => {
  const params = [
    { name: "approved", type: "boolean" },
    { name: "amount", type: "number" },
    { name: "to", type: "Address" },
  ];
  expect(fill(params, { approved: "false" })).toEqual({ approved: false });
  expect(fill(params, { approved: "true" })).toEqual(["amount: This is required.", "to.street: This is required."]);
  expect(fill(params, { approved: "false", amount: "x", "to.floor": "1" })).toHaveLength(2);
});

test("what the form has no control for, or has no text, is kept as it came, and an emptied control is left out", () => {
  const params = [
    { name: "by", type: "string" },
    { name: "n", type: "number" },
    { name: "tags", type: "string", list: true },
    { name: "note", type: "string", optional: true },
    { name: "to", type: "Address", optional: true },
  ];
  const kept = { by: 42, tags: ["a", " b"], to: null, extra: [1] };
  const base = { ...kept, n: 1, note: "old" };
  const shown = Object.fromEntries(textsOf(formFieldsOf(params, models), base));
  expect(shown).toEqual({ by: "42", n: "1", tags: "a\n b", note: "old" });
  expect(fill(params, { n: "2", note: "" }, base)).toEqual({ ...kept, n: 2 });
});

test("every field has a name of its own, and __proto__ is an ordinary one", () => {
  const params = [
    { name: "to.street", type: "string" },
    { name: "to", type: "Address" },
    { name: "__proto__", type: "any" },
  ];
  const posted = JSON.parse('{"to\\\\.street": "A", "to.street": "B", "__proto__": "1"}');
  expect(JSON.stringify(fill(params, posted))).toBe('{"to.street":"A","to":{"street":"B"},"__proto__":1}');
});
