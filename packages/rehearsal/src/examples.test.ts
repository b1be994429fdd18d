import { readFileSync } from "node:fs";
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
import { Performance } from "./scenario/performance.ts";

const others = new Map(TEMPLATES.map(({ id, file }) => [id, file]));

describe.each(TEMPLATES)("$id", ({ id, file }) => {
  const cast = { id, file, others };

  test("has no findings, alone or among the others, and each outcome makes a test that passes", async () => {
    for (const among of [{ id, file }, cast]) {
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
      const performance = await Performance.begin(cast, scenario);
      for (const step of scenario.steps) await performance.perform(step);
      const run = await performance.stage.run();
      const { entries } = await performance.stage.engine.read.journal(run.runId, { limit: 1000 });
      const saved = await scenarioFromRun({ id, file }, "Again", run, entries);
      const { status, output = null } = saved.steps.at(-1).expect;
      expect([status, output]).toEqual([run.status, run.output ?? null]);
      expect((await runScenario(cast, saved)).failure).toBeNull();
    }
  });

  test("comes with tests that pass and take every pin, written as a pull would write them", async () => {
    const text = readFileSync(new URL(`../../../examples/${id}.scenarios.json`, import.meta.url), "utf8");
    const read = toScenarioFile(JSON.parse(text));
    expect(writeScenarioFile(read)).toBe(text);
    expect(testsOfExample(id)).toEqual(read.scenarios);
    const inPlay = [...filesInPlay(cast).keys()].map((other) => `${other}.pipeline.json`);
    expect([read.pipeline, ...(read.with ?? [])].sort()).toEqual(inPlay.sort());

    const results = await Promise.all(read.scenarios.map((scenario) => runScenario(cast, scenario)));
    expect(results.filter(({ failure }) => failure)).toEqual([]);
    const { nodes, pins } = coverageOf(
      file,
      results.map(({ path }) => path),
    );
    expect([nodes.missed, pins.missed]).toEqual([[], []]);
  });
});
