import { expect, test } from "vitest";
import { payloadFault } from "./payload.ts";

const faultOf = (schema, order) =>
  payloadFault([{ name: "order", type: "Order" }], { order }, new Map([["Order", { schema }]]));

test("a value that departs from its Model is named by its path", () => {
  const schema = { properties: { total: { type: "number" } } };
  expect(faultOf(schema, { total: 1 })).toBeUndefined();
  expect(faultOf(schema, { total: "1" })).toMatch(/^order\.total: .*"number"/);
});

test.each([
  [{ $ref: "#/$defs/missing" }, '(Unresolved $ref "#/$defs/missing")'],
  [{ pattern: "(" }, "Invalid regular expression"],
  [{ $ref: "#" }, "call stack"],
  [{ allOf: [{ $id: "twice" }, { $id: "twice" }] }, "Duplicate schema"],
])("the broken Model %j refuses a value, and says why", (schema, cause) => {
  expect(faultOf(schema, "A-1")).toMatch(/^order cannot be checked against its Model/);
  expect(faultOf(schema, "A-1")).toContain(cause);
});
