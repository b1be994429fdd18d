/*
 * The children of a run that is undoing. A failed child keeps its own children going, for a retry. Before its caller's
 * Undo branch reverses it, they must have stopped, or they would do their work after that.
 */
import type { Stopping, Undoing, WaitPark } from "../state/formats.ts";
import { nothingGathered } from "../state/gathered.ts";
import { type Change, type EditedRun, edit, findRun, loadFrame, type Reading, type Run } from "../state/run.ts";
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
export const couldGoOn = ({ row, body, state, retriable }: Run): boolean =>
  row.status === "failed" && retriable && !state.undoing && !body.undoneByCaller;

/** A slice of the children that a failed run waits for or has failed at, and where to go on from if there may be more. */
function sliceOfChildren(read: Reading, run: Run, after: string | undefined) {
  const rows = read.table("frames").list({ prefix: `${run.id}-`, after, lock: run.id }, read.slice.rows);
  const iterations = rows.flatMap(({ id }) => loadFrame(read, run, id) ?? []);
  const awaited = [...(after ? [] : [run.root]), ...iterations]
    .flatMap(({ parks }) => Object.values(parks))
    .flatMap((park) => (park.kind === "wait" && park.children) || []);
  const failedAt = (after ? [] : run.state.ready).flatMap((branch) =>
    // An emit's subscribers are not its sender's to stop.
    branch.at === "node" && branch.again?.kind === "runs" && run.version.node(branch.node).definition.does !== "emit"
      ? branch.again.started
      : [],
  );
  return { children: [...awaited, ...failedAt], last: rows.length < read.slice.rows ? undefined : rows.at(-1)?.id };
}

/** One step in bringing a failed child, and all that it waits for, to a stop for good. */
export function stopNext(read: Reading, run: Run, node: string, stopping: Readonly<Stopping>): Change {
  const { runId, after } = stopping.at(-1) as Stopping[number];
  const next = findRun(read, runId);
  if (next?.live) return cancelAndWait(run, node, next);
  const slice = next && couldGoOn(next) ? sliceOfChildren(read, next, after) : undefined;
  return (write) => {
    const rest = slice?.last === undefined ? [] : [{ runId, after: slice.last }];
    if (next && slice && rest.length === 0) edit(write, next).body.undoneByCaller = true;
    const left = [...stopping.slice(0, -1), ...rest, ...(slice?.children ?? []).map((id) => ({ runId: id }))];
    const edited = edit(write, run);
    (edited.state.undoing as Undoing).stopping = left.length > 0 ? left : undefined;
    edited.tired ||= rest.length > 0;
  };
}
