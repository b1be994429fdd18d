import { expect, test } from "vitest";
import { formFieldsOf, labelOf } from "./form-fields.ts";
import { payloadOf } from "./form-payload.ts";

const address = {
  type: "object",
  properties: { street: { type: "string" }, floor: { type: "integer" }, size: { enum: ["S", 2] } },
  required: ["street"],
};
const models = new Map([["Address", { schema: address }]]);

function submit(param, typed) {
  const filling = { typed, errors: new Map() };
  const payload = payloadOf(formFieldsOf([{ name: "x", ...param }], models), filling);
  return filling.errors.size > 0 ? [...filling.errors].map((error) => error.join(": ")) : payload;
}

test.each([
  [{ type: "string" }, { x: "007\r\nnext" }, { x: "007\nnext" }],
  [{ type: "number" }, { x: " -1.5e2 " }, { x: -150 }],
  [{ type: "integer", optional: true }, { x: "" }, {}],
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
  [{ type: "string" }, { x: " " }, /^x: Fill this in/],
  [{ type: "number" }, { x: "1,5" }, /not a number/],
  [{ type: "number" }, { x: "0x10" }, /not a number/],
  [{ type: "number" }, { x: "1e999" }, /too large/],
  [{ type: "number" }, { x: "9007199254740993.5" }, /too large/],
  [{ type: "integer" }, { x: "1.5" }, /not a whole number/],
  [{ type: "boolean", name: "approved" }, {}, /Choose Approve or Reject/],
  [{ type: "Address", optional: true }, { "x.floor": "3" }, /^x\.street: Fill this in/],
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
