/*
 * A run is in doubt if it stopped at a call that may have taken effect. Starting it anew could do that twice, so an
 * Agent does not leave it to its model to try again.
 */
import { UNDO } from "./effects.ts";
import type { Park, RunBody, WaitPark } from "./formats.ts";
import type { EditedRun, Frame, Frozen, Run } from "./run.ts";

/** Whether a node's step in this frame is an Agent's own, and not one of its tool calls. */
export const isTurn = ({ version }: Run, frame: Frame, node: string): boolean =>
  version.node(node).definition.does === "converse" && !frame.loop?.toolCall;

/** Whether a park waits for a call that may have gone out, or for runs that it has started, which may be making one. */
export const isUnderWay = (park: Frozen<Park>): boolean =>
  !park.settled && ((park.kind === "call" && !park.inert) || (park.kind === "wait" && park.started !== undefined));

/** Only a caller asks what a run has done, so no other run is written to as a try begins. */
export const notesInertCalls = ({ row }: Run): boolean => row.parentRunId !== null;

function changesThings(run: Run, frame: Frame, node: string): boolean {
  const { definition, written } = run.version.node(node);
  return !!definition.hasEffects && !definition.onlyReads?.(written) && !isTurn(run, frame, node);
}

/** A node has changed something outside its run, or may have. */
export function noteAct(run: EditedRun, node: string): void {
  run.state.acted = true;
  // Only a caller asks, and an Undo branch's own steps are no work that is left.
  if (run.row.parentRunId !== null && !run.state.undoing && !run.version.node(node).targets.has(UNDO))
    run.body.irreversible = true;
}

/** A caller has done what its child has. That is known to be nothing only if the child was turned down. */
export function noteChildsWork(
  run: EditedRun,
  { node, started, children }: Frozen<WaitPark>,
  wasTurnedDown = false,
): void {
  if (!started || !children) return;
  if (wasTurnedDown) run.state.turnedDown = true;
  else noteAct(run, node);
}

/** A call of this node has got through, or may have. */
export function noteCallMade(run: EditedRun, frame: Frame, node: string): void {
  if (changesThings(run, frame, node)) noteAct(run, node);
}

export function noteDoubt(run: EditedRun, frame: Frame, node: string): void {
  if (!changesThings(run, frame, node)) return;
  noteAct(run, node);
  run.body.doubt = run.version.node(node).targets.has(UNDO) && run.body.doubt !== "lasting" ? "undoable" : "lasting";
}

/** Of a run that has ended. One that has undone itself has left as little as one that never began. */
export const hasLeftNothing = ({ row: { status }, body }: Run): boolean =>
  !!(body.harmless || body.noEffect || body.undone) || status === "rejected" || status === "blocked";

export const isInDoubt = ({ doubt, undone }: Frozen<RunBody>): boolean =>
  doubt === "lasting" || (doubt === "undoable" && !undone);
