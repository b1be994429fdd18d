/*
 * A failed run keeps its children going, for a retry. Once nobody is going to retry it, they are stopped as they would have
 * been had it been live. A run that is undoing also looks for them, to wait until they have ended (`undo-children.ts`).
 */
import { edit, findRun, type Run, type Transition, type Writing, wantRun } from "../state/run.ts";
import { type StopChildren, type StopRun, workRow } from "../state/work.ts";
import { atOnce } from "../storage/keys.ts";

const keepsChildren = ({ row, body }: Run) => row.status === "failed" && !!body.calls && !body.undone;

/** Never in this batch, which cannot list the children that it has started itself. */
function stopChildrenLater(write: Writing, work: Omit<StopChildren, "kind">, at = atOnce(write.now)): void {
  write.table("work").insert(workRow(write.newId(), at, { kind: "stop-children", ...work }));
}

/** Hands a cancel or a dismissal on to the children of a run that has failed, or is about to. */
export function handOnStop(
  write: Writing,
  run: Run,
  { kind: how, by, force, isAwaited }: Omit<StopRun, "runId">,
): void {
  if (keepsChildren(run)) stopChildrenLater(write, { run: run.id, how, force, isAwaited });
  else if (run.state.ending?.status === "failed") edit(write, run).state.dismissed ??= { by };
}

/** The same, if it comes from the run's caller. A retry could then do what the caller has done another way, or called off. */
export function giveUp(write: Writing, run: Run, stop: Omit<StopRun, "runId">): void {
  if (run.row.status === "failed" && run.retriable && run.body.called) edit(write, run).body.givenUp = true;
  handOnStop(write, run, stop);
}

/** For a run that has just ended, or been given another timeout. */
export function giveUpWithoutRetry(write: Writing, run: Run): void {
  const { dismissed, deadline } = run.state;
  if (dismissed && !run.live) giveUp(write, run, { kind: "dismiss", by: dismissed.by });
  else if (deadline !== undefined && keepsChildren(run))
    stopChildrenLater(write, { run: run.id, how: "cancel", atTimeout: true }, deadline);
}

export const stopChildren =
  (work: StopChildren): Transition =>
  (read) => {
    const run = findRun(read, work.run);
    if (run && !keepsChildren(run)) return undefined;
    // A move has changed the timeout, and has left work of its own for the new one.
    if (work.atTimeout && run && (run.state.deadline ?? Number.POSITIVE_INFINITY) > read.now) return undefined;
    const ids = read.storedIds({ table: "runs", column: "parentRunId", value: work.run, after: work.after ?? "" });
    for (const id of ids) wantRun(read, id);
    const called = ids.filter((id) => findRun(read, id)?.body.called);
    return (write) => {
      const { how: kind, force, isAwaited } = work;
      for (const runId of called) write.later({ kind, runId, by: { kind: "run", name: work.run }, force, isAwaited });
      if (ids.length === write.slice.rows) stopChildrenLater(write, { ...work, after: ids.at(-1) });
    };
  };
