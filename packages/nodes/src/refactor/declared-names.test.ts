import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { NODE_DEFINITIONS } from "../registry.ts";
import { withDeclarationRenamed } from "./declared-names.ts";

const withRenamed = (file, rename) => withDeclarationRenamed(file, rename, NODE_DEFINITIONS);

const fileWith = ({ signal = "Paid", model = "Order", label = {} }) => ({
  ...graph({
    start: { type: "manual", params: [{ name: "Order", type: model }] },
    send: { type: "emit-signal", signal, key: "Paid", payload: { signal: "Paid", type: "Order" } },
    race: { type: "wait-for-any", branches: [{ name: "Paid", signal }] },
    all: { type: "wait-for-multiple", signals: [{ signal, ...label }, { signal, as: "again" }, { signal: "Order" }] },
    odd: { type: "no-such-type", signal: "Paid" },
  }),
  signals: { [signal]: { params: [{ name: "order", type: model }] } },
  models: { [model]: { schema: {} } },
});

test("a signal is renamed wherever it is named, and an entry that was read by that name keeps it as its label", () => {
  expect(withRenamed(fileWith({}), { kind: "signal", from: "Paid", to: "Settled" })).toEqual(
    fileWith({ signal: "Settled", label: { as: "Paid" } }),
  );
});

test("a Model is renamed wherever it is a type, and nowhere else", () => {
  expect(withRenamed(fileWith({}), { kind: "model", from: "Order", to: "Sale" })).toEqual(fileWith({ model: "Sale" }));
});
