/* A move can wire the Undo pin of a step that is under way, or has failed. What that may have done then becomes an effect. */
import { parsed } from "../state/damage.ts";
import { markOf } from "../state/doubt.ts";
import { noteEffect } from "../state/effects.ts";
import type { CallBody, CallPark, Effect, Park, RunsToResume } from "../state/formats.ts";
import { edit, type Frame, type Frozen, type Reading, type Run, type Writing } from "../state/run.ts";
import { parkId, parksIn } from "../waits/parks.ts";
import { canBeUndone, newEffect } from "./undo.ts";

type Begun = Frozen<Park | RunsToResume>;

export const lacksEffect = (run: Run, frame: Frame, node: string, step: Begun): boolean =>
  !step.effect && (step.kind === "call" || !!markOf(step)) && canBeUndone(run, frame, run.version.node(node));

/** Nothing, if no try is known to have gone out. The next one then writes the effect. */
function knownOf({ repeat, outputs, error }: Frozen<CallPark>, open?: CallBody): Partial<Effect> | undefined {
  if (repeat) return { key: repeat.key, outputs, uncertain: !!error };
  return open?.fence || open?.uncertain ? { key: open.key, uncertain: true } : undefined;
}

function note(write: Writing, run: Run, frame: Frame, node: string, step: Begun, open?: CallBody): void {
  const edited = edit(write, run);
  // The calls whose place it has taken came first.
  const earlier = (step.kind === "call" && step.earlier?.toReversed()) || [];
  for (const one of [...earlier, step]) {
    const effect = !one.effect && newEffect(edited, frame, run.version.node(node));
    const known = one.kind === "call" ? knownOf(one, one === step ? open : undefined) : { child: markOf(one) };
    if (!effect) continue;
    Object.assign(one, { effect: noteEffect(edited, effect, known) });
    if (edited.body.irreversible === markOf(one)) edited.body.irreversible = undefined;
  }
}

/** For the parks of a frame that has just moved. */
export function noteEffectsOfParks(read: Reading, run: Run, frame: Frame): (write: Writing) => void {
  const lacking = parksIn(run, frame).filter(({ park }) => lacksEffect(run, frame, park.node, park));
  const rows = read.loader.map(lacking, ({ number }) => read.table("calls").get(parkId(run, number), run.id));
  return (write) => {
    for (const [index, { park }] of lacking.entries()) {
      const row = rows[index];
      note(write, run, frame, park.node, park, row && parsed<CallBody>(row));
    }
  };
}

/** For the failed step that is first in line, as it is retried or skipped. */
export function noteEffectOfFailed(run: Run, frame: Frame): ((write: Writing) => void) | undefined {
  const [branch] = run.state.ready;
  if (branch?.at !== "node") return undefined;
  const { node, again } = branch;
  return again && lacksEffect(run, frame, node, again) ? (write) => note(write, run, frame, node, again) : undefined;
}
