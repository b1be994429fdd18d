import type { Pace } from "@signalbox/model";
import type { Turn } from "../state/formats.ts";
import { type Change, edit, type Reading } from "../state/run.ts";
import { isOrphaned, placeOf } from "../waits/parks.ts";
import { nextTicket, throttleId, tryToPass } from "../waits/throttles.ts";
import { openWait } from "./open-wait.ts";
import { goOn, type Step } from "./step.ts";

/** Lets a branch pass a Throttle, or parks it. One that was woken and finds no room after all keeps its place. */
export function passOrPark(read: Reading, step: Step, pace: Pace, turn?: Turn): Change {
  const { run, frame, branch } = step;
  const throttle = turn?.throttle ?? throttleId(pace, run.row.testRunId);
  const isStopped = !turn && isOrphaned(run, frame, branch.within);
  const count = isStopped ? undefined : tryToPass(read, throttle, pace, turn);
  if (count) {
    const next = goOn(step, { do: "next" });
    return (write) => {
      count(write);
      return next(write);
    };
  }
  const ticket = turn ? () => turn.ticket : nextTicket(read, throttle);
  const wait = { do: "park" as const, subscriptions: [], rule: "first" as const, deadline: null };
  const park = openWait(read, step, wait, (write) => ({ throttle, ticket: ticket(write), pace }));
  return (write) => {
    if (step.from) edit(write, run).record({ kind: "closed", ...placeOf(step.from) });
    return park(write);
  };
}
