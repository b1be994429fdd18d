import type { CallBody } from "../calls/call.ts";
import { schedule } from "./advance.ts";
import { type Closing, close, planClosing } from "./closing.ts";
import { blaming } from "./damaged-run.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { loopAt } from "./loops.ts";
import { isOpenWait, type Parked, parkId, parksIn, restIfStill } from "./parks.ts";
import type { Frame, Park, Under } from "./state.ts";

/* What becomes of the branch from a wait's Waiting pin once that wait has ended. */

/** Whether this is the side branch of a wait that has ended. */
export function isOrphaned(frames: Frame[], under: Under | undefined): boolean {
  const isOpen = (number: number) => frames.some(({ parks }) => parks[number] && !parks[number].settled);
  return under?.some((owner) => typeof owner === "number" && !isOpen(owner)) ?? false;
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

/** Closes what is parked in the side branch of a wait that has ended and has yet to take its step. */
export function closeSideParks(ended: Parked): void {
  const { run, frame, number } = ended;
  blaming(run.id, () => {
    if (!run.live || !run.findFrame(frame)?.parks[number]) return;
    close(run, planSideBranchClosing(ended));
    restIfStill(run, frame);
    schedule(run);
  });
}

/** Plans to stop an orphaned branch, with its own park if it has one. A For Each around it goes with it. */
export function planOrphanClosing(run: LoadedRun, frame: string | undefined, own?: Parked): () => void {
  const frames = run.framesAround(frame);
  const outermost = frames.findLast(
    ({ loop }, depth) => loop && isOrphaned(frames.slice(depth + 1), loopAt(run, loop.frame, loop.park).park.under),
  )?.loop;
  const closing = planClosing(outermost ? [loopAt(run, outermost.frame, outermost.park)] : own ? [own] : []);
  return () => {
    close(run, closing);
    restIfStill(run, outermost ? outermost.frame : frame);
  };
}
