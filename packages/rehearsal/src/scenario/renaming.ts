import type { NodeRegistry } from "@signalbox/nodes";
import type { Scenario, Step } from "./scenario.ts";

export interface NodeRename {
  /** The id of the tested pipeline. */
  pipeline: string;
  type: string;
  from: string;
  to: string;
}

const renamedKeys = <Value>(named: Record<string, Value>, rename: (name: string) => string): Record<string, Value> =>
  Object.fromEntries(Object.entries(named).map(([name, value]) => [rename(name), value]));

/** The test with each mention of one of the tested pipeline's nodes under its new name. */
export function withNodeRenamed(
  scenario: Scenario,
  { pipeline, type, from, to }: NodeRename,
  registry: NodeRegistry,
): Scenario {
  const renamed = (name: string) => (name === from ? to : name);
  const at = <Named extends { node?: string | null }>(named: Named): Named =>
    named.node === from ? { ...named, node: to } : named;
  // For a node that makes no call, a mock or a `resolve` of its name is about a called pipeline with the same id.
  const definition = registry.get(type);
  const makesCalls = definition?.does === "emit" || definition?.callsOutside !== undefined;

  function renamedStep(step: Step): Step {
    const { start, emit, answer, timeOut, resolve, expect } = step;
    if (start?.trigger === from) return { start: { ...start, trigger: to } };
    if (emit) {
      const isElsewhere = [emit.pipeline, emit.toRun].some((id) => typeof id === "string" && id !== pipeline);
      return isElsewhere ? step : { emit: at(emit) };
    }
    if (answer) return { answer: at(answer) };
    if (timeOut) return { timeOut: at(timeOut) };
    if (resolve && makesCalls) return { resolve: at(resolve) };
    if (!expect) return step;
    const { error, waitingAt, path } = expect;
    return {
      expect: {
        ...expect,
        ...(error && { error: at(error) }),
        ...(waitingAt && { waitingAt: waitingAt.map(renamed) }),
        ...(path && { path: path.map((taken) => taken.replace(/^[^.]+/, renamed)) }),
      },
    };
  }

  const { mocks, assume, steps } = scenario;
  return {
    ...scenario,
    ...(mocks && makesCalls && { mocks: renamedKeys(mocks, renamed) }),
    ...(assume && { assume: renamedKeys(assume, renamed) }),
    steps: steps.map(renamedStep),
  };
}

/** The test with each signal that it sends or expects under its new name. */
export function withSignalRenamed(scenario: Scenario, { from, to }: { from: string; to: string }): Scenario {
  const renamed = <Named extends { signal: string }>(named: Named): Named =>
    named.signal === from ? { ...named, signal: to } : named;
  const steps = scenario.steps.map((step): Step => {
    const { emit, answer, expect } = step;
    if (emit) return { emit: renamed(emit) };
    if (answer) return { answer: renamed(answer) };
    return expect?.emitted ? { expect: { ...expect, emitted: expect.emitted.map(renamed) } } : step;
  });
  return { ...scenario, steps };
}
