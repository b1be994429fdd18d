import { expect, test } from "vitest";
import { NODE_DEFINITIONS } from "../registry.ts";
import { DAY, DECLARED, fileOf } from "../testing/trial.ts";
import { withDeclarations } from "./declarations.ts";
import { signalUses } from "./facts.ts";

const file = fileOf(
  [
    { id: "failed", type: "receive-signal", config: { signal: "RunFailed" } },
    {
      id: "hold",
      type: "wait-for-signal",
      position: { x: 1, y: 2 },
      config: { signal: "Placed", key: "{{ failed.key }}", timeout: DAY },
    },
    {
      id: "race",
      type: "wait-for-any",
      config: {
        branches: [
          { name: "a", signal: "Own" },
          { name: "b", run: "r" },
        ],
      },
    },
  ],
  "failed hold",
);

test("each use of a signal is listed with its role and its key as written", () => {
  expect(signalUses(file, NODE_DEFINITIONS)).toEqual([
    { node: "failed", signal: "RunFailed", role: "start" },
    { node: "hold", signal: "Placed", role: "wait", key: "{{ failed.key }}" },
    { node: "race", signal: "Own", role: "catch" },
  ]);
});

test("an export carries just what the file uses, as it is declared now", () => {
  const none = { params: [] };
  const { signals, models } = withDeclarations(
    { ...file, signals: { Unused: none, Placed: none, Own: none } },
    DECLARED,
    NODE_DEFINITIONS,
  );
  expect(Object.entries(signals)).toEqual([
    ["Own", none],
    ["Placed", DECLARED.signals.get("Placed")],
  ]);
  expect(Object.keys(models)).toEqual(["Order"]);
});

test("an export is the same text whatever the order of the fields", () => {
  const reverse = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const reversed = JSON.parse(JSON.stringify(file), reverse);
  expect(JSON.stringify(withDeclarations(reversed, DECLARED, NODE_DEFINITIONS))).toBe(
    JSON.stringify(withDeclarations(file, DECLARED, NODE_DEFINITIONS)),
  );
});
