import { isRound } from "../state/rounds.ts";
import { type Change, edit, type Frame, type Run } from "../state/run.ts";
import { closeOrphan } from "../waits/closing.ts";
import { addPark, editPark, isOrphaned, type Parked, parksIn, readyPark, restIfStill } from "../waits/parks.ts";
import { leave, parkFields, type Step } from "./step.ts";

export function arriveAtJoin(step: Step): Change {
  const { frame, branch, node } = step;
  return (write) => {
    const run = leave(write, step);
    if (isOrphaned(run, frame, branch.within)) return closeOrphan(run, frame);
    const waiting = Object.values(run.own(frame).parks).find((park) => park.node === node.id);
    // The joined branch belongs only to what all of its parts belonged to.
    if (waiting) waiting.within = waiting.within?.filter((owner) => branch.within?.includes(owner));
    else addPark(run, frame, { kind: "join", ...parkFields(run, step) });
    restIfStill(run, frame);
  };
}

/** Lets one Join go on, if no other branch of its frame can still reach it. */
export function releaseJoin(run: Run, frame: Frame): Change | undefined {
  const { graph, hasJoins } = run.version;
  if (!hasJoins || frame.busy > 1) return undefined;
  const parks = parksIn(run, frame);
  const others = parks.filter(({ park }) => park.kind !== "join" && !isRound(park));
  const isAwaiting = ({ park: { node, within } }: Parked) => {
    const owners = others.filter(({ number }) => within?.includes(number)).map(({ park }) => park.node);
    const feeders = graph.feedersOf(node, owners);
    return others.some(({ park }) => graph.leadsTo(park.node, feeders));
  };
  // Of Joins that are due together the one upstream goes first, since its branch may come to the others.
  const [due] = parks
    .filter((parked) => parked.park.kind === "join" && !isAwaiting(parked))
    .sort((a, b) => graph.rank(a.park.node) - graph.rank(b.park.node));
  if (!due) return undefined;
  return (write) => {
    const edited = edit(write, run);
    edited.dequeue(frame);
    if (isOrphaned(run, frame, due.park.within)) return closeOrphan(edited, frame, due);
    editPark(write, due).park.settled = true;
    readyPark(edited, due, true);
  };
}
