/* What an operator does to a whole run. */
import { type Actor, Fault } from "@signalbox/model";
import type { Reply } from "@signalbox/model/api";
import { edit, isMoving, type Run, requireRun } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { type CancelOptions, cancel, givenUpFault, retry, undoFailed } from "../steps/life.ts";
import { cancelChildrenOfFailed } from "../steps/stop-children.ts";
import { sliceOfEffects } from "../steps/undo.ts";
import { requireChildrenCanGoOn } from "./retry-plan.ts";

export interface CancelRequest extends Pick<CancelOptions, "force"> {
  /** Refuses a run that has ended or is on its way out, in place of leaving it as it is. */
  onlyIfLive?: boolean;
}

export const cancelRun =
  (runId: string, by: Actor, { force, onlyIfLive }: CancelRequest): Command<Run> =>
  (read) => {
    const run = requireRun(read, runId);
    if (onlyIfLive && (!run.live || run.state.ending || run.state.undoing))
      throw new Fault("run-ended", "The run has already ended, or is about to.");
    return (write) => {
      cancel(write, run, by, { force });
      cancelChildrenOfFailed(write, run, { force });
      // An earlier cancel may still be under way.
      if (run.state.ending) edit(write, run).wake();
      return run;
    };
  };

/** If a slice of a failed run's effects has none to undo and more may follow, it says where to go on from. */
export const passOverEffects =
  (runId: string, after: string | undefined): Command<string | undefined> =>
  (read) => {
    const run = requireRun(read, runId);
    const seen = run.row.status === "failed" ? sliceOfEffects(read, run, read.slice.rows, after) : undefined;
    return () => (seen?.effects.length ? undefined : seen?.last);
  };

export const undoRun =
  (runId: string, by: Actor, after?: string): Command<Run> =>
  (read) => {
    const run = requireRun(read, runId);
    const change = undoFailed(read, run, by, after);
    return (write) => {
      change(write);
      return run;
    };
  };

type UndoPlan = Reply<"GET /api/runs/:id/undo-plan">;

/** With `after`, there may be more effects to add to it. */
export type UndoPlanSoFar = UndoPlan & { after?: string };

/** Takes the plan of what a run would undo a slice further. A plan lists at most a slice. It changes nothing. */
export const planUndo =
  (runId: string, soFar?: UndoPlanSoFar): Command<UndoPlanSoFar> =>
  (read) => {
    const run = requireRun(read, runId);
    const steps = soFar?.steps.map((step) => ({ ...step })) ?? [];
    const room = steps.reduce((left, { count }) => left - count, read.slice.rows);
    const seen = sliceOfEffects(read, run, read.slice.rows, soFar?.after);
    const effects = seen.effects.slice(0, room);
    for (const { node, uncertain = false } of effects) {
      const last = steps.at(-1);
      if (last?.node === node && last.uncertain === uncertain) last.count++;
      else
        steps.push({ node, label: run.version.file.nodes.find(({ id }) => id === node)?.label, count: 1, uncertain });
    }
    const complete = effects.length < room;
    return () => ({ steps, complete, after: complete ? seen.last : undefined });
  };

export interface SeenFailure {
  /** When the run failed, as the operator saw it. */
  endedAt?: string;
}

/** What an operator has decided about one failure must not be applied to the next, after someone else was quicker. */
export const unlessFailedAgain =
  (runId: string, { endedAt }: SeenFailure, command: Command<Run>): Command<Run> =>
  (read) => {
    const { row } = requireRun(read, runId);
    if (endedAt !== undefined && row.status === "failed" && row.endedAt !== Date.parse(endedAt))
      throw new Fault("failed-again", "This run has gone on and failed again meanwhile. Look at it anew.", 409);
    return command(read);
  };

export interface RetryOptions {
  /** Starts anew a child that cannot go on, though it may then repeat what it had done. */
  restart?: boolean;
  /** Retries a run whose caller has given up on it. */
  force?: boolean;
}

export const retryRun =
  (runId: string, by: Actor, { restart, force }: RetryOptions): Command<Run> =>
  (read) => {
    const run = requireRun(read, runId);
    const change = retry(read, run, by, restart);
    const refusal = !force && givenUpFault(run);
    if (refusal) throw refusal;
    // Refused now, since the run would only fail again at once.
    if (!restart) requireChildrenCanGoOn(read, run);
    return (write) => {
      change(write);
      return run;
    };
  };

/**
 * For a caller who waits for a run: takes it a slice further, and says whether that was needed. A run is `at-rest` once
 * each of its branches has parked, called outside or ended, and `in-order` once it has no chores and is not ending.
 */
export const pushRun =
  (runId: string, until: "at-rest" | "in-order"): Command<boolean> =>
  (read) => {
    const run = requireRun(read, runId);
    const { emitting = [], chores, ending } = run.state;
    // A large emit is no park: the waits behind it must be open too.
    const firingId =
      until === "at-rest" ? emitting.find((id) => read.workBegun.has(id) || read.table("work").get(id, id)) : undefined;
    const moves = (run.awake || isMoving(run, read.now)) && (until === "at-rest" || !!(chores || ending));
    return (write) => {
      if (firingId) write.later({ kind: "stored", id: firingId });
      if (moves) edit(write, run).wake();
      return moves || firingId !== undefined;
    };
  };
