/* The failed step that is first in line goes on as if it had given the outputs that an operator has. */
import { noteEffect } from "../state/effects.ts";
import type { Branch, CallPark, LoopPark, Packed, RunsToResume, Skip } from "../state/formats.ts";
import { type EditedRun, edit, type Reading, type Run, requireFrame, type Writing } from "../state/run.ts";
import { abandon } from "../waits/closing.ts";
import { type Parked, parkAt } from "../waits/parks.ts";
import { endEarly } from "./loops.ts";

/** The For Each whose `result` failed the run, or the Agent whose tool call did. Its iterations are still there. */
function failedLoop(read: Reading, run: Run): Parked<LoopPark> | undefined {
  const [branch] = run.state.ready;
  const frame = branch && requireFrame(read, run, branch.frame);
  if (branch?.at !== "rest" && !frame?.loop?.toolCall) return undefined;
  return frame?.loop && parkAt(run, frame.outer, frame.loop.park, "loop");
}

/** What may have taken effect is still undone, and its Undo branch reads the outputs that stand in for the real ones. */
function giveToEffect(run: EditedRun, again: CallPark | RunsToResume, outputs: Packed): void {
  const { effect } = again;
  if (!effect?.written || effect.toolCall) return;
  if (again.kind === "runs") noteEffect(run, effect, { child: again.started[0], outputs });
  else if (again.repeat) noteEffect(run, effect, { key: again.repeat.key, uncertain: true, outputs });
}

export function skipFailedStep(read: Reading, run: Run): (write: Writing, skip: Skip) => void {
  const loop = failedLoop(read, run);
  return (write, { outputs, pin, by }) => {
    const edited = edit(write, run);
    if (loop) endEarly(edited, loop);
    const failed = edited.state.ready[0] as Branch;
    if (failed.at === "node" && failed.again) {
      if (Object.keys(outputs[0]).length > 0) giveToEffect(edited, failed.again, outputs);
      abandon(edited, failed);
    }
    Object.assign(failed, { again: undefined, skip: { outputs, pin, by } });
  };
}
