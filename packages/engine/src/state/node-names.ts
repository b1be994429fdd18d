/*
 * Every place where a run's stored state holds a node's name, and what a move to another version makes of it. The
 * run's own row is renamed as it moves, and an iteration when it is next loaded, so no name is ever out of date in
 * memory. The rows in `waits` only repeat their park's name, and are brought up to date by `refreshRows`.
 */
import { type Moves, nameAfter, ownField, type RunMove } from "@signalbox/model";
import type { Branch, CallPark, Park, RunBody, RunState, StoredFrame } from "./formats.ts";

/** Whether a node had this name in a version that its run has left. */
export const wasCalled = (moves: Moves = [], node: string, name: string): boolean =>
  moves.some(({ nodes }, index) => ownField(nodes, name) && nameAfter(moves.slice(index), name) === node);

/** A run is moved only if every node that it stands at has a counterpart. */
const standingAt = (move: RunMove, name: string) => nameAfter([move], name) ?? name;

function byNewNames<Value>(move: RunMove, byName: Record<string, Value>): Record<string, Value> {
  const entries = Object.entries(byName).map(([name, value]) => [nameAfter([move], name), value] as const);
  return Object.fromEntries(entries.filter(([name]) => name !== null));
}

const movedCall = (call: CallPark, move: RunMove, index: number): CallPark => ({
  ...call,
  node: standingAt(move, call.node),
  began: call.began ?? { move: index, node: call.node },
  earlier: call.earlier?.map((one) => movedCall(one, move, index)),
});

function movedPark(park: Park, move: RunMove, index: number): Park {
  const node = standingAt(move, park.node);
  if (park.kind === "call") return movedCall(park, move, index);
  if (park.kind === "loop") return { ...park, node, before: park.before && byNewNames(move, park.before) };
  if (park.kind !== "wait") return { ...park, node };
  const began = park.began ?? (park.children && { move: index, node: park.node });
  return { ...park, node, began, countedAt: park.countedAt ?? (node === park.node ? undefined : park.node) };
}

export const movedParks = (parks: StoredFrame["parks"], move: RunMove, index: number): StoredFrame["parks"] =>
  Object.fromEntries(Object.entries(parks).map(([number, park]) => [number, movedPark(park, move, index)]));

/** A copy of a frame after the last of these moves. `moves` are all that its run has made. */
export function movedFrame(stored: StoredFrame, moves: Moves): StoredFrame {
  let frame = stored;
  for (let index = stored.moves ?? 0; index < moves.length; index++) {
    const move = moves[index] as RunMove;
    const { outputs, parks, busy, loop } = frame;
    frame = {
      outputs: byNewNames(move, outputs),
      parks: movedParks(parks, move, index),
      busy,
      loop: loop && { ...loop, node: standingAt(move, loop.node) },
      moves: index + 1,
    };
  }
  return frame;
}

/** The branches that are in line, and the Finish that waits for the handlers. */
export function branchesOf<One>({
  ready,
  finishing,
}: {
  ready: readonly One[];
  finishing?: { branch: One } | { output: unknown };
}) {
  return finishing && "branch" in finishing ? [...ready, finishing.branch] : ready;
}

/** Renames what a branch holds, for the move with this index. */
export function moveBranch(branch: Branch, move: RunMove, index: number): void {
  if (branch.at !== "node") return;
  if (branch.again?.kind === "runs")
    branch.again = { ...branch.again, began: branch.again.began ?? { move: index, node: branch.node } };
  branch.node = standingAt(move, branch.node);
  if (branch.again?.kind === "call") branch.again = movedCall(branch.again, move, index);
}

/** Adds a move to a run, and renames all that its own row holds. */
export function addMove(body: RunBody, state: RunState, move: RunMove): void {
  const index = body.moves?.length ?? 0;
  body.moves = [...(body.moves ?? []), move];
  Object.assign(state.root, movedFrame(state.root, body.moves));
  for (const branch of branchesOf<Branch>(state)) moveBranch(branch, move, index);
  if (body.error?.node) body.error = { ...body.error, node: standingAt(move, body.error.node) };
}
