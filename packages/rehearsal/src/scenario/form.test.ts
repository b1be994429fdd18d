import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { explore, runScenario, scenarioFromOutcome } from "../index.ts";

const subjectOf = (access, condition) => ({
  id: "p",
  registry: NODE_DEFINITIONS,
  file: graph(
    {
      start: { type: "form", path: "buy", title: "Buy", access, params: [{ name: "quote", type: "file" }] },
      check: { type: "if", condition },
      yes: { type: "finish", output: "{{ start.payload.quote.filename }}" },
      no: { type: "finish", output: "no" },
    },
    "start -> check:true -> yes",
    "check:false -> no",
  ),
});

test.each([
  ["signed-in", "{{ start.by === 'ada@example.com' }}", "ada@example.com"],
  ["anyone", "{{ start.by === null }}", null],
])(
  "Explore tries both ways of a condition on who sent a form (%s), and each end makes a test that passes",
  async (access, condition, by) => {
    const subject = subjectOf(access, condition);
    const { outcomes, samples } = await explore(subject);
    const tests = await Promise.all(outcomes.map((outcome) => scenarioFromOutcome(subject, outcome, samples)));
    expect(tests.map(({ steps }) => steps[0].start.by === by).sort()).toEqual([false, true]);
    for (const one of tests) expect((await runScenario(subject, one)).failure).toBeNull();
  },
);
