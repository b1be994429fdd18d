import "../../api/no-eval.ts";
import { provideFormats } from "@signalbox/expressions";
import { FORMATS } from "@signalbox/expressions/formats";
import type { JournalEntry, Run } from "@signalbox/model";
import {
  coverageOf,
  type ExploreOptions,
  explore,
  type Outcome,
  runScenario,
  type Samples,
  type Scenario,
  type ScenarioResult,
  scenarioFromOutcome,
  scenarioFromRun,
} from "@signalbox/rehearsal";
import { expose } from "comlink";
import { type SubjectFiles, withRegistry } from "./subject.ts";

provideFormats(FORMATS);

const jobs = {
  explore: (subject: SubjectFiles, options: ExploreOptions, onProgress: ExploreOptions["onProgress"]) =>
    explore(withRegistry(subject), { ...options, onProgress }),

  async runTests(subject: SubjectFiles, scenarios: Scenario[]) {
    const results: ScenarioResult[] = [];
    for (const scenario of scenarios) results.push(await runScenario(withRegistry(subject), scenario));
    const paths = results.map(({ path }) => path);
    return { results, coverage: coverageOf(subject.file, paths) };
  },

  scenarioFromOutcome: (subject: SubjectFiles, outcome: Outcome, samples: Samples) =>
    scenarioFromOutcome(withRegistry(subject), outcome, samples),
  scenarioFromRun: (subject: SubjectFiles, name: string, run: Run, journal: JournalEntry[]) =>
    scenarioFromRun(withRegistry(subject), name, run, journal),
};
export type Jobs = typeof jobs;

expose(jobs);
