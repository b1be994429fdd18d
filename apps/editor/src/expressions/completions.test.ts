import { expect, test } from "vitest";
import { suggest } from "./completions.ts";
import { referenceAt } from "./insertion.ts";
import { previewOf } from "./preview.ts";

const payload = { type: "object", properties: { total: { type: "number" } } };
const scope = {
  nodeIds: new Set(["start", "wait"]),
  roots: [
    {
      path: ["start"],
      type: { type: "object", properties: { payload } },
      sample: { payload: { "first name": "Ada", items: [{ sku: "tea" }] } },
    },
    { path: ["wait"], type: { type: "object", properties: { timedOut: { type: "boolean" } } } },
    { path: ["secrets"], type: { type: "object", properties: { token: { type: "string" } } } },
  ],
};
const at = (marked) => suggest(marked.replace("|", ""), marked.indexOf("|"), scope);
const labels = (marked) => at(marked)?.suggestions.map(({ label }) => label);

test("nothing is offered in plain text, in a string or after a number's point", () => {
  expect(["sta|", "{{ a }} sta|", '{{ "sta| }}', "{{ 1.| }}"].map(at)).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test("a name completes to whole paths and functions, even before the braces are closed", () => {
  expect(labels("Hi {{ to|")).toEqual(
    expect.arrayContaining(["start", "start.payload.total", "wait.timedOut", "Math.round"]),
  );
  expect(at("Hi {{ to|").from).toBe(6);
});

test("after a dot come the declared fields, then the sample's", () => {
  expect(at("{{ start.payload.| }}").suggestions).toMatchObject([
    { label: "total", detail: "number", subscript: undefined },
    { label: "first name", detail: '"Ada"', subscript: '["first name"]' },
    { label: "items", detail: "1 item" },
  ]);
});

test("a value offers the methods of its own type", () => {
  expect(labels('{{ start.payload["first name"].| }}')).toContain("toUpperCase");
  expect(labels("{{ start.payload.total.| }}")).not.toContain("toUpperCase");
  expect(labels("{{ Math.| }}")).toContain("round");
});

test("a callback's parameter has the fields of the list's items", () => {
  expect(labels("{{ start.payload.items.map(item => item.|) }}")).toEqual(["sku"]);
});

test("a picked field gets braces only outside an expression", () => {
  expect(referenceAt("Hi ", 3, ["start", "a b"])).toBe('{{ start["a b"] }}');
  expect(referenceAt("{{ 1 +  }}", 7, ["start", "n"])).toBe("start.n");
});

test("the preview is the result on the samples, or the type where there are none", () => {
  expect(previewOf("{{ start.payload.items.length + 1 }}", scope)).toEqual({ state: "result", value: 2 });
  expect(previewOf("{{ wait.timedOut }}", scope)).toEqual({
    state: "no-sample",
    type: { type: "boolean" },
    secret: false,
  });
  expect(previewOf("{{ secrets.token }}", scope)).toMatchObject({ state: "no-sample", secret: true });
});

test("the preview warns of a node that does not come before this one", () => {
  expect(previewOf("{{ later.x }}", { ...scope, nodeIds: new Set(["later"]) })).toEqual({
    state: "elsewhere",
    node: "later",
  });
});

test("the preview tells a broken expression from one that fails on the samples", () => {
  expect(previewOf("{{ 1 + }}", scope).state).toBe("invalid");
  expect(previewOf('{{ JSON.parse(start.payload["first name"]) }}', scope).state).toBe("failed");
});
