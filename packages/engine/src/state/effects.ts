/*
 * What a run has done that it can undo: one row in `pages` for each execution of a node whose Undo pin is wired, from the
 * moment that it may have taken effect. The rows sort newest first.
 */
import type { Effect, EffectOfStep } from "./formats.ts";
import type { EditedRun, Frozen, Run } from "./run.ts";

export const UNDO = "undo";

export const undoPrefix = ({ id }: Pick<Run, "id">): string => `${id}-!`;
export const effectsPrefix = (run: Pick<Run, "id">): string => `${undoPrefix(run)}e`;
/** Of the children that must have ended before anything is undone. They sort before the effects. */
export const childrenPrefix = (run: Run): string => `${undoPrefix(run)}c`;

const falling = (number: number) => (36 ** 8 - 1 - number).toString(36);

export const effectId = (run: Run, number: number): string => effectsPrefix(run) + falling(number);

/**
 * Of what moves have added to an effect's values. That is a row of its own, since a call that is under way writes its
 * effect's row anew. It sorts after all effects, so an undo clears it away last.
 */
export const addedValuesPrefix = (run: Run): string => `${undoPrefix(run)}v`;
export const addedValuesId = (run: Run, effect: string): string =>
  addedValuesPrefix(run) + effect.slice(effectsPrefix(run).length);

/** Writes what is known of an execution by now or, given nothing, notes that it has had no effect. */
export function noteEffect(
  run: EditedRun,
  own: Frozen<EffectOfStep>,
  known: Partial<Effect> | undefined,
): EffectOfStep {
  const { number, written, ...effect } = own as EffectOfStep;
  const id = effectId(run, number);
  const pages = run.write.table("pages");
  if (known) pages[written ? "update" : "insert"]({ id, body: JSON.stringify({ ...effect, ...known }) });
  else if (written) pages.remove(id);
  run.state.hasUndoRows ||= known !== undefined;
  return { ...effect, number, written: known !== undefined };
}

export function awaitBeforeUndoing(run: EditedRun, node: string, child: string, isNotUndone?: boolean): void {
  run.write.table("pages").insert({
    id: childrenPrefix(run) + child,
    body: JSON.stringify({ node, child, isNotUndone, moves: run.body.moves?.length }),
  });
  run.state.hasUndoRows = true;
}
