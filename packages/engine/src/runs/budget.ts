import type { Actor } from "@signalbox/model";
import { addWaitRow } from "../signals/wait-rows.ts";
import { schedule } from "./advance.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { partId, readPartId } from "./parks.ts";

const RESUME = "resume";

export const isOverBudget = ({ state, batch }: LoadedRun): boolean =>
  state.budget !== undefined && batch.now > state.budget;

/** One wait holds the whole run, so that one permission lets all its branches go on. */
export function pauseForBudget(run: LoadedRun, node: string): void {
  const number = ++run.state.lastPark;
  run.state.pausedAt = partId(run, number, 0);
  const body = { node, at: run.batch.now, signal: RESUME };
  addWaitRow(run, { id: run.state.pausedAt, address: null, dueAt: null, kind: "budget" }, body);
  run.record({ kind: "wait", node, park: number, message: "The run has used up its budget." });
}

/** Drops the budget for good, if it has paused the run. */
export function resumeFromBudget(run: LoadedRun, signal: string, by: Actor): boolean {
  const { state } = run;
  if (state.pausedAt === undefined) return false;
  run.batch.waits.remove(state.pausedAt);
  const next = state.ready[0];
  const { number } = readPartId(state.pausedAt);
  const node = next?.at === "node" ? next.node : undefined;
  run.record({ kind: "event", node, park: number, signal, by, message: "The run may go on past its budget." });
  state.pausedAt = undefined;
  state.budget = undefined;
  schedule(run);
  return true;
}
