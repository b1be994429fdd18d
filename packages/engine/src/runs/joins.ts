import type { LoadedRun } from "./loaded-run.ts";
import { addPark, type Parked, parksIn, readyPark, restIfStill } from "./parks.ts";
import { isOrphaned, planOrphanClosing } from "./side-branches.ts";
import type { Branch } from "./state.ts";
import { leave, parkFields, type Step } from "./step.ts";

export function arriveAtJoin(step: Step): void {
  const { run, branch, node } = step;
  const waiting = Object.values(run.frame(branch.frame).parks).find((park) => park.node === node.id);
  const stop = isOrphaned(step.frames, branch.under) && planOrphanClosing(run, branch.frame);
  leave(step);
  if (stop) {
    stop();
    return;
  }
  // The joined branch belongs only to what all of its parts belonged to.
  if (waiting) waiting.under = waiting.under?.filter((owner) => branch.under?.includes(owner));
  else addPark(run, branch.frame, { kind: "join", ...parkFields(step) });
  restIfStill(run, branch.frame);
}

/** Lets one Join go on, if no other branch of its frame can still reach it. */
export function releaseJoin(run: LoadedRun, { frame }: Branch): boolean {
  const { graph, hasJoins } = run.version;
  if (!hasJoins || run.frame(frame).busy > 1) return false;
  const parks = parksIn(run, frame);
  const others = parks.filter(({ park }) => park.kind !== "join");
  const isAwaiting = ({ park: { node, under } }: Parked) => {
    const owners = others.filter(({ number }) => under?.includes(number)).map(({ park }) => park.node);
    const feeders = graph.feedersOf(node, owners);
    return others.some(({ park }) => graph.leadsTo(park.node, feeders));
  };
  // Of Joins that are due together the one upstream goes first, since its branch may come to the others.
  const [due] = parks
    .filter((parked) => parked.park.kind === "join" && !isAwaiting(parked))
    .sort((a, b) => graph.rank(a.park.node) - graph.rank(b.park.node));
  if (!due) return false;
  const stop = isOrphaned(run.framesAround(frame), due.park.under) && planOrphanClosing(run, frame, due);
  run.dequeue();
  if (stop) stop();
  else {
    due.park.settled = true;
    readyPark(due, true);
  }
  return true;
}
