import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { graph } from "@signalbox/testing/pipelines";
import { expect, test } from "vitest";
import { explore, runScenario, scenarioFromOutcome, scenarioFromRun } from "../index.ts";
import { Player } from "./player.ts";

const file = graph(
  {
    start: { type: "manual" },
    tries: { type: "table", table: "tries", key: "ada", op: "add" },
    tooMany: { type: "if", condition: "{{ tries.value > 3 }}" },
    yes: { type: "finish", output: "{{ tries.value }}" },
    no: { type: "finish", output: "let in" },
  },
  "start -> tries -> tooMany:true -> yes",
  "tooMany:false -> no",
);
const subject = { id: "p", file, registry: NODE_DEFINITIONS };

test("Explore takes a row to hold anything, and each of its tests passes", async () => {
  const { outcomes, samples } = await explore(subject);
  const tests = await Promise.all(outcomes.map((outcome) => scenarioFromOutcome(subject, outcome, samples)));
  expect(tests.map(({ steps }) => steps.at(-1).expect.output).sort()).toEqual([4, "let in"]);
  for (const one of tests) expect((await runScenario(subject, one)).failure).toBeNull();
});

test("a test that is made from a run begins with the rows that the run found", async () => {
  const tables = { tries: { ada: 7 } };
  const player = await Player.begin(subject, { tables });
  await player.perform({ start: {} });
  const { rehearsal } = player;
  const made = await scenarioFromRun(subject, "t", await rehearsal.run(), await rehearsal.journal(true));
  expect([made.tables, made.steps.at(-1).expect.output]).toEqual([tables, 8]);
});

test("a row that is not as expected fails the test", async () => {
  const steps = [{ start: {} }, { expect: { tables: { tries: { ada: 2 } } } }];
  expect((await runScenario(subject, { name: "t", steps })).failure).toContain("ada is 1, but should be 2");
});
