import { NO_DEADLINE_CHECK } from "./guards.ts";
import type { Edit } from "./planting.ts";

/** Bugs that the simulation must catch, each with the rule that it is seen to break. */
export const BUGS: { name: string; breaks: RegExp; edits: Edit[] }[] = [
  {
    name: "a batch is made again after a commit that reported failure",
    breaks: /takes effect once|taken once|loser leaves nothing/,
    edits: [
      {
        file: "batch/loop.ts",
        from: "if (error instanceof StoreConflict) {",
        to: "if (error instanceof StoreConflict || error instanceof StoreUnavailable) {",
      },
    ],
  },
  {
    name: "the reply is sent before the commit",
    breaks: /takes effect once/,
    edits: [
      {
        file: "batch/loop.ts",
        from: "await transaction.commit(changes);",
        to: "replies.forEach((reply, at) => reply instanceof Fault || jobs[at].resolve(reply)); await transaction.commit(changes);",
      },
    ],
  },
  { name: "a late signal beats a timer that has not fired", breaks: /after the deadline/, edits: NO_DEADLINE_CHECK },
  {
    name: "a wait that opens overlooks what was saved for its run",
    breaks: /beside a saved signal/,
    edits: [{ file: "signals/earlier.ts", from: "if (run.state.hasMail)", to: "if (false)" }],
  },
  {
    name: "a run's end wakes no run from the queue",
    breaks: /every run ends/,
    edits: [{ file: "runs/ending.ts", from: "admit(batch, row.pipeline)", to: "{}" }],
  },
];
