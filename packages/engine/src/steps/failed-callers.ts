/*
 * A failed run keeps its children going, for a retry. Once nobody is going to retry it, they are stopped as they would have
 * been had it been live. A run that is undoing also looks for them, to wait until they have ended (`undo-children.ts`).
 */
import { edit, findRun, type Run, type Transition, type Writing, wantRun } from "../state/run.ts";
import { type StopChildren, type StopRun, workRow } from "../state/work.ts";
import { atOnce } from "../storage/keys.ts";

export const keepsChildren = ({ row, body }: Run): boolean => row.status === "failed" && !!body.calls && !body.undone;

/** Never in this batch, which cannot list the children that it has started itself. */
export function stopChildrenLater(write: Writing, work: Omit<StopChildren, "kind">, at = atOnce(write.now)): void {
  write.table("work").insert(workRow(write.newId(), at, { kind: "stop-children", ...work }));
}

/** Hands a cancel or a dismissal on, if it has come to a run that has failed or is about to. */
export function handOnStop(write: Writing, run: Run, { kind: how, by, force, isAwaited }: StopRun): void {
  if (keepsChildren(run)) stopChildrenLater(write, { run: run.id, how, force, isAwaited });
  else if (run.state.ending?.status === "failed") edit(write, run).state.dismissed ??= { by };
}

/** For a run that has just ended. */
export function stopChildrenWithoutRetry(write: Writing, run: Run): void {
  const { dismissed, deadline } = run.state;
  if (!keepsChildren(run)) return;
  if (dismissed) stopChildrenLater(write, { run: run.id, how: "dismiss" });
  else if (deadline !== undefined) stopChildrenLater(write, { run: run.id, how: "cancel", atTimeout: true }, deadline);
}

export const stopChildren =
  (work: StopChildren): Transition =>
  (read) => {
    const run = findRun(read, work.run);
    if (run && !keepsChildren(run)) return undefined;
    // A move may have changed the timeout.
    const deadline = work.atTimeout ? run?.state.deadline : read.now;
    if (deadline === undefined) return undefined;
    if (deadline > read.now) return (write) => stopChildrenLater(write, work, deadline);
    const ids = read.storedIds({ table: "runs", column: "parentRunId", value: work.run, after: work.after ?? "" });
    for (const id of ids) wantRun(read, id);
    const called = ids.filter((id) => findRun(read, id)?.body.called);
    return (write) => {
      const { how: kind, force, isAwaited } = work;
      for (const runId of called) write.later({ kind, runId, by: { kind: "run", name: work.run }, force, isAwaited });
      if (ids.length === write.slice.rows) stopChildrenLater(write, { ...work, after: ids.at(-1) });
    };
  };
