import type { Edit } from "./planting.ts";

const without = (file: string, from: string, to = ""): Edit => ({ file, from, to });

export const NO_DEADLINE_CHECK = [without("signals/wait-rows.ts", "park.deadline > run.batch.now", "true")];
const BLIND_TO_OWN_BATCH = [without("batch/table-cache.ts", "this.catchUp(group);")];
const WON_WAIT_STAYS_OPEN = [
  without("signals/deliver.ts", "if (park.opened) removeWaitRows(wait);"),
  without("runs/parks.ts", " && !park.settled"),
];
const NO_WAIT_FOR_HANDOVER = [without("signals/sessions.ts", "if (run?.windingUp) batch.loader.postpone();")];

/** For each forced-order test of the engine, by the start of its name, the removal of the guard that it holds. */
export const GUARDS: Record<string, Edit[]> = {
  "a signal in the last millisecond": [
    without("signals/wait-rows.ts", "park.deadline > run.batch.now", "park.deadline > run.batch.now + 1"),
  ],
  "an emit at the deadline": NO_DEADLINE_CHECK,
  "an answer at the deadline": NO_DEADLINE_CHECK,
  "a signal after the run's own timeout": [without("signals/wait-rows.ts", "run.reachable && (", "(")],
  "a cancel just before an answer": [
    without("runs/ending.ts", "else close(run, closing);"),
    without("runs/loaded-run.ts", "return this.live && (", "return ("),
    without("signals/wait-rows.ts", "run?.live ?", "run ?"),
  ],
  "a cancel after an answer": [without("runs/ending.ts", "if (run?.live)", "if (run)")],
  "of two emits in one batch": WON_WAIT_STAYS_OPEN,
  "a start and its signal in one batch": BLIND_TO_OWN_BATCH,
  "a race has one winner": WON_WAIT_STAYS_OPEN,
  "of the signals saved before a race opens": [without("signals/earlier.ts", "precedes(other, earliest)", "false")],
  "a signal and a child's end in one batch": WON_WAIT_STAYS_OPEN,
  "a signal that comes as its session ends": NO_WAIT_FOR_HANDOVER,
  "a signal in the batch that cancels its session": NO_WAIT_FOR_HANDOVER,
  "a side branch that has taken a signal": [without("runs/side-branches.ts", " && isParked(parked)")],
};
