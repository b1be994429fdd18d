import { format } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { modelSchemaFault } from "./model-validator.ts";
import { modelFault } from "./payload.ts";

const accepts = (schema, value) => modelFault({ schema }, value, "it") === undefined;
const NEARLY = `${"a".repeat(50_000)}!`;

test("patterns that would backtrack for ever give their answer", () => {
  expect(modelFault({ schema: { pattern: "^(a+)+$" } }, NEARLY, "it")).toBe("it: String does not match pattern.");
  expect(accepts({ propertyNames: { pattern: "^(a+)+$" } }, { [NEARLY]: 1 })).toBe(false);
  const schema = { patternProperties: { "^(a+)+$": { type: "number" } } };
  expect([{ [NEARLY]: "x" }, { aa: 1 }, { aa: "x" }].map((value) => accepts(schema, value))).toEqual([
    true,
    true,
    false,
  ]);
});

test.each(Object.keys(format))("the format %s refuses a long near miss", (name) => {
  for (const start of ["", "http://", "http://a.", "a@", "#/", "0/", "{", "P"]) {
    expect(accepts({ format: name }, `${start}${NEARLY} ~(\\`)).toBe(false);
  }
});

test("uniqueItems compares values whatever the order of their fields, and not pair by pair", () => {
  const isUnique = (list) => accepts({ uniqueItems: true }, list);
  const [ab, ba] = [
    { a: 1, b: [{ c: 2, d: 3 }] },
    { b: [{ d: 3, c: 2 }], a: 1 },
  ];
  expect([[], [1, "1", true, null, [1], { 0: 1 }, [], {}], [ab, 0, ba], [0, -0]].map(isUnique)).toEqual([
    true,
    true,
    false,
    false,
  ]);
  const many = Array.from({ length: 200_000 }, (_, n) => ({ n }));
  expect([many, [...many, { n: 199_999 }]].map(isUnique)).toEqual([true, false]);
});

test("a url has a web scheme and a host", () => {
  const isUrl = (text) => accepts({ format: "url" }, text);
  const urls = ["https://example.com", "HTTP://me:pw@bücher.example:8080/a?b#c", "ftp://192.0.2.1/"];
  expect(urls.filter(isUrl)).toEqual(urls);
  expect(["example.com", "mailto:a@example.com", "http://", "http://a-.com", "http://a.com/b c"].filter(isUrl)).toEqual(
    [],
  );
});

// Once it has been optimised, Node 20's `URL.canParse` refuses such a host.
test("a url with an umlaut is accepted however often it is checked", () => {
  const schema = { type: "array", items: { format: "url" } };
  expect(accepts(schema, Array(50_000).fill("http://bücher.example/"))).toBe(true);
});

test("a regex may name Unicode properties, if they exist", () => {
  const texts = ["^[\\p{L}-]+\\P{sc=Greek}$", "\\p{L}".repeat(50_000), "\\p{Nope}", "\\\\p{L}", "[\\p{L}-z]"];
  expect(texts.map((text) => accepts({ format: "regex" }, text))).toEqual([true, true, false, false, false]);
});

const TEXTS = ["", "a", "A-12", "xA-12x", "A-12\n", "\r", "\u00a0", "é", "λ", "😀", "٣", "a/b", "(?=", "\\1", "a@b.co"];

test.each([
  ...String.raw`A-\d+ ^A-\d{2}$ ^.$ ^\s$ ^\S+@\S+$ ^\w*$ \bA\b ^[^]$ ^\d$ a/b ^(?<x>a|é)$`.split(" "),
  ...String.raw`^\p{L}+$ ^\p{Script=Greek}$ ^\P{gc=Lu}$ ^\u{1F600}$ ^\u00e9$ [(?=] \(?= \\1 ^.{0,1000}$`.split(" "),
  "",
])("/%s/ matches what it does in JavaScript", (pattern) => {
  expect(modelSchemaFault("Code", { schema: { pattern } })).toBeUndefined();
  const native = new RegExp(pattern, "u");
  expect(TEXTS.filter((text) => accepts({ pattern }, text))).toEqual(TEXTS.filter((text) => native.test(text)));
});

test.each([
  [{ pattern: "a(?=b)" }, "/a(?=b)/ (a look-around"],
  [{ properties: { id: { items: { pattern: "(?<!a)b" } } } }, "look-around"],
  [{ $defs: { unused: { pattern: "(a)\\1" } } }, "back-reference"],
  [{ anyOf: [{ patternProperties: { "(?<x>a)\\k<x>": true } }] }, "back-reference"],
  [{ pattern: "(" }, "Invalid regular expression"],
  [{ pattern: "a{1001}" }, "repeat count"],
  [{ pattern: ".{1000}".repeat(6) }, "too large"],
])("%j is refused", (schema, cause) => {
  expect(modelSchemaFault("Code", { schema })).toContain(cause);
});

test("data that is merely called pattern is no pattern", () => {
  const schema = { properties: { pattern: { const: { pattern: "(" } } }, examples: [{ pattern: "(" }] };
  expect(modelSchemaFault("Code", { schema })).toBeUndefined();
});

test.each([
  [{ properties: { total: "number" } }, "`properties.total` must be a schema"],
  [{ type: "text" }, '`type` must be one of "string"'],
  [{ items: { anyOf: [{ type: ["string", "int"] }] } }, "`items.anyOf[0].type[1]` must be one of"],
  [{ enum: "x" }, "`enum` must be a list"],
  [{ properties: { id: { required: true } } }, "`properties.id.required` must be a list"],
  [{ $defs: { age: { minimum: 0, exclusiveMinimum: true } } }, "`$defs.age.exclusiveMinimum` must be a number"],
])("a Model that is no JSON Schema is refused, with the place: %j", (schema, cause) => {
  expect(modelSchemaFault("Order", { schema })).toContain(`is not valid JSON Schema: ${cause}`);
});

test("a Model may have keywords of its own, lists of types and items, and true for a schema", () => {
  const properties = { type: { type: ["string", "null"] }, pair: { items: [true, { type: "number" }] } };
  const schema = { properties, additionalProperties: false, example: { type: "order" }, "x-label": "Order" };
  expect(modelSchemaFault("Order", { schema })).toBeUndefined();
});

test.each([
  [{ properties: { a: { $ref: "#/$defs/gone" } } }, 'refers to "#/$defs/gone", which is not in it.'],
  [{ $ref: "https://example.com/order.json" }, "Nothing is fetched"],
  [{ $ref: "#/x-parts/a", "x-parts": { a: { $ref: "#/x-parts/b" } } }, '"#/x-parts/b", which is not in it'],
  [{ items: { $dynamicRef: "#gone" } }, 'refers to "#gone"'],
  [{ $defs: { a: { anyOf: [{ $ref: "#/$defs/b" }] }, b: { $ref: "#/$defs/a" } } }, "in a circle"],
  [{ $defs: { a: { $id: "same" }, b: { $id: "same" } } }, 'two schemas the id "same"'],
  [{ $ref: "http://" }, "is no URI"],
])("a Model that could check no value is refused: %j", (schema, cause) => {
  expect(modelSchemaFault("Order", { schema })).toContain(cause);
});

test.each(["example", "x-sample"])("what stands under %s is data, whatever its fields are called", (keyword) => {
  const part = { type: "object", required: ["id"], [keyword]: { id: "1", owner: { id: "1" }, $ref: "#/gone" } };
  const schema = { properties: { a: part, b: structuredClone(part), example: { $ref: "#" } } };
  expect(modelSchemaFault("Order", { schema })).toBeUndefined();
  const values = [{ a: { id: 1 } }, { b: {} }, { example: { a: {} } }];
  expect(values.map((value) => accepts(schema, value))).toEqual([true, false, false]);
});

test("a $dynamicRef leads to the outermost anchor of its name", () => {
  const listOf = (type) => ({ $id: type, $ref: "list", $defs: { item: { $dynamicAnchor: "item", type } } });
  const list = { $id: "list", items: { $dynamicRef: "#item" }, $defs: { item: { $dynamicAnchor: "item" } } };
  const schema = { properties: { names: listOf("string"), sizes: listOf("number") }, $defs: { list } };
  expect(modelSchemaFault("Lists", { schema })).toBeUndefined();
  const values = [{ names: ["a"], sizes: [1] }, { names: [1] }, { sizes: ["a"] }];
  expect(values.map((value) => accepts(schema, value))).toEqual([true, false, false]);
  const tree = { $dynamicAnchor: "node", required: ["name"], properties: { child: { $dynamicRef: "#node" } } };
  expect([{ name: 2 }, {}].map((child) => accepts(tree, { name: 1, child }))).toEqual([true, false]);
});

test.each([
  [{ type: "integer", minimum: 0, maximum: 2 ** 63 }, true],
  [{ type: "string", pattern: "^73" }, true],
  [{ oneOf: [{ type: "string" }, { type: "integer" }] }, true],
  [{ type: "number", multipleOf: 1000, enum: [7300000000000001000] }, true],
  [{ type: "integer", multipleOf: 1024 }, false],
  [{ allOf: [{ type: "number" }, { maximum: 1000 }] }, false],
  [{ type: "boolean" }, false],
])("a long number is checked as the number or the text that %j asks for", (schema, fits) => {
  expect(accepts(schema, "7300000000000001000")).toBe(fits);
});

test.each([
  [
    "url",
    ["https://example.com?x=1", "https://a.com#top", "http://localhost:8", "http://[::1]/", "http://a_b.xn--p1ai"],
    "http:///a",
  ],
  ["duration", ["PT0.5S", "PT1H30S", "P1Y2D", "P2W"], "PT"],
  ["hostname", ["example.com.", "localhost"], "a..b"],
  ["idn-hostname", ["bücher.example"], "bü cher"],
  ["idn-email", ["zoë@bücher.example"], "zoë"],
  ["iri", ["https://example.com/größe?x=1"], "größe"],
])("the format %s takes %j, and not %j", (name, good, bad) => {
  expect([...good, bad].filter((text) => accepts({ format: name }, text))).toEqual(good);
});
