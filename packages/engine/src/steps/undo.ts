/*
 * Undoing. A run that does not complete goes through its effects, the last to start first, and runs the Undo branch of
 * each until that has run out. `life.ts` says when this begins, and ends the run afterwards.
 */

import { type Actor, type JsonObject, nameAfter } from "@signalbox/model";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { fieldRenamer } from "../catalog/crossing.ts";
import { versionId } from "../catalog/versions.ts";
import { parsed } from "../state/damage.ts";
import { hasLeftNothing, isInDoubt, isTurn, noteLeftAsItIs, setDoubt } from "../state/doubt.ts";
import { addedValuesId, addedValuesPrefix, childrenPrefix, effectsPrefix, UNDO, undoPrefix } from "../state/effects.ts";
import type { CurrentUndo, DatedValues, Effect, EffectOfStep, Packed, Undoing } from "../state/formats.ts";
import { revise } from "../state/memory.ts";
import { moveBranch, movedParks } from "../state/node-names.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frame,
  type Frozen,
  findRun,
  framesAround,
  type Reading,
  type Run,
  type Writing,
  wantRun,
} from "../state/run.ts";
import { mergePacked } from "../state/values.ts";
import type { BodyRow } from "../storage/tables.ts";
import { abandon } from "../waits/closing.ts";
import { type Parked, placeOf, removePark } from "../waits/parks.ts";
import { valuesReadFrom } from "./scope.ts";
import { cancelAndWait, couldNotUndo, nextWalk, undoFailureOf, waitForChild, walkOn } from "./undo-children.ts";
import { putBack } from "./undo-failures.ts";

const loopsAround = (frame: Frame) => framesAround(frame).flatMap(({ loop }) => loop?.node ?? []);

/** For an execution that begins now, if its node can be undone. An Undo branch itself is never undone. */
export function newEffect(run: EditedRun, frame: Frame, node: CompiledNode): EffectOfStep | undefined {
  const targets = node.targets.get(UNDO);
  if (!targets || run.state.undoing || isTurn(run, frame, node.id)) return undefined;
  return {
    number: ++run.state.lastPark,
    moves: run.body.moves?.length,
    seq: run.state.seq,
    node: node.id,
    iteration: frame.loop?.path,
    loops: frame.loop && loopsAround(frame),
    values: valuesReadFrom(run, frame, targets),
    toolCall: frame.loop?.toolCall,
    conversing: frame.loop?.toolCall && frame.outer?.parks[frame.loop.park]?.conversing,
  };
}

/** The outputs with which an effect is undone, or none if it has left nothing behind. */
function outputsOf(
  read: Reading,
  { child: runId, key, uncertain = false, outputs = [{}] }: Effect,
): Packed | undefined {
  if (runId === undefined) return mergePacked(outputs, [{ uncertain, idempotencyKey: key ?? null }]);
  const child = findRun(read, runId);
  if (child && hasLeftNothing(child)) return undefined;
  const own = { runId, uncertain: child?.row.status !== "completed", idempotencyKey: runId };
  // A failed Undo branch has kept the outputs that it read, and the child may have completed since.
  const kept: Packed = outputs[0].uncertain === true && !own.uncertain ? [{}] : outputs;
  return mergePacked(mergePacked(child?.body.output ?? [{ output: null }], kept), [own]);
}

function toolCallToUndo(read: Reading, call: Packed, outputs: Packed): JsonObject {
  const { output = null, result = output, error } = read.values.unpack(outputs);
  // A tool that reports an error may have got part of the way, or nowhere.
  return { toolCall: { ...read.values.unpack(call), result }, ...(error !== undefined && { uncertain: true }) };
}

/** A name as it is after the moves that a run has made since. What is gone has the name "". */
const nameNow = (run: Run, since: number | undefined, name: string) =>
  nameAfter(run.body.moves?.slice(since) ?? [], name) ?? "";

function underNamesNow(read: Reading, run: Run, { moves, values }: DatedValues): [string, Packed][] {
  const move = run.body.moves?.[moves ?? 0];
  const rename = move && fieldRenamer(read.version(versionId(run.row.pipeline, move.from)), run.version);
  return Object.entries(values).map(([name, value]) => [
    nameNow(run, moves, name),
    rename ? [rename(name, read.values.unpack(value))] : value,
  ]);
}

/** What an effect's Undo branch reads, with the effect's own `outputs`, in the version that the run has now. */
function valuesOf(read: Reading, run: Run, row: BodyRow, outputs: Packed): [string, Packed][] {
  const { moves, node, values } = parsed<Effect>(row);
  const own = { moves, values: { ...values, [node]: outputs } };
  const more = own.moves !== run.body.moves?.length && read.table("pages").get(addedValuesId(run, row.id), run.id);
  return [...(more ? parsed<DatedValues[]>(more) : []), own].flatMap((one) => underNamesNow(read, run, one));
}

/** Under the names that the run's version has now, but for its `values`. */
export function effectNow(run: Run, effect: Effect): Effect {
  const { moves, node } = effect;
  if (moves === run.body.moves?.length) return effect;
  let { parks } = effect;
  for (const [index, move] of run.body.moves?.entries() ?? []) {
    if (index < (moves ?? 0)) continue;
    for (const branch of effect.failed ?? []) moveBranch(branch, move, index);
    parks &&= movedParks(parks, move, index);
  }
  return {
    ...effect,
    moves: run.body.moves?.length,
    node: nameNow(run, moves, node),
    loops: effect.loops?.map((loop) => nameNow(run, moves, loop)),
    parks,
  };
}

/** A failed Undo branch that has waits or iterations goes on to its end, even if a move has taken its wire away. */
const undoTargets = ({ version }: Run, { node, parks }: Effect) =>
  version.nodes.get(node)?.targets.get(UNDO) ?? (parks && []);

/** Those of the next `count` effects that an undo would deal with now, and where to go on from if there may be more. */
export function sliceOfEffects(read: Reading, run: Run, count: number, after?: string, nodes?: string[]) {
  const range = { prefix: effectsPrefix(run), after, lock: run.id };
  const rows = run.state.hasUndoRows ? read.table("pages").list(range, count) : [];
  const wired = rows
    .map((row) => ({ ...effectNow(run, parsed<Effect>(row)), row: row.id }))
    .filter((effect) => (!nodes || nodes.includes(effect.node)) && undoTargets(run, effect));
  for (const { child } of wired) if (child !== undefined) wantRun(read, child);
  const effects = wired.flatMap((effect) => {
    const [outputs] = outputsOf(read, effect) ?? [];
    return outputs ? { ...effect, uncertain: outputs.uncertain === true } : [];
  });
  return { effects, last: rows.length < count ? undefined : rows.at(-1)?.id };
}

/** The root's outputs, without those that the last iterations of these For Each nodes have left there. */
function outputsOutside({ root, version }: Run, loops: readonly string[] = []): Record<string, Packed> {
  const isInside = (name: string) => loops.some((loop) => version.graph.bodyOf(loop).nodes.has(name));
  return Object.fromEntries(Object.entries(root.outputs).filter(([name]) => !isInside(name)));
}

/** `retry` of `life.ts`. */
type Retry = (read: Reading, run: Run, by: Actor, restartsChildren?: boolean) => (write: Writing) => void;

/** Notes the end of the Undo branch that has run out, or begins the next. It gives nothing once there is none left. */
export function undoNext(read: Reading, run: Run, undoing: Frozen<Undoing>, retry: Retry): Change | undefined {
  const { current, after, stopping } = undoing;
  if (current) {
    const tellMemory = rememberUndone(read, run, current);
    return (write) => {
      tellMemory?.(write);
      conclude(edit(write, run));
    };
  }
  if (stopping?.left.length) return walkOn(read, run, stopping);
  const [row] = read.table("pages").list({ prefix: undoPrefix(run), after, lock: run.id }, 1);
  if (!row) return undefined;
  if (row.id.startsWith(addedValuesPrefix(run))) return (write) => write.table("pages").remove(row.id);
  const effect = effectNow(run, parsed<Effect>(row));
  const child = effect.child === undefined ? undefined : findRun(read, effect.child);
  if (child && couldNotUndo(child)) return takeUpChild(read, run, row, child, retry);
  if (!row.id.startsWith(effectsPrefix(run))) {
    if (child?.live) return cancelAndWait(run, effect.node, child);
    // The runs that this walk finds get rows after this one, and are waited for there.
    const walk = child?.row.status === "failed" && !child.body.undone && nextWalk(run, row.id, effect.node, child);
    if (walk && !walk.waits) return walkOn(read, run, walk);
    return (write) => {
      if (child && isInDoubt(child)) setDoubt(edit(write, run), effect.node, !effect.isNotUndone);
      write.table("pages").remove(row.id);
    };
  }
  // An awaited child that was let go earlier may yet undo its own work.
  if (child?.live && child.state.chain.depth) return cancelAndWait(run, effect.node, child);
  const targets = undoTargets(run, effect);
  const walk = targets && child && nextWalk(run, row.id, effect.node, child);
  if (walk) return walkOn(read, run, walk);
  const left = outputsOf(read, effect);
  const own = targets && left;
  const ofTool = own && effect.toolCall && toolCallToUndo(read, effect.toolCall, own);
  const seen = own ? valuesOf(read, run, row, own) : [];
  return (write) => {
    const edited = edit(write, run);
    if (!targets || !own) {
      if (left) noteLeftAsItIs(edited, left[0].uncertain === true);
      // A move has taken away the Undo branch that had failed.
      for (const branch of effect.failed ?? []) abandon(edited, branch);
      return write.table("pages").remove(row.id);
    }
    const { node, iteration } = effect;
    const { [node]: given = own, ...values } = Object.fromEntries(
      seen.map(([name, one]) => [name, edited.repack(one)]),
    );
    const outputs = ofTool ? mergePacked(given, edited.pack(ofTool)) : given;
    const { root } = edited;
    (edited.state.undoing as Undoing).current = {
      id: row.id,
      effect: { ...effect, values, outputs: given, failed: undefined, parks: undefined, skip: undefined },
      outputsBefore: root.outputs,
    };
    root.outputs = { ...outputsOutside(run, effect.loops), ...values, [node]: outputs };
    edited.state.undoRow = row.id;
    edited.body.ranNoUndo = undefined;
    edited.startAfresh();
    edited.record({ kind: "undo", node, iteration, output: outputs });
    if (effect.failed) return putBack(edited, effect);
    for (const target of targets) edited.enqueue(root, { at: "node", node: target });
  };
}

/** Or the model would go on from a tool's result that is no longer true. */
function rememberUndone(read: Reading, run: Run, { effect }: Frozen<CurrentUndo>): Change | undefined {
  const { node, iteration, conversing, failed } = effect;
  const call = effect.toolCall && iteration?.at(-1);
  const withCallUndone = run.version.nodes.get(node)?.definition.withCallUndone;
  if (call === undefined || !conversing || !withCallUndone || failed) return undefined;
  return revise(read, conversing, (messages) => withCallUndone(messages, call));
}

function conclude(run: EditedRun): void {
  const undoing = run.state.undoing as Undoing;
  const { id, effect, failure, outputsBefore } = undoing.current as CurrentUndo;
  run.record({ kind: "undone", node: effect.node, iteration: effect.iteration, message: failure?.message });
  run.root.outputs = outputsBefore;
  undoing.current = undefined;
  run.state.undoRow = undefined;
  if (!failure) {
    run.write.table("pages").remove(id);
    return;
  }
  run.write.table("pages").update({ id, body: JSON.stringify(effect) });
  const { node, message, count } = failure;
  passOver(undoing, id, { node: effect.node, message, count, step: node ? { node, row: id } : undefined });
}

/** What has failed stays for a retry, and is passed over until then. */
function passOver(undoing: Undoing, rowId: string, failure: NonNullable<Undoing["failure"]>): void {
  undoing.after = rowId;
  if (undoing.failure) undoing.failure.count += failure.count;
  else undoing.failure = failure;
}

/**
 * A child whose own undo has failed has undone a part, and will undo the rest at a retry. Its caller's Undo branch would
 * do both a second time. So the caller's undo fails with it, and each retry of the caller retries it once.
 */
function takeUpChild(read: Reading, run: Run, row: BodyRow, child: Run, retry: Retry): Change {
  const effect = parsed<Effect>(row);
  const ownRowId = childrenPrefix(run) + child.id;
  if (row.id !== ownRowId && read.table("pages").get(ownRowId, run.id))
    return (write) => void Object.assign(edit(write, run).state.undoing ?? {}, { after: row.id });
  const { node } = effectNow(run, parsed<Effect>(row));
  const revive = effect.childFailed && retry(read, child, { kind: "run", name: run.id }, run.state.restartsChildren);
  return (write) => {
    const edited = edit(write, run);
    write.table("pages").update({ id: row.id, body: JSON.stringify({ ...effect, childFailed: !revive }) });
    if (!revive)
      return passOver(edited.state.undoing as Undoing, row.id, { node, message: undoFailureOf(child), count: 1 });
    revive(write);
    waitForChild(edited, node, child);
  };
}

/** Of a slice of its rows, the children whose undo a retry of the run takes up. */
export function childrenToRetry(read: Reading, run: Run): { node: string; started: string[] }[] {
  const rows = read.table("pages").list({ prefix: undoPrefix(run), lock: run.id }, read.slice.rows);
  return rows
    .filter(({ id }) => !id.startsWith(addedValuesPrefix(run)))
    .map((row) => effectNow(run, parsed<Effect>(row)))
    .flatMap(({ node, child, childFailed }) => (child && childFailed ? { node, started: [child] } : []));
}

/** Between two Undo branches, the only park is the one at which the run has waited for a child. It leads nowhere. */
export function passChild(wait: Parked): Change {
  return (write) => {
    const run = edit(write, wait.run);
    run.dequeue(wait.frame);
    run.record({ kind: "closed", ...placeOf(wait) });
    removePark(run, wait);
  };
}
