import type { Edit } from "./planting.ts";

const without = (file: string, from: string, to = ""): Edit => ({ file, from, to });

export const NO_DEADLINE_CHECK = [without("waits/rows.ts", "park.deadline > now", "true")];
const BLIND_TO_OWN_BATCH = [without("batch/table-cache.ts", "this.catchUp(group);")];
const WON_WAIT_STAYS_OPEN = [
  without("waits/deliver.ts", "if (park.opened) unsubscribe(run, wait);"),
  without("waits/parks.ts", " && !park.settled"),
];

/** For each forced-order test of the engine, by the start of its name, the removal of the guard that it holds. */
export const GUARDS: Record<string, Edit[]> = {
  "a signal in the last millisecond": [without("waits/rows.ts", "park.deadline > now", "park.deadline > now + 1")],
  "an emit at the deadline": NO_DEADLINE_CHECK,
  "an answer at the deadline": NO_DEADLINE_CHECK,
  "a signal after the run's own timeout": [without("waits/rows.ts", "run.reachable && (", "(")],
  "a cancel just before an answer": [without("state/run.ts", "this.live && !ending && (", "this.live && (")],
  "a cancel after an answer": [
    without("steps/life.ts", "if (!run.live || ((ending || undoing) && !(force && mayUndo))) return;"),
  ],
  "of two emits in one batch": WON_WAIT_STAYS_OPEN,
  "a start and its signal in one batch": BLIND_TO_OWN_BATCH,
  "a race has one winner": WON_WAIT_STAYS_OPEN,
  "of the signals saved before a race opens": [without("signals/earlier.ts", "precedes(other, best)", "false")],
  "a signal just after a child's end": WON_WAIT_STAYS_OPEN,
  "a signal that comes as its session ends": [
    without("signals/sessions.ts", "oldest && startFor(read, run, oldest)", "undefined"),
  ],
  "a signal in the batch that cancels its session": [without("signals/sessions.ts", "read.loader.postpone();", ";")],
  "a side branch that has taken a signal": [
    without("waits/closing.ts", "isOpenWait(park) || (park.kind", 'park.kind === "wait" || (park.kind'),
  ],
};
