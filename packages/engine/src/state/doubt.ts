/*
 * What a run has done, as its caller needs to know it: to undo the call, and to tell a model whether it may try again.
 *
 * A run is in doubt if it stopped at a call that may have taken effect. Starting it anew could do that twice, so an
 * Agent does not leave it to its model to try again.
 */
import { UNDO } from "./effects.ts";
import type { Park } from "./formats.ts";
import { onlyTells } from "./rounds.ts";
import {
  type EditedRun,
  edit,
  type Frame,
  type Frozen,
  findRun,
  type Run,
  type Transition,
  type Writing,
} from "./run.ts";

/** Whether a node's step in this frame is an Agent's own, and not one of its tool calls. */
export const isTurn = ({ version }: Run, frame: Frame, node: string): boolean =>
  version.node(node).definition.does === "converse" && !frame.loop?.toolCall;

/** Whether a park waits for a call that may have gone out, or for runs that it has started, which may be making one. */
export const isUnderWay = (park: Frozen<Park>): boolean =>
  !park.settled && ((park.kind === "call" && !park.inert) || (park.kind === "wait" && park.started !== undefined));

/** Only a caller asks what a run has done, so no other run is written to as a try begins. */
export const notesInertCalls = ({ row }: Run): boolean => row.parentRunId !== null;

/** Whether it is the wait of a Call Pipeline or a tool call. What that child does is counted in `childrenWithWork`. */
export const awaitsChild = (park: Frozen<Park>): boolean => park.kind === "wait" && !!park.started && !!park.children;

function changesThings(run: Run, frame: Frame, node: string): boolean {
  const { definition, written } = run.version.node(node);
  return !!definition.hasEffects && !definition.onlyReads?.(written) && !isTurn(run, frame, node) && !onlyTells(frame);
}

/** An execution that began before a move wired its Undo pin has no effect, and is never undone. */
const isNoted = (park: Frozen<Park>): boolean =>
  !!park.effect && (park.kind !== "call" || (park.earlier ?? []).every(isNoted));

const willUndo = ({ version }: Run, node: string) => !!version.nodes.get(node)?.targets.has(UNDO);

export function noteIfIrreversible(run: EditedRun, frame: Frame, node: string, park?: Frozen<Park>): void {
  // Only a caller asks, and an Undo branch's own steps are no work that is left.
  if (run.row.parentRunId === null || run.state.undoing || onlyTells(frame)) return;
  if ((!park || isNoted(park)) && willUndo(run, node)) return;
  const key = park?.kind === "call" && park.error && park.repeat?.key;
  const { irreversible: keys = [] } = run.body;
  const isListed = key && keys !== true && keys.length < run.write.slice.rows;
  run.body.irreversible = isListed ? [...new Set([...keys, key])] : true;
}

/** A failed call is sent again under its key, and can be undone. */
export function noteReversible({ body }: EditedRun, key: string): void {
  if (typeof body.irreversible !== "object") return;
  const others = body.irreversible.filter((one) => one !== key);
  body.irreversible = others.length > 0 ? others : undefined;
}

/** A node has changed something outside its run, or may have. */
export function noteAct(run: EditedRun, frame: Frame, node: string, park?: Frozen<Park>): void {
  if (onlyTells(frame)) return;
  run.state.acted = true;
  noteIfIrreversible(run, frame, node, park);
}

/** A call of this node has got through, or may have. */
export function noteCallMade(run: EditedRun, frame: Frame, park: Frozen<Park>): void {
  if (changesThings(run, frame, park.node)) noteAct(run, frame, park.node, park);
}

/** Every try of a call was refused, or was never sent. */
export function noteCallRefused(run: EditedRun, frame: Frame, { node }: Frozen<Park>): void {
  if (notesInertCalls(run) && changesThings(run, frame, node)) run.state.turnedDown = true;
}

export function setDoubt(run: EditedRun, node: string, hasEffect: boolean): void {
  run.body.doubt = hasEffect && willUndo(run, node) && run.body.doubt !== "lasting" ? "undoable" : "lasting";
}

/** A move has taken away the Undo branch of something that it has done, or may have. */
export function noteLeftAsItIs({ row, body }: EditedRun, isUncertain: boolean): void {
  if (row.parentRunId !== null) body.irreversible = true;
  if (body.doubt && isUncertain) body.doubt = "lasting";
}

export function noteDoubt(run: EditedRun, frame: Frame, park: Frozen<Park>): void {
  const { node } = park;
  if (!changesThings(run, frame, node)) return;
  if (awaitsChild(park)) noteIfIrreversible(run, frame, node, park);
  else noteAct(run, frame, node, park);
  if (run.state.undoing) run.body.doubtInUndo = true;
  else setDoubt(run, node, isNoted(park));
}

export const hasUndoneItself = (body: Run["body"]): boolean => !!body.undone && !body.ranNoUndo;

/** Of a run that has ended. One that has undone itself has left as little as one that never began. */
export const hasLeftNothing = ({ row: { status }, body }: Run): boolean =>
  !!(body.harmless || (body.noEffect && !body.childrenWithWork) || hasUndoneItself(body)) ||
  status === "rejected" ||
  status === "blocked";

export const isInDoubt = (run: Run): boolean => {
  const { doubt, doubtInUndo, undone, noEffect } = run.body;
  if (doubtInUndo) return true;
  return !(noEffect && hasLeftNothing(run)) && (doubt === "lasting" || (doubt === "undoable" && !undone));
};

/** Tells its caller that a run has turned out to have left nothing (-1), or that it may yet leave something (1). */
export function recountInCaller(write: Writing, { row, body }: Run, change: 1 | -1): void {
  if (body.called === true) write.later({ kind: "count-work", runId: row.parentRunId as string, change });
}

/** Tells its caller, which may have failed with it, that a run has been retried or has completed. */
export function tellCallerOfMend(write: Writing, { row, body }: Run): void {
  if (body.called) write.later({ kind: "mended-beneath", runId: row.parentRunId as string });
}

/** A child can end, or be retried, after its caller has ended. So what that changes is handed on upwards. */
export const countWork =
  (runId: string, change: 1 | -1): Transition =>
  (read) => {
    const run = findRun(read, runId);
    if (!run) return undefined;
    return (write) => {
      const hadLeftNothing = hasLeftNothing(run);
      edit(write, run).body.childrenWithWork = (run.body.childrenWithWork ?? 0) + change || undefined;
      if (hasLeftNothing(run) !== hadLeftNothing) recountInCaller(write, run, change);
    };
  };
