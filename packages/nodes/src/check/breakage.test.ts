import { expect, test } from "vitest";
import { NODE_DEFINITIONS } from "../registry.ts";
import { fileOf } from "../testing/trial.ts";
import { breakage as breakageBetween } from "./breakage.ts";

function sequence(sketches) {
  const all = Object.entries({ start: { type: "manual" }, ...sketches });
  const nodes = all.map(([id, { type, ...config }]) => ({ id, type, config }));
  return fileOf(nodes, ...nodes.slice(1).map(({ id }, index) => `${nodes[index].id} ${id}`));
}

function breakage(file, before, { kind, name, declaration }) {
  const after = { ...before, [`${kind}s`]: new Map(before[`${kind}s`]).set(name, declaration) };
  return breakageBetween(file, before, after, NODE_DEFINITIONS);
}

const paid = (type) => ({ params: [{ name: "amount", type }] });
const declarations = { signals: new Map([["Paid", paid("number")]]), models: new Map() };
const file = sequence({
  send: { type: "emit-signal", signal: "Paid", payload: { amount: "{{ 1 + 1 }}" } },
  broken: { type: "if" },
});

test("a change is blamed for the problems that it brings, and not for those that were there", () => {
  expect(breakage(file, declarations, { kind: "signal", name: "Paid", declaration: paid("boolean") })).toMatchObject([
    { code: "type-mismatch", node: "send" },
  ]);
  expect(breakage(file, declarations, { kind: "signal", name: "Paid", declaration: paid("any") })).toEqual([]);
});

test("renaming a parameter names the nodes that read it", () => {
  const reader = sequence({
    hold: { type: "long-wait", signal: "Paid" },
    done: { type: "finish", output: ["{{ hold.payload.amount }}", "{{ hold.payload.undeclared }}"] },
  });
  const declaration = { params: [{ name: "sum", type: "number" }] };
  expect(breakage(reader, declarations, { kind: "signal", name: "Paid", declaration })).toMatchObject([
    { node: "done", message: expect.stringContaining('reads "amount"') },
  ]);
});

test("renaming a parameter names the nodes that still send it", () => {
  const declaration = { params: [{ name: "sum", type: "number", optional: true }] };
  expect(breakage(file, declarations, { kind: "signal", name: "Paid", declaration })).toMatchObject([
    { node: "send", message: expect.stringContaining("sends payload.amount") },
  ]);
});

test("so does renaming a field of a Model", () => {
  const model = (field) => ({ schema: { type: "object", properties: { [field]: { type: "number" } } } });
  const before = { signals: new Map([["Paid", paid("Money")]]), models: new Map([["Money", model("cents")]]) };
  const sender = sequence({
    send: { type: "emit-signal", signal: "Paid", payload: { amount: { cents: 1, extra: 2 } } },
  });
  expect(breakage(sender, before, { kind: "model", name: "Money", declaration: model("units") })).toMatchObject([
    { node: "send", message: expect.stringContaining("sends payload.amount.cents") },
  ]);
});
