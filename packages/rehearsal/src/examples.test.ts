import { readFileSync } from "node:fs";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { TEMPLATES } from "@signalbox/nodes/examples";
import { describe, expect, test } from "vitest";
import { testsOfExample } from "./examples.ts";
import {
  coverageOf,
  explore,
  filesInPlay,
  runScenario,
  scenarioFromOutcome,
  scenarioFromRun,
  toScenarioFile,
  writeScenarioFile,
} from "./index.ts";
import { Player } from "./scenario/player.ts";

const others = new Map(TEMPLATES.map(({ id, file }) => [id, file]));

describe.each(TEMPLATES)("$id", ({ id, file }) => {
  const subject = { id, file, others, registry: NODE_DEFINITIONS };

  test("has no findings, alone or among the others, and each outcome makes a test that passes", async () => {
    for (const among of [{ ...subject, others: undefined }, subject]) {
      const { findings, outcomes, samples } = await explore(among);
      expect(findings).toEqual([]);
      expect(outcomes.length).toBeGreaterThan(0);
      for (const outcome of outcomes) {
        const scenario = await scenarioFromOutcome(among, outcome, samples);
        expect(scenario.steps.at(-1).expect.status).toBe(outcome.status);
        expect((await runScenario(among, scenario)).failure).toBeNull();
      }
    }
  });

  test("each of its tests' runs, among the other examples, can be saved as a test that ends the same alone", async () => {
    for (const scenario of testsOfExample(id)) {
      const player = await Player.begin(subject, scenario);
      for (const step of scenario.steps) await player.perform(step);
      const run = await player.rehearsal.run();
      const { entries } = await player.rehearsal.engine.read.journal(run.runId, { limit: 1000 });
      const saved = await scenarioFromRun({ ...subject, others: undefined, env: scenario.env }, "Again", run, entries);
      const { status, output = null } = saved.steps.at(-1).expect;
      expect([status, output]).toEqual([run.status, run.output ?? null]);
      expect((await runScenario(subject, saved)).failure).toBeNull();
    }
  });

  test("comes with tests that pass and take every pin, written as a pull would write them", async () => {
    const text = readFileSync(new URL(`../../../examples/${id}.scenarios.json`, import.meta.url), "utf8");
    const read = toScenarioFile(JSON.parse(text));
    expect(writeScenarioFile(read)).toBe(text);
    expect(testsOfExample(id)).toEqual(read.scenarios);
    const inPlay = [...filesInPlay(subject).keys()].map((other) => `${other}.pipeline.json`);
    expect([read.pipeline, ...(read.with ?? [])].sort()).toEqual(inPlay.sort());

    const results = await Promise.all(read.scenarios.map((scenario) => runScenario(subject, scenario)));
    expect(results.filter(({ failure }) => failure)).toEqual([]);
    const { nodes, pins } = coverageOf(
      file,
      results.map(({ path }) => path),
    );
    expect([nodes.missed, pins.missed]).toEqual([[], []]);
  });
});
