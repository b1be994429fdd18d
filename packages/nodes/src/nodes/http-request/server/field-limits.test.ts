import { expect, test } from "vitest";
import { encodeAs } from "../../connector/server/body.ts";
import { requestFor } from "../../connector/server/request.ts";
import { encodeBody } from "./body.ts";
import { urlOf } from "./request.ts";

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

test("a query is refused before it grows far past its value", () => {
  const url = (query) => () => urlOf({ url: "https://api.example", query });
  expect(url({ id: Array(50_000).fill("1") })().search).toHaveLength(50_000 * "&id=1".length);
  expect(url({ id: Array(50_001).fill("1") })).toThrow("more than 50,000 values");
  expect(url({ ["a".repeat(2 ** 20)]: Array(10_000).fill("1") })).toThrow("more than 1 MiB");
  expect(url({ text: "a".repeat(2 ** 20) })).toThrow("more than 1 MiB");
});

test("of a connector's parameters, a list that is written with commas is one value", () => {
  const request = (a, encoding) => () => {
    const operation = { method: "GET", path: "/", reply: {}, params: [{ name: "a", in: "query", ...encoding }] };
    return requestFor(operation, { params: { a } }, "https://api.example");
  };
  expect(request(ones(50_001), { explode: false })).not.toThrow();
  expect(request(ones(50_001), {})).toThrow("more than 50,000 values");
  expect(request(ones(50_001), { in: "cookie" })).toThrow("more than 50,000 values");
  expect(request({ ["b".repeat(2 ** 19)]: ones(10_000) }, { style: "deepObject" })).toThrow("more than 1 MiB");
});
