import type { LoadedRun } from "./loaded-run.ts";
import { isOpenWait, type Parked, parkId, parksIn, placeOf, removePark, removeWaitRows } from "./parks.ts";
import type { Branch } from "./state.ts";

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
