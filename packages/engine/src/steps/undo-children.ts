/*
 * Waiting for the runs beneath one that is undoing, which `stop-children.ts` has told to stop. Before an Undo branch
 * reverses a child, all the runs beneath that must have ended, or they would do their work afterwards.
 */
import { awaitBeforeUndoing, childrenPrefix } from "../state/effects.ts";
import type { RunToStop, Stopping, Undoing, WaitPark } from "../state/formats.ts";
import { nothingGathered } from "../state/gathered.ts";
import { type Change, type EditedRun, edit, type Frozen, findRun, type Reading, type Run } from "../state/run.ts";
import { addPark, placeOf } from "../waits/parks.ts";
import { countParked, subscribe } from "../waits/rows.ts";

export function waitForChild(run: EditedRun, node: string, child: Run): void {
  const { write } = run;
  const fields = { node, since: write.now, size: 1, needs: 1, deadline: null, opened: true };
  const park: WaitPark = { kind: "wait", ...fields, input: [{}], arrivals: nothingGathered(), children: [child.id] };
  const wait = addPark(run, run.root, park);
  edit(write, child).state.watched = true;
  countParked(run, node, 1);
  subscribe(run, wait, [[0, { run: child.id }]]);
  run.record({ kind: "wait", ...placeOf(wait) });
}

/** All were told to stop when the undo began, but one may have been retried since. */
export const cancelAndWait =
  (run: Run, node: string, child: Run): Change =>
  (write) => {
    write.later({ kind: "cancel", runId: child.id, by: { kind: "run", name: run.id }, isAwaited: true });
    waitForChild(edit(write, run), node, child);
  };

export const couldNotUndo = (child: Run): boolean =>
  child.row.status === "failed" && child.retriable && !!child.state.undoing;

export const undoFailureOf = (child: Run): string => `In the run ${child.id}, ${child.body.error?.message}`;

/** Whether a retry would take it forward. */
const couldGoOn = ({ row, body, state, retriable }: Run): boolean =>
  row.status === "failed" && retriable && !state.undoing && !body.undoneByCaller;

/** The next walk that the effect in this row needs before it is undone, if any. */
export function nextWalk({ state }: Run, row: string, node: string, child: Run): Stopping | undefined {
  const last = state.undoing?.stopping?.row === row ? state.undoing.stopping : undefined;
  const isNeeded = last ? !last.waits && child.body.calls : !child.live && (child.body.calls || couldGoOn(child));
  return isNeeded ? { row, node, child: child.id, waits: !!last, left: [{ runId: child.id }] } : undefined;
}

/**
 * One step of a walk. A run that is live, or has failed to undo itself, gets a row as the run's own children do, so it is
 * retried and forced as they are.
 */
export function walkOn(read: Reading, run: Run, stopping: Frozen<Stopping>): Change {
  const { row, node, waits, left } = stopping;
  const { runId, after } = left.at(-1) as RunToStop;
  const found = findRun(read, runId);
  // A run that nobody waits for is nobody's to stop, and one that an Undo branch has called is still needed.
  const { called } = found?.body ?? {};
  const next = runId === stopping.child || (called && called !== "to-undo") ? found : undefined;
  if (waits && next?.live) return cancelAndWait(run, node, next);
  if (waits && next && couldNotUndo(next)) {
    return (write) => {
      const undoing = edit(write, run).state.undoing as Undoing;
      Object.assign(undoing, { after: row, stopping: undefined });
      undoing.failure ??= { node, message: undoFailureOf(next), count: 1 };
    };
  }
  const isUnsettled = next && (next.live || couldNotUndo(next));
  const needsRow = isUnsettled && !read.table("pages").get(childrenPrefix(run) + runId, run.id);
  const range = { table: "runs", column: "parentRunId", value: runId } as const;
  const children = next?.body.calls && after !== undefined ? read.storedIds({ ...range, after }) : undefined;
  const hasMore = children ? children.length === read.slice.rows : next?.body.calls;
  return (write) => {
    const edited = edit(write, run);
    if (needsRow) awaitBeforeUndoing(edited, node, runId);
    if (next && couldGoOn(next)) edit(write, next).body.undoneByCaller = true;
    const again = hasMore ? [{ runId, after: children?.at(-1) ?? "" }] : [];
    (edited.state.undoing as Undoing).stopping = {
      ...stopping,
      left: [...left.slice(0, -1), ...again, ...(children ?? []).map((id) => ({ runId: id }))],
    };
    // Its children may be as new as this batch, and only the next can list those.
    edited.tired ||= !!hasMore;
  };
}
