/*
 * Stopping the runs beneath one that has ended. A failed run keeps its children going for a retry, and a child that was let
 * go goes on until it parks. Once their work is not wanted they are cancelled, at any depth. A run that is undoing also
 * looks for them, to wait until they have ended (`undo-children.ts`).
 */
import { OVERTIME } from "../batch/batch.ts";
import {
  type EditedRun,
  edit,
  findRun,
  newChildrenOf,
  type Reading,
  type Run,
  type Transition,
  type Writing,
  wantRun,
} from "../state/run.ts";
import { type StopChildren, type StopRun, workRow } from "../state/work.ts";
import { atOnce } from "../storage/keys.ts";

type Manner = Pick<StopRun, "force" | "isAwaited">;

const keepsChildren = ({ row, body }: Run) => row.status === "failed" && !!body.calls && !body.undone;

function store(write: Writing, work: StopChildren, dueAt = atOnce(write.now)): void {
  write.table("work").insert(workRow(write.newId(), dueAt, { ...work, isStored: true }));
}

export function cancelChildren(write: Writing, run: Run, { force, isAwaited }: Manner = {}): void {
  if (keepsChildren(run) || run.body.childrenWithWork || (force && run.body.calls))
    write.later({ kind: "stop-children", run: run.id, force, isAwaited });
}

/** Hands a cancel on to the children of a run that has failed, or is about to. */
export function cancelChildrenOfFailed(write: Writing, run: Run, manner: Manner): void {
  if (run.row.status === "failed") cancelChildren(write, run, manner);
  else if (run.state.ending?.status === "failed")
    edit(write, run).state.ending = { ...run.state.ending, keepsNoChildren: true };
}

/** Its caller has stopped it. A retry could do what the caller has since done another way, or called off. */
export function giveUp(write: Writing, run: Run, stop: StopRun): void {
  const fails = (run.state.ending ?? run.row).status === "failed";
  if (fails && run.retriable && run.body.called) edit(write, run).body.givenUp = true;
  if (fails) cancelChildrenOfFailed(write, run, stop);
  else if (!run.live && stop.kind === "cancel") cancelChildren(write, run, stop);
}

/** A failed run cannot be retried after its timeout. */
export function cancelChildrenAtTimeout(write: Writing, run: Run): void {
  const { deadline } = run.state;
  if (deadline !== undefined && keepsChildren(run))
    store(write, { kind: "stop-children", run: run.id, atTimeout: true }, deadline);
}

/** For a run that has just ended. */
export function seeToChildren(run: EditedRun, ending: Manner & { keepsNoChildren?: boolean }): void {
  const { write, row, body, state } = run;
  const hasFailed = row.status === "failed";
  if (hasFailed && state.dismissed && body.called) body.givenUp = true;
  // One that was let go and has come to a wait lets its own children go in turn.
  const wasStopped = row.status !== "completed" && !state.dismissed?.cut;
  if (hasFailed ? body.givenUp || ending.keepsNoChildren : wasStopped) cancelChildren(write, run, ending);
  else cancelChildrenAtTimeout(write, run);
}

const isOverdue = (read: Reading, run: Run | undefined) =>
  !run || (keepsChildren(run) && (run.state.deadline ?? Number.POSITIVE_INFINITY) <= read.now);

export const stopChildren =
  ({ atTimeout, ...work }: StopChildren): Transition =>
  (read) => {
    const { after = "", force, isAwaited } = work;
    // If it has been moved or retried since, its new timeout has work of its own.
    if (atTimeout && !isOverdue(read, findRun(read, work.run))) return undefined;
    // A retry may come between two slices, and its new children are wanted.
    const goOn = (write: Writing, from: string) =>
      store(write, { ...work, after: from, before: work.before ?? write.newId() });
    if (!work.isStored && read.isPast(OVERTIME)) return (write) => goOn(write, after);
    const ids = read.storedIds({ table: "runs", column: "parentRunId", value: work.run, after });
    for (const id of ids) wantRun(read, id);
    const children = [...ids.flatMap((id) => findRun(read, id) ?? []), ...newChildrenOf(read, work.run)].filter(
      ({ id, body }) => body.called && (force || body.called !== "to-undo") && (!work.before || id < work.before),
    );
    return (write) => {
      const by = { kind: "run" as const, name: work.run };
      for (const { id } of children) write.later({ kind: "cancel", runId: id, by, force, isAwaited });
      if (ids.length === write.slice.rows) goOn(write, ids.at(-1) as string);
    };
  };
