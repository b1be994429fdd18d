import "../../api/no-eval.ts";
import {
  type Cast,
  coverageOf,
  type ExploreOptions,
  explore,
  runScenario,
  type Scenario,
  type ScenarioResult,
  scenarioFromOutcome,
  scenarioFromRun,
} from "@signalbox/rehearsal";
import { expose } from "comlink";

const jobs = {
  explore: (cast: Cast, options: ExploreOptions, onProgress: ExploreOptions["onProgress"]) =>
    explore(cast, { ...options, onProgress }),

  async runTests(cast: Cast, scenarios: Scenario[]) {
    const results: ScenarioResult[] = [];
    for (const scenario of scenarios) results.push(await runScenario(cast, scenario));
    const paths = results.map(({ path }) => path);
    return { results, coverage: coverageOf(cast.file, paths) };
  },

  scenarioFromOutcome,
  scenarioFromRun,
};
export type Jobs = typeof jobs;

expose(jobs);
