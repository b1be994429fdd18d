import { LIMITS } from "@signalbox/model";
import { turnToHandlers } from "../signals/handlers.ts";
import { isOverBudget, pauseForBudget } from "./budget.ts";
import { blaming } from "./damaged-run.ts";
import { planEnd } from "./ending.ts";
import { execute, stepFor } from "./execute.ts";
import { deferFinish, resumeFinish } from "./finishing.ts";
import { releaseJoin } from "./joins.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { beginIteration, endIteration } from "./loops.ts";
import { hasParks } from "./parks.ts";
import type { Branch } from "./state.ts";
import type { Step } from "./step.ts";

const MOVES_IN_A_TURN = 64;
/** A run's first turn may go this far past the batch's slice, since leaving it for the next batch costs a write. */
const OVERTIME = 4;

/** Has the batch move a run as far as it can go. Runs take turns, and what does not fit goes on in the next batch. */
export function schedule(run: LoadedRun): void {
  if (run.scheduled) return;
  run.scheduled = true;
  const { batch } = run;
  let moves = 0;
  let step: Step | undefined;

  const turn = (): void => {
    for (;;) {
      batch.loader.checkpoint();
      if (run.live && !run.reachable) endOverdue(run);
      if (!run.live || run.row.status === "queued" || run.state.pausedAt !== undefined) break;
      const branch = run.state.ready[0];
      if (step?.branch !== branch) step = undefined;
      if (branch && !step && batch.isPast(moves < MOVES_IN_A_TURN ? OVERTIME : 1)) {
        run.passedOver = moves === 0;
        run.touch();
        return;
      }
      if (!branch) {
        if (!rest(run)) break;
      } else if (branch.at === "node" || branch.at === "park") {
        step ??= begin(run, branch);
        if (step) execute(step);
        step = undefined;
      } else if (branch.at === "loop") beginIteration(run, branch);
      else if (!releaseJoin(run, branch)) endIteration(run, branch);
      batch.spendStep();
      if (++moves % MOVES_IN_A_TURN === 0) {
        batch.later(guardedTurn);
        return;
      }
    }
    run.scheduled = false;
    run.touch();
  };
  const guardedTurn = () => blaming(run.id, turn);
  batch.later(guardedTurn);
}

function endOverdue(run: LoadedRun): void {
  const error = { code: "run-timeout", message: "The run did not end within its pipeline's timeout.", node: null };
  planEnd(run, "timed-out")({ error });
}

/** The step that a branch takes next, unless one of the run's own rules stops it first. */
function begin(run: LoadedRun, branch: Branch & { at: "node" | "park" }): Step | undefined {
  const step = stepFor(run, branch);
  const { state } = run;
  if (step.from) {
    if (step.from.park.kind === "wait" && step.from.park.opened) {
      state.steps = 0;
      state.lineage.hops = undefined;
    }
  } else if (state.steps >= LIMITS.stepsWithoutPark) {
    const message = "The run took 1,000,000 steps without waiting. Does a cycle have no way out?";
    planEnd(run, "failed")({ error: { code: "step-limit", message, node: step.node.id } });
    return undefined;
  } else if (isOverBudget(run)) {
    pauseForBudget(run, step.node.id);
    return undefined;
  } else if (step.node.definition.completesRun && deferFinish(step)) return undefined;
  else state.steps++;
  return step;
}

/** With no branch in line: gives the handlers their turn, or completes the run. Says whether anything happened. */
function rest(run: LoadedRun): boolean {
  if (run.state.handlers && turnToHandlers(run)) return true;
  if (hasParks(run.state.root)) return false;
  if (run.state.finishing) resumeFinish(run);
  else planEnd(run, "completed")({});
  return true;
}
