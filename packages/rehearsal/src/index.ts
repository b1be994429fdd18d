export { type ExploreOptions, explore, type Progress, USUAL_EFFORT } from "./explore/explore.ts";
export type * from "./explore/results.ts";

export { type Coverage, coverageOf } from "./scenario/coverage.ts";
export { scenarioFromOutcome } from "./scenario/from-outcome.ts";
export { scenarioFromRun } from "./scenario/from-run.ts";
export { runScenario, type ScenarioResult } from "./scenario/run-scenario.ts";
export * from "./scenario/scenario.ts";
export { describeStep } from "./scenario/step-words.ts";
export { type Cast, calledBy, declarationsOf, filesInPlay, signalsWithRole } from "./stage/cast.ts";
export type { Samples } from "./unknown/samples.ts";
