import { expect, test } from "vitest";
import { encodeAs } from "../../connector/server/body.ts";
import { encodeBody } from "./body.ts";

const ones = (length) => Array(length).fill(1);

test.each(["form", "multipart"])("a %s body is refused before it grows far past its value", (type) => {
  expect(encodeBody({ a: ones(50_000) }, type).bytes.length).toBeGreaterThan(150_000);
  expect(() => encodeBody({ a: [{ b: ones(50_001) }] }, type)).toThrow("more than 50,000 fields");
  expect(() => encodeBody({ ["a".repeat(2 ** 20)]: ones(10_000) }, type)).toThrow("more than 16 MiB of names");
});

test("in a connector's form, what is sent as JSON is one field", () => {
  const encode = (a, encoding) => () =>
    encodeAs({ mediaType: "multipart/form-data", type: {}, encoding: { a: encoding } }, { a }, undefined);
  const many = ones(50_001);
  expect(encode({ many }, {})).not.toThrow();
  expect(encode(many, { mediaType: "application/json" })).not.toThrow();
  expect(encode(many, {})).toThrow("more than 50,000 fields");
  expect(encode({ many }, { style: "deepObject" })).toThrow("more than 50,000 fields");
});
