/*
 * Closing what a run no longer waits for. A park is closed at once, and from then on nothing inside it can be reached.
 * What is inside may be wide, so it is cleared away by the run's chores, a slice in each batch.
 */

import { awaitsChild, isUnderWay, noteCallMade, noteDoubt, noteIfIrreversible } from "../state/doubt.ts";
import { awaitBeforeUndoing } from "../state/effects.ts";
import type { Branch, Chore, EffectOfStep, LoopPark, Park } from "../state/formats.ts";
import { isRound } from "../state/rounds.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frame,
  type Frozen,
  findFrame,
  framesAround,
  loadFrame,
  type Reading,
  type Run,
} from "../state/run.ts";
import { stopSpeaking } from "../state/speaking.ts";
import {
  dropGathered,
  isOpenWait,
  isOrphaned,
  type Parked,
  parkAt,
  parkId,
  parksIn,
  partsPrefix,
  placeOf,
  removePark,
  restIfStill,
} from "./parks.ts";
import { unsubscribe } from "./rows.ts";

/** The runs that a wait owns are cancelled with their caller. Closed for any other reason, they close as a side branch does. */
export function letChildrenGo(
  run: EditedRun,
  node: string,
  children: readonly string[] = [],
  effect?: Frozen<EffectOfStep>,
): void {
  const { status, undoes, isAwaited: isItself, force } = run.state.ending ?? {};
  const isAwaited = undoes || isItself;
  const kind = isAwaited || status === "cancelled" || status === "timed-out" ? "cancel" : "dismiss";
  for (const runId of children) {
    if (isAwaited) awaitBeforeUndoing(run, node, runId, !effect);
    run.write.later({ kind, runId, by: { kind: "run", name: run.id }, isAwaited, force });
  }
}

export function dropCall({ write }: Pick<EditedRun, "write">, id: string): void {
  write.table("calls").remove(id);
  write.abortedCalls.push(id);
}

/** The children of a Call Pipeline or a tool call that has failed, and that stands in line for a retry. */
export const failedChildrenOf = (branch: Frozen<Branch>): readonly string[] | undefined =>
  branch.at === "node" && branch.again?.kind === "runs" && branch.again.owns ? branch.again.started : undefined;

/** Whether a branch has failed with a call or with runs that a retry would take up again. */
export const keepsWork = (branch: Frozen<Branch>): boolean => branch.at === "node" && !!branch.again;

/** No retry will take that up. */
export function abandon(run: EditedRun, branch: Frozen<Branch>): void {
  if (branch.at !== "node") return;
  if (branch.again?.kind === "call") dropGathered(run, branch.again);
  letChildrenGo(run, branch.node, failedChildrenOf(branch), branch.again?.effect);
}

/** Takes branches out of line for good, and says how many. */
export function dropBranches(run: EditedRun, goes: (branch: Branch) => unknown): number {
  const current = run.state.undoing?.current;
  let dropped = 0;
  const stays = (branch: Branch) => {
    if (!goes(branch)) return true;
    abandon(run, branch);
    dropped++;
    return false;
  };
  run.state.ready = run.state.ready.filter(stays);
  if (current?.held) current.held = current.held.filter(({ branch }) => stays(branch));
  return dropped;
}

export function closeIterations(run: EditedRun, { number, park }: Parked<LoopPark>): void {
  if (park.begun > park.ended) run.addChore({ do: "close-iterations", park: number });
  const inside = partsPrefix(run, number);
  dropBranches(run, ({ frame }) => frame?.startsWith(inside));
}

/** Takes a park's own branches out of line. */
export function dropBranchesOf(run: EditedRun, { frame, number }: Parked): void {
  run.own(frame).busy -= dropBranches(run, (branch) => "park" in branch && branch.park === number);
}

export function close(run: EditedRun, parked: Parked): void {
  const { park } = parked;
  run.write.spend(1);
  if (isOpenWait(park)) unsubscribe(run, { ...parked, park });
  // A child that has ended may have failed, and so have children of its own that go on.
  if (park.kind === "wait") letChildrenGo(run, park.node, park.children, park.effect);
  if ((park.kind === "call" || park.kind === "emit") && !park.settled) run.state.pending--;
  if (park.kind === "call") dropGathered(run, park);
  if (isUnderWay(park)) {
    if (park.kind === "call") noteCallMade(run, parked.frame, park);
    const { ending } = run.state;
    // It will wait for the child's end, which says whether anything is in doubt.
    if (awaitsChild(park) && (ending?.undoes || ending?.isAwaited))
      noteIfIrreversible(run, parked.frame, park.node, park);
    else if (ending) noteDoubt(run, parked.frame, park);
  }
  if (park.conversing) stopSpeaking(run, park.conversing.execution);
  if (park.kind === "call" && !park.settled) {
    const id = parkId(run, parked.number);
    // A job is counted by where its row is, which only a read can tell.
    if (park.isJob) run.write.later({ kind: "drop-job", runId: run.id, id });
    else dropCall(run, id);
  }
  if (park.kind === "loop") closeIterations(run, { ...parked, park });
  // The line is as long as a For Each is wide, and holds nothing of a park that is still open.
  if (park.settled || park.kind === "loop") dropBranchesOf(run, parked);
  if (park.kind !== "join" && !isRound(park)) run.record({ kind: "closed", ...placeOf(parked) });
  removePark(run, parked);
}

/** Stops an orphaned branch, with its own park if it has one. A For Each around it goes with it. */
export function closeOrphan(run: EditedRun, frame: Frame, own?: Parked): void {
  const loops = framesAround(frame).flatMap(({ loop, outer }) => (loop && parkAt(run, outer, loop.park, "loop")) || []);
  const outermost = loops.findLast((loop) => isOrphaned(run, loop.frame, loop.park.within)) ?? own;
  if (outermost) close(run, outermost);
  if (run.state.dismissed) run.state.dismissed.cut = true;
  restIfStill(run, outermost?.frame ?? frame);
}

/** A call that is under way goes on, as does a wait that has already taken its signal. They are closed at their next wait. */
const standsStill = (park: Frozen<Park>) => isOpenWait(park) || (park.kind === "call" && park.retryAt !== undefined);

export type ChoreOf<Kind extends Chore["do"]> = Frozen<Extract<Chore, { do: Kind }>>;

export function closeParked(read: Reading, run: Run, { frame: id, wait }: ChoreOf<"close-parked">): Change {
  const frame = findFrame(read, run, id);
  const parks = frame
    ? parksIn(run, frame).filter(({ park }) => wait === undefined || park.within?.includes(wait))
    : [];
  return (write) => {
    const edited = edit(write, run);
    for (const parked of parks) {
      const { park, number } = parked;
      if (park.kind === "loop") edited.addChore({ do: "close-if-parked", frame: id, park: number, inside: number });
      else if (standsStill(park) || (park.kind === "join" && !park.settled)) {
        close(edited, parked);
        if (edited.state.dismissed) edited.state.dismissed.cut = true;
      }
    }
    if (frame) restIfStill(edited, frame);
  };
}

function sliceOfIterations(read: Reading, run: Run, park: number, after?: string) {
  const rows = read.table("frames").list({ prefix: partsPrefix(run, park), after, lock: run.id }, read.slice.rows);
  const frames = rows.flatMap(({ id }) => loadFrame(read, run, id) ?? []);
  return { frames, last: rows.length < read.slice.rows ? undefined : rows.at(-1)?.id };
}

export function closeIfParked(read: Reading, run: Run, chore: ChoreOf<"close-if-parked">): Change {
  const loop = parkAt(run, findFrame(read, run, chore.frame), chore.park, "loop");
  if (!loop) return () => {};
  const { frames, last } = sliceOfIterations(read, run, chore.inside, chore.after);
  const parks = frames.flatMap((frame) => parksIn(run, frame));
  return (write) => {
    const edited = edit(write, run);
    if (parks.some(({ park }) => standsStill(park))) return closeOrphan(edited, loop.frame, loop);
    for (const { park, number } of parks)
      if (park.kind === "loop") edited.addChore({ ...chore, inside: number, after: undefined });
    if (last !== undefined) edited.goOnLater({ ...chore, after: last });
  };
}

export function clearIterations(read: Reading, run: Run, chore: ChoreOf<"close-iterations">): Change {
  const { frames, last } = sliceOfIterations(read, run, chore.park);
  return (write) => {
    const edited = edit(write, run);
    for (const frame of frames) {
      for (const parked of parksIn(run, frame)) close(edited, parked);
      edited.removeFrame(frame.id as string);
    }
    if (last !== undefined) edited.goOnLater(chore);
  };
}

export function removeRows(read: Reading, run: Run, chore: ChoreOf<"remove">): Change {
  const rows = read.table(chore.table).list({ prefix: chore.prefix, lock: run.id }, read.slice.rows);
  return (write) => {
    for (const { id } of rows) {
      if (chore.table === "frames") edit(write, run).removeFrame(id);
      else write.table(chore.table).remove(id);
    }
    if (rows.length === write.slice.rows) edit(write, run).goOnLater(chore);
  };
}
