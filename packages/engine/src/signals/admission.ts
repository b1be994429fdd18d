/* A pipeline's concurrency limit. All that reads or gives out its places holds one lock: the id of its active tally. */
import type { PipelineEntry } from "../catalog/catalog.ts";
import { type EditedRun, edit, findRun, type Reading, type Run, type Transition, wantRun } from "../state/run.ts";
import { workRow } from "../state/work.ts";
import { atOnce } from "../storage/keys.ts";
import { tallyIds } from "../storage/tallies.ts";

export type Admission = "running" | "queued" | "rejected";

const queuePrefix = (pipeline: string) => `${pipeline} `;

export function wantAdmission(read: Reading, { id, settings }: PipelineEntry): void {
  if (!settings.concurrency) return;
  for (const tally of [tallyIds.active(id), tallyIds.queued(id)])
    read.table("tallies").want(tally, tallyIds.active(id));
}

export function admissionFor(read: Reading, { id, settings }: PipelineEntry): Admission {
  if (!settings.concurrency) return "running";
  const { limit, queue = Number.POSITIVE_INFINITY } = settings.concurrency;
  const lock = tallyIds.active(id);
  const [active, queued] = [read.tally(lock, lock), read.tally(tallyIds.queued(id), lock)];
  if (active + queued >= limit + queue) return "rejected";
  return active < limit && queued === 0 ? "running" : "queued";
}

/** Counts a new or retried run among the live ones, and lets it move or has it queue. */
export function enter(run: EditedRun, status: "running" | "queued"): void {
  const { pipeline, version } = run.row;
  run.count(tallyIds.live(pipeline, version), 1);
  if (status === "running") {
    activate(run);
    return;
  }
  run.row.status = "queued";
  run.count(tallyIds.queued(pipeline), 1);
  run.write.table("queue").insert({ id: queuePrefix(pipeline) + run.id, owner: run.id });
}

function activate(run: EditedRun): void {
  run.row.status = "running";
  run.count(tallyIds.active(run.row.pipeline), 1);
  run.wake();
}

function leaveQueue(run: EditedRun): void {
  run.count(tallyIds.queued(run.row.pipeline), -1);
  run.write.table("queue").remove(queuePrefix(run.row.pipeline) + run.id);
}

/** Gives up the place of a run that ends. */
export function exit(run: EditedRun): void {
  const { pipeline, version, status } = run.row;
  run.count(tallyIds.live(pipeline, version), -1);
  if (status === "queued") {
    leaveQueue(run);
    return;
  }
  run.count(tallyIds.active(pipeline), -1);
  const isLimited = !run.isTest && run.write.catalog.pipelines.get(pipeline)?.settings.concurrency;
  if (isLimited) run.write.later({ kind: "admit", pipeline });
}

/** A parent that is closing its children slice by slice may be about to cancel this one, which then must not have begun. */
function mayBeUnwanted(read: Reading, { row, state }: Run): boolean {
  const parent = state.chain.depth && row.parentRunId ? findRun(read, row.parentRunId) : undefined;
  const { ending, chores = [] } = parent?.live ? parent.state : {};
  return (ending && ending.status !== "failed") || chores.some((chore) => chore.do === "close-iterations");
}

/** Gives the free places to the runs that have queued longest. */
export const admit =
  (pipeline: string): Transition =>
  (read) => {
    const lock = tallyIds.active(pipeline);
    const range = { prefix: queuePrefix(pipeline), lock };
    const reminder = `admit ${pipeline}`;
    read.table("queue").wantRange(range, 1);
    const limit = read.catalog.pipelines.get(pipeline)?.settings.concurrency?.limit ?? Number.POSITIVE_INFINITY;
    const free = limit - read.tally(lock, lock);
    if (free <= 0) return undefined;
    const places = read.table("queue").list(range, Math.min(free, read.slice.rows));
    for (const { owner } of places) wantRun(read, owner);
    const runs = places.map(({ owner }) => findRun(read, owner));
    const held = runs.findIndex((run) => run && mayBeUnwanted(read, run));
    const taken = held < 0 ? places : places.slice(0, held);
    const queued = runs.slice(0, taken.length).filter((run): run is Run => run?.row.status === "queued");
    const goesOn = places.length === read.slice.rows || queued.length < places.length;
    const needsReminder = goesOn && !read.table("work").get(reminder, reminder);
    return (write) => {
      for (const { id } of taken) write.table("queue").remove(id);
      for (const run of queued) {
        leaveQueue(edit(write, run));
        activate(edit(write, run));
      }
      if (needsReminder) write.table("work").insert(workRow(reminder, atOnce(write.now), { kind: "admit", pipeline }));
    };
  };
