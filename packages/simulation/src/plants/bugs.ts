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
        to: "jobs.forEach((job, index) => outcomes[index]?.reply && job.resolve(outcomes[index].reply)); await transaction.commit(changes);",
      },
    ],
  },
  { name: "a late signal beats a timer that has not fired", breaks: /after the deadline/, edits: NO_DEADLINE_CHECK },
  {
    name: "a wait that opens overlooks what was saved for its run",
    breaks: /beside a saved signal/,
    edits: [{ file: "signals/earlier.ts", from: "run.state.hasSaved", to: "false" }],
  },
  {
    name: "a run's end wakes no run from the queue",
    breaks: /every run ends/,
    edits: [{ file: "signals/admission.ts", from: "&& isLimited(run))", to: "&& false)" }],
  },
  {
    name: "ids follow a clock that was set back across a restart",
    breaks: /sorts later/,
    edits: [{ file: "batch/batch.ts", from: "if (transaction.lastId)", to: "if (false)" }],
  },
  {
    name: "a worker whose lease has ended can complete the job",
    breaks: /only the worker that has a job/,
    edits: [{ file: "steps/jobs.ts", from: "found.row.leased && found.body.fence === given", to: "found.body.fence" }],
  },
  {
    name: "a failed child keeps its own children after its caller has given up on it",
    breaks: /while its result is wanted/,
    edits: [
      {
        file: "steps/stop-children.ts",
        from: "if (fails) cancelChildrenOfFailed",
        to: "if (fails) void",
      },
    ],
  },
  {
    name: "a retry gives a call a new idempotency key",
    breaks: /keeps the key/,
    edits: [{ file: "steps/calls.ts", from: "repeat?.key ?? newKey", to: "newKey" }],
  },
];
