import type { RetryPlan } from "@signalbox/model/api";
import type { Services } from "../services.ts";
import { readNodeLabels } from "./node-labels.ts";

/** One plan looks at no more runs than this, their children included. */
export const MOST_RUNS_PLANNED = 500;
const RUNS_IN_A_BATCH = 50;

/**
 * What retrying these runs would do to them and to the runs below them, each counted once. A run that was given up
 * is listed as refused, and `mayBeForced` adds what it would do all the same.
 */
export async function planRetries(
  services: Services,
  runIds: string[],
  { restart, mayBeForced }: { restart?: boolean; mayBeForced?: boolean },
): Promise<RetryPlan> {
  const { engine } = services;
  const plan: RetryPlan = {
    steps: [],
    children: { keep: 0, retry: 0, anew: 0 },
    ended: [],
    refused: [],
    complete: true,
  };
  const steps = new Map<string, RetryPlan["steps"][number]>();
  const queue = new Set(runIds);
  for (let done = 0; done < queue.size; ) {
    if (done >= MOST_RUNS_PLANNED) return { ...plan, steps: [...steps.values()], complete: false };
    const ids = [...queue].slice(done, done + RUNS_IN_A_BATCH);
    done += ids.length;
    const parts = await Promise.all(ids.map(async (runId) => ({ runId, ...(await engine.planRetry(runId, restart)) })));
    const labelOf = await readNodeLabels(services, ids);
    for (const { runId, pipeline, refusal, complete, ...part } of parts) {
      plan.complete &&= complete;
      // Any other has been reached through its caller, which needs no force.
      if (refusal && runIds.includes(runId)) {
        plan.refused.push({ runId, code: refusal.code, detail: refusal.message });
        if (!mayBeForced) continue;
      }
      for (const { node, key } of part.steps) {
        const step = { pipeline, node, label: labelOf(runId, node), key };
        const name = JSON.stringify(step);
        steps.set(name, { ...step, count: (steps.get(name)?.count ?? 0) + 1 });
      }
      for (const child of part.children) {
        if (child.fate === "ended") plan.ended.push(child.runId);
        else plan.children[child.fate]++;
        if (child.fate === "retry") queue.add(child.runId);
      }
    }
  }
  return { ...plan, steps: [...steps.values()] };
}
