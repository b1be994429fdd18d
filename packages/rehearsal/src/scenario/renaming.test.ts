import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { expect, test } from "vitest";
import { withNodeRenamed, withSignalRenamed } from "./renaming.ts";

const naming = ({ node = "ask", call = node, signal = "Paid" }) => ({
  name: "ask Paid",
  mocks: { [call]: { outputs: { node: "ask" } }, asked: {} },
  assume: { [node]: ["ask"] },
  steps: [
    { start: { trigger: node, payload: { node: "ask", signal: "Paid" } } },
    { emit: { signal, node, key: "Paid", toRun: true } },
    { emit: { signal, node, pipeline: "main" } },
    { emit: { signal: "Other", node: "ask", toRun: "child" } },
    { answer: { signal, node } },
    { answer: { signal, node: "child/ask" } },
    { timeOut: { node } },
    { resolve: { node: call } },
    { expect: { waitingAt: [node, "asked"], path: [node, `${node}.a.b`, "choose.ask"], error: { node } } },
    { expect: { output: "ask", emitted: [{ signal, payload: "Paid" }, { signal: "Other" }] } },
  ],
});
const rename = { pipeline: "main", type: "http-request", from: "ask", to: "fetch" };

test("a node is renamed wherever a test names it, and not in data, pins or other pipelines", () => {
  expect(withNodeRenamed(naming({}), rename, NODE_DEFINITIONS)).toStrictEqual(naming({ node: "fetch" }));
});

test("the mock of a called pipeline stays, though a node with the same id is renamed", () => {
  expect(withNodeRenamed(naming({}), { ...rename, type: "call-pipeline" }, NODE_DEFINITIONS)).toStrictEqual(
    naming({ node: "fetch", call: "ask" }),
  );
});

test("a signal is renamed wherever a test sends or expects it, and not in data", () => {
  expect(withSignalRenamed(naming({}), { from: "Paid", to: "Settled" })).toStrictEqual(naming({ signal: "Settled" }));
});
