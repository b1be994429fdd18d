import type { LoadedRun } from "./loaded-run.ts";
import { addPark, parksIn, readyPark, restIfStill } from "./parks.ts";
import type { Branch } from "./state.ts";
import { leave, parkFields, type Step } from "./step.ts";

export function arriveAtJoin(step: Step): void {
  const { run, branch, node } = step;
  const waiting = Object.values(run.frame(branch.frame).parks).find((park) => park.node === node.id);
  leave(step);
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
  // Of Joins that are due together the one upstream goes first, since its branch may come to the others.
  const [due] = parks
    .filter(({ park }) => park.kind === "join" && !others.some((other) => graph.reaches(other.park.node, park.node)))
    .sort((a, b) => graph.rank(a.park.node) - graph.rank(b.park.node));
  if (!due) return false;
  run.dequeue();
  due.park.settled = true;
  readyPark(due, true);
  return true;
}
