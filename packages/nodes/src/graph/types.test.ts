import { expect, test } from "vitest";
import { NODE_DEFINITIONS } from "../registry.ts";
import { DECLARED } from "../testing/trial.ts";
import { outputType, typeLabel, wireFault } from "./types.ts";

const order = { ...DECLARED.models.get("Order").schema, title: "Order" };
const list = (items) => ({ type: "array", items });
const [text, number, integer] = ["string", "number", "integer"].map((type) => ({ type }));

test.each([
  [{}, order],
  [order, {}],
  [integer, number],
  [number, { type: ["string", "number"] }],
  [{ type: ["string", "null"] }, text],
  [{ type: "object" }, order],
  [{ ...order, title: "Invoice" }, order],
  [list({}), list(order)],
])("%j fits %j", (from, to) => {
  expect(wireFault(from, to)).toBeUndefined();
});

test.each([
  [number, integer, "This pin takes integer, but is given number."],
  [list(text), list(order), "This pin takes list of Order, but is given list of string."],
  [
    { type: "object", title: "Customer", properties: { id: text } },
    order,
    'This pin takes Order, but is given Customer: it has no field "total".',
  ],
])("%j does not fit %j", (from, to, fault) => {
  expect(wireFault(from, to)).toBe(fault);
});

test("a type is named as a parameter would name it", () => {
  expect([{}, list({}), { type: ["string", "number"] }].map(typeLabel)).toEqual(["any", "list", "string or number"]);
});

test("every node but a trigger has an error among its outputs", () => {
  const names = (type) => Object.keys(outputType({ id: "a", type }, DECLARED, NODE_DEFINITIONS).properties);
  expect([names("manual"), names("code")]).toEqual([["payload"], ["result", "uncertain", "idempotencyKey", "error"]]);
});
