import type { Batch } from "../batch/batch.ts";
import type { PipelineEntry } from "../catalog/catalog.ts";
import { tallyIds } from "../storage/tallies.ts";
import { putTask } from "../timers/tasks.ts";
import { schedule } from "./advance.ts";
import { findRun, type LoadedRun, wantRun } from "./loaded-run.ts";
import { reopen } from "./retry.ts";

/* A pipeline's concurrency limit. All that reads or gives out its places holds one lock: the id of its active tally. */

const ADMITTED_AT_ONCE = 200;
const queuePrefix = (pipeline: string) => `queue ${pipeline} `;

export function wantAdmission(batch: Batch, { id, settings }: PipelineEntry): void {
  if (!settings.concurrency) return;
  for (const tally of [tallyIds.active(id), tallyIds.queued(id)])
    batch.table("tallies").want(tally, tallyIds.active(id));
}

export function admissionFor(batch: Batch, { id, settings }: PipelineEntry): "running" | "queued" | "rejected" {
  if (!settings.concurrency) return "running";
  const { limit, queue = Number.POSITIVE_INFINITY } = settings.concurrency;
  const lock = tallyIds.active(id);
  const [active, queued] = [batch.tally(lock, lock), batch.tally(tallyIds.queued(id), lock)];
  if (active + queued >= limit + queue) return "rejected";
  return active < limit && queued === 0 ? "running" : "queued";
}

/** Counts a new or retried run among the live ones, and lets it move or has it queue. */
export function enter(run: LoadedRun, status: "running" | "queued"): void {
  const { pipeline, version } = run.row;
  run.count(tallyIds.live(pipeline, version), 1);
  if (status === "running") {
    activate(run);
    return;
  }
  run.row.status = "queued";
  run.count(tallyIds.queued(pipeline), 1);
  run.batch.marks.put({ id: queuePrefix(pipeline) + run.id, body: run.id });
}

function activate(run: LoadedRun): void {
  run.row.status = "running";
  run.count(tallyIds.active(run.row.pipeline), 1);
  run.touch();
  if (run.state.suspended) reopen(run);
  schedule(run);
}

function leaveQueue(run: LoadedRun): void {
  run.count(tallyIds.queued(run.row.pipeline), -1);
  run.batch.marks.remove(queuePrefix(run.row.pipeline) + run.id);
}

/** Gives up the place of a run that is ending. */
export function exit(run: LoadedRun): void {
  const { pipeline, version, status } = run.row;
  run.count(tallyIds.live(pipeline, version), -1);
  if (status === "queued") leaveQueue(run);
  else run.count(tallyIds.active(pipeline), -1);
}

export function admitLater(batch: Batch, pipeline: string): void {
  putTask(batch, `admit ${batch.newId()}`, batch.now, { kind: "admit", pipeline });
}

/** Gives the free places to the runs that have queued longest. */
export function admit(batch: Batch, pipeline: string): void {
  const lock = tallyIds.active(pipeline);
  const range = { prefix: queuePrefix(pipeline), lock };
  batch.marks.wantRange(range, 1);
  const limit = batch.catalog.pipelines.get(pipeline)?.settings.concurrency?.limit ?? Number.POSITIVE_INFINITY;
  const free = limit - batch.tally(lock, lock);
  if (free <= 0) return;
  const places = batch.marks.list(range, Math.min(free, ADMITTED_AT_ONCE));
  for (const { body: runId } of places) wantRun(batch, runId);
  const runs = places.map(({ body: runId }) => findRun(batch, runId));
  for (const run of runs) if (run?.state.suspended) run.values.unpack(run.state.suspended);
  const queued = runs.filter((run): run is LoadedRun => run?.row.status === "queued");
  for (const { id } of places) batch.marks.remove(id);
  for (const run of queued) {
    leaveQueue(run);
    activate(run);
  }
  if (places.length === ADMITTED_AT_ONCE || queued.length < places.length) admitLater(batch, pipeline);
}
