import type { CallBody } from "../calls/call.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { isOpenWait, type Parked, parkId, parksIn, placeOf, removePark, removeWaitRows } from "./parks.ts";
import type { Branch, Park } from "./state.ts";

/** Parks to close with all that is inside them, innermost first. Making one only reads. */
export interface Closing {
  parks: Parked[];
  frames: string[];
}

const hasIterations = ({ park }: Parked) => park.kind === "loop" && park.begun > park.ended;
const iterationsPrefix = ({ run, number }: Parked) => `${parkId(run, number)}-`;

export function planClosing(parks: Parked[], closing: Closing = { parks: [], frames: [] }): Closing {
  const loops = parks.filter(hasIterations);
  for (const loop of loops) {
    const range = { prefix: iterationsPrefix(loop), lock: loop.run.id };
    loop.run.batch.table("frames").wantRange(range, Number.POSITIVE_INFINITY);
  }
  const inside = loops.flatMap((loop) =>
    loop.run.frameIds(iterationsPrefix(loop)).flatMap((id) => {
      closing.frames.push(id);
      return parksIn(loop.run, id);
    }),
  );
  if (inside.length > 0) planClosing(inside, closing);
  for (const parked of parks) closing.parks.push(parked);
  return closing;
}

export function close(run: LoadedRun, { parks, frames }: Closing): void {
  for (const parked of parks) {
    const { park } = parked;
    if (isOpenWait(park)) removeWaitRows({ ...parked, park });
    else if ((park.kind === "call" || park.kind === "emit") && !park.settled) run.state.pending--;
    if (park.kind === "call" && !park.settled) dropCall(run, parkId(run, parked.number));
    if (park.kind !== "join") run.record({ kind: "closed", ...placeOf(parked) });
    removePark(parked);
  }
  // The line is as long as a For Each is wide, and holds nothing of a park that is still open.
  if (frames.length === 0 && !parks.some(({ park }) => park.settled || park.kind === "loop")) return;
  const closedParks = new Set(parks.map(({ number }) => number));
  const closedFrames = new Set<string | undefined>(frames);
  dropBranches(run, (branch) => closedFrames.has(branch.frame) || ("park" in branch && closedParks.has(branch.park)));
  for (const id of frames) run.setFrame(id, undefined);
}

export function dropCall(run: LoadedRun, id: string): void {
  run.batch.table("calls").remove(id);
  run.batch.abortedCalls.push(id);
}

/** Takes branches out of line. Their frames must be loaded. */
export function dropBranches(run: LoadedRun, isDropped: (branch: Branch) => boolean): void {
  run.state.ready = run.state.ready.filter((branch) => {
    if (!isDropped(branch)) return true;
    run.frame(branch.frame).busy--;
    return false;
  });
  run.touch();
}

function isBetweenTries({ run, number, park }: Parked): boolean {
  const row = park.kind === "call" && !park.settled && run.batch.table("calls").get(parkId(run, number), run.id);
  return !!row && !row.leased && (JSON.parse(row.body) as CallBody).attempt > 1;
}

/**
 * What the end of a wait closes of its side branch: wherever that is parked on a wait, at a Join or between the tries
 * of a call. A call that is under way goes on, as does a wait that has already taken its signal; those are closed at
 * their next wait.
 */
export function planSideBranchClosing({ run, frame, number }: Parked): Closing {
  const isParked = (parked: Parked) =>
    parked.park.kind === "join"
      ? !parked.park.settled
      : planClosing([parked]).parks.some((part) => isOpenWait(part.park) || isBetweenTries(part));
  return planClosing(parksIn(run, frame).filter((parked) => parked.park.under?.includes(number) && isParked(parked)));
}

/** The wait whose side branch this park is in, if that wait has ended and has yet to take its step. */
export function endedWaitAbove({ run, frame: own, park: { under } }: Parked): Parked | undefined {
  for (let frame = own; under; ) {
    const { parks, loop } = run.frame(frame);
    const number = under.find((owner): owner is number => typeof owner === "number" && !!parks[owner]?.settled);
    if (number !== undefined) return { run, frame, number, park: parks[number] as Park };
    if (!loop) break;
    frame = loop.frame;
  }
  return undefined;
}
