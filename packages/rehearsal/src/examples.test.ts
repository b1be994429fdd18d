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
  toScenarioFile,
  writeScenarioFile,
} from "./index.ts";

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
