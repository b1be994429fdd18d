import { modelFault } from "@signalbox/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inferSchema } from "../payload/infer-schema.ts";
import { fieldsOf, fieldTypeOf, otherKeywords, withFields, withFieldType, withList } from "./model-fields.ts";

const order = {
  $comment: "From the shop",
  type: "object",
  additionalProperties: false,
  $defs: { money: { type: "number" } },
  properties: { id: { type: "string", pattern: "^A" }, total: { $ref: "#/$defs/money" }, extra: true },
  required: ["id", "unlisted"],
};

test("editing as fields loses no keyword", () => {
  const { id, ...rest } = fieldsOf(order);
  expect(withFields(order, fieldsOf(order))).toEqual(order);
  expect(withFields(order, { number: id, ...rest })).toEqual({
    ...order,
    properties: { number: order.properties.id, total: order.properties.total, extra: true },
    required: ["number", "unlisted"],
  });
});

test("a new type keeps a field's other keywords, and whether it may be null", () => {
  const field = { type: ["number", "null"], minimum: 0, description: "Cents" };
  expect(withFieldType(field, "integer")).toEqual({ ...field, type: ["integer", "null"] });
});

test("making a field a list and back gives the same field", () => {
  expect(withList(withList(order.properties.id, true), false)).toEqual(order.properties.id);
});

test("a type that the fields cannot express is not passed off as another", () => {
  const types = [{ $ref: "#" }, { type: ["string", "number"] }, { oneOf: [] }, { description: "x" }].map(fieldTypeOf);
  expect(types).toEqual([undefined, undefined, undefined, "any"]);
  expect(otherKeywords(order.properties.id)).toEqual(["pattern"]);
});

test("a field that some items lack is inferred as optional", () => {
  expect(inferSchema([{ sku: "tea", note: "hot" }, { sku: "jam" }])).toEqual({
    type: "array",
    items: { type: "object", properties: { sku: { type: "string" }, note: { type: "string" } }, required: ["sku"] },
  });
});

test("an example matches the schema inferred from it", () => {
  const examples = fc.json({ stringUnit: fc.constantFrom("a", "b") }).map((text) => JSON.parse(text));
  const matches = (example) => modelFault({ schema: inferSchema(example) }, example, "it") === undefined;
  fc.assert(fc.property(examples, matches), { seed: 1, numRuns: 300 });
});
