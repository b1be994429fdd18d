import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { explore, runScenario, scenarioFromOutcome } from "../index.ts";

const file = graph(
  {
    start: { type: "manual" },
    isLive: { type: "if", condition: "{{ env.STAGE === 'live' }}" },
    yes: { type: "finish", output: "{{ env.URL }}" },
    no: { type: "finish", output: "skipped" },
  },
  "start -> isLive:true -> yes",
  "isLive:false -> no",
);
const subject = { id: "p", file, registry: NODE_DEFINITIONS, env: { STAGE: "test", URL: "here", OTHER: 1 } };

test("Explore tries both ways of a condition on the environment, and each test carries the values that it needs", async () => {
  const { outcomes, samples } = await explore(subject);
  const tests = await Promise.all(outcomes.map((outcome) => scenarioFromOutcome(subject, outcome, samples)));
  expect(Object.fromEntries(tests.map(({ env, steps }) => [steps.at(-1).expect.output, env]))).toEqual({
    here: { STAGE: "live", URL: "here" },
    skipped: { STAGE: "test", URL: "here" },
  });
});

test("a test reads no value from the server", async () => {
  const steps = [{ start: {} }, { expect: { status: "completed" } }];
  expect((await runScenario(subject, { name: "t", steps })).failure).toContain('"STAGE" is not set');
});
