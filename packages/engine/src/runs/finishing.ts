import type { Finish } from "@signalbox/nodes";
import { handlerOf, hasHandlerWork } from "../signals/handlers.ts";
import { close, dropBranches, planClosing } from "./closing.ts";
import { planEnd } from "./ending.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { parksIn, restIfStill } from "./parks.ts";
import type { Under } from "./state.ts";
import { leave, recordStep, type Step } from "./step.ts";

/** Plans to close all but the handlers that are at work, and the finishing branch's own handler too. */
function planWindDown({ run, branch }: Step): () => void {
  const own = handlerOf(branch.under);
  const ends = (under: Under | undefined) => handlerOf(under) === own || handlerOf(under) === undefined;
  const closing = planClosing(parksIn(run, undefined).filter(({ park }) => ends(park.under)));
  return () => {
    close(run, closing);
    dropBranches(run, ({ frame, under, at }) => frame === undefined && at !== "rest" && ends(under));
    restIfStill(run, undefined);
  };
}

/** A Finish on the main branch waits for the handlers before it runs, so that its output sees what they did. */
export function deferFinish(step: Step): boolean {
  const { run, branch } = step;
  if (branch.frame !== undefined || handlerOf(branch.under) !== undefined || !hasHandlerWork(run)) return false;
  planWindDown(step)();
  run.state.finishing = { branch, lastMail: run.state.lastMail };
  return true;
}

export function finish(step: Step, { output }: Finish): void {
  const { run } = step;
  const waitsForHandlers = run.state.finishing || hasHandlerWork(run, handlerOf(step.branch.under));
  const windDown = waitsForHandlers ? planWindDown(step) : undefined;
  const end = windDown ? undefined : planEnd(run, "completed");
  leave(step);
  const packed = run.values.pack({ output });
  recordStep(step, undefined, undefined);
  windDown?.();
  // An iteration's or a handler's own values will be gone by the time that the handlers are done.
  if (end) end({ output: packed });
  else run.state.finishing ??= { output: packed, lastMail: run.state.lastMail };
}

export function resumeFinish(run: LoadedRun): void {
  const { finishing } = run.state;
  if (finishing && "branch" in finishing) run.enqueue(finishing.branch, true);
  else planEnd(run, "completed")({ output: finishing?.output });
  run.state.finishing = undefined;
}
