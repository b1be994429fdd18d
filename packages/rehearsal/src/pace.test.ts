import { NODE_DEFINITIONS as registry } from "@signalbox/nodes";
import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { explore, runScenario, scenarioFromOutcome } from "./index.ts";

const minutes = (value) => ({ value, unit: "minutes" });
const got = { type: "receive-signal", signal: "Note", batch: { quiet: minutes(5) } };

async function outputsOf(subject) {
  const { findings, outcomes, samples } = await explore(subject);
  expect(findings).toEqual([]);
  for (const outcome of outcomes)
    expect((await runScenario(subject, await scenarioFromOutcome(subject, outcome, samples))).failure).toBeNull();
  return outcomes.map(({ output }) => output).sort();
}

test("Explore tries a batch of one signal and of two", async () => {
  const file = graph({ got, done: { type: "finish", output: "{{ got.payloads.length }}" } }, "got -> done");
  expect(await outputsOf({ id: "digest", file, registry })).toEqual([1, 2]);
});

test.each([
  [4, true],
  [6, false],
])("another pipeline's batch of five minutes is raced against a timeout of %d", async (timeout, timedOut) => {
  const digest = graph({ got, reply: { type: "emit-signal", signal: "Sent" } }, "got -> reply");
  const nodes = {
    start: { type: "manual" },
    note: { type: "emit-signal", signal: "Note" },
    sent: { type: "long-wait", signal: "Sent", timeout: minutes(timeout) },
    done: { type: "finish", output: "{{ sent.timedOut }}" },
  };
  const file = graph(nodes, "start -> note -> sent -> done");
  const { outcomes } = await explore({ id: "sender", file, others: new Map([["digest", digest]]), registry });
  expect(outcomes.map(({ output }) => output)).toEqual([timedOut]);
});

test("the test for an outcome waits until a Throttle has let every branch pass", async () => {
  const nodes = {
    start: { type: "manual" },
    each: { type: "for-each", items: [1, 2, 3] },
    pace: { type: "throttle", name: "crm", limit: 1, per: minutes(1) },
    done: { type: "finish", output: "done" },
  };
  const file = graph(nodes, "start -> each -> done", "each:each -> pace");
  expect(await outputsOf({ id: "sync", file, registry })).toEqual(["done"]);
});
