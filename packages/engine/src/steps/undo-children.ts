/*
 * The children of a run that is undoing. A failed run keeps its own children going, for a retry. Before an Undo branch
 * reverses a child, all the runs beneath that must have stopped, or they would do their work afterwards.
 */
import type { RunToStop, Undoing, WaitPark } from "../state/formats.ts";
import { nothingGathered } from "../state/gathered.ts";
import { type Change, type EditedRun, edit, type Reading, type Run } from "../state/run.ts";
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

export const cancelAndWait =
  (run: Run, node: string, child: Run): Change =>
  (write) => {
    write.later({ kind: "cancel", runId: child.id, by: { kind: "run", name: run.id }, isAwaited: true });
    waitForChild(edit(write, run), node, child);
  };

/** Whether a retry would take it forward. */
const couldGoOn = ({ row, body, state, retriable }: Run): boolean =>
  row.status === "failed" && retriable && !state.undoing && !body.undoneByCaller;

/** What is left to stop before the effect in this row, which started this child, is undone. */
export function leftToStop({ state }: Run, row: string, child: Run): readonly RunToStop[] {
  const stopping = state.undoing?.stopping;
  if (stopping?.row === row) return stopping.left;
  return !child.live && (child.body.calls || couldGoOn(child)) ? [{ runId: child.id }] : [];
}

/** Deals with the last of `left`, which has ended if it is given as `next`: it cannot be retried, and its children follow. */
export function stopNext(read: Reading, run: Run, row: string, left: readonly RunToStop[], next?: Run): Change {
  const { runId, after } = left.at(-1) as RunToStop;
  const children =
    next?.body.calls && after !== undefined
      ? read.storedIds({ table: "runs", column: "parentRunId", value: runId, after })
      : undefined;
  const hasMore = children ? children.length === read.slice.rows : next?.body.calls;
  return (write) => {
    if (next && couldGoOn(next)) edit(write, next).body.undoneByCaller = true;
    const again = hasMore ? [{ runId, after: children?.at(-1) ?? "" }] : [];
    const edited = edit(write, run);
    (edited.state.undoing as Undoing).stopping = {
      row,
      left: [...left.slice(0, -1), ...again, ...(children ?? []).map((id) => ({ runId: id }))],
    };
    // Its children may be as new as this batch, and only the next can list those.
    edited.tired ||= !!hasMore;
  };
}
