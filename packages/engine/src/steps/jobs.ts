/* What happens to a job between its node's call and its result. `state/jobs.ts` says where its row is meanwhile. */
import { asObject, Fault, type Job, type JobState, payloadFault } from "@signalbox/model";
import type { JobReport } from "@signalbox/model/api";
import { backoffAfter, type CallResult } from "@signalbox/nodes";
import { blaming, Damage, parsed } from "../state/damage.ts";
import type { CallBody, StoredJob } from "../state/formats.ts";
import { isJobLane, JOB_TIMERS, jobState, queueLane, removeCall, WITH_A_WORKER } from "../state/jobs.ts";
import {
  type Change,
  edit,
  findFrame,
  findRun,
  type Reading,
  type Transition,
  type Writing,
  wantRun,
} from "../state/run.ts";
import { largeBytesIn } from "../state/values.ts";
import { atOnce, isOwnId } from "../storage/keys.ts";
import { tallyIds } from "../storage/tallies.ts";
import { parkAt, placeOf, readPartId } from "../waits/parks.ts";
import { closeIfOrphaned, endCall, type FoundCall, lease, recordResult, rewrite } from "./calls.ts";
import { shortened } from "./step.ts";

const MOST_LOST_LEASES = 5;
/** A timer that is later than this was not running, so no server was there to hear a heartbeat. */
const SERVER_WAS_AWAY = 2000;
/** The most time that a worker then gets to be heard again. */
const GRACE = 10_000;
/** The pause of a job whose run is ending, which will set it aside or close it. */
const WHILE_ITS_RUN_ENDS = 1000;

type JobRow = Pick<FoundCall, "row" | "body"> & { job: StoredJob };
type FoundJob = FoundCall & JobRow;

function findJobRow(read: Reading, id: string): JobRow | undefined {
  const { runId } = readPartId(id);
  const row = read.table("calls").get(id, runId);
  if (!row || !isJobLane(row.lane)) return undefined;
  return blaming(runId, () => {
    const body = parsed<CallBody>(row);
    if (!body.job) throw new Damage(`The job ${id} has no queue.`);
    return { row, body, job: body.job };
  });
}

/** It gives none for a job that has been closed, even if its row is yet to be removed. */
function findJob(read: Reading, id: string): FoundJob | undefined {
  const { runId, number } = readPartId(id);
  wantRun(read, runId);
  const stored = findJobRow(read, id);
  if (!stored) return undefined;
  return blaming(runId, () => {
    const run = findRun(read, runId);
    const parked = run && parkAt(run, findFrame(read, run, stored.body.frame), number, "call");
    return parked && { ...parked, ...stored };
  });
}

/** Removes the row of a job whose park has been closed. */
export const dropJob =
  (id: string): Transition =>
  (read) => {
    const stored = findJobRow(read, id);
    return stored && ((write) => removeCall(write, stored.row, stored.job));
  };

/** Puts it back on its queue, in the place that it first had. */
function offer(write: Writing, found: JobRow, fields: Partial<CallBody> = {}): void {
  const { worker: _worker, leaseMs: _leaseMs, hadGrace: _hadGrace, ...job } = found.job;
  const columns = { lane: queueLane(job.queue), leased: 0, dueAt: atOnce(Math.min(job.since, write.now)) };
  rewrite(write, found, columns, { ...fields, job });
}

function end(found: FoundJob, result: CallResult): Change {
  const change = endCall(found, result);
  return (write) => {
    write.count(tallyIds.jobs(found.job.queue, "error" in result ? "failed" : "completed"), 1);
    return change(write);
  };
}

export interface Taker {
  worker: string;
  leaseMs: number;
}

/** Gives a job that waits to a worker. `hand` is called with it, and with the size of its input if that is large. */
export function takeJob(
  read: Reading,
  id: string,
  { worker, leaseMs }: Taker,
  hand: (job: Job, bytes: number) => void,
): Change | undefined {
  const found = findJob(read, id);
  if (!found) return dropJob(id)(read);
  const { run, park, row, body, job } = found;
  if (jobState(row) !== "waiting") return undefined;
  if (!run.reachable)
    return (write) => rewrite(write, found, { lane: JOB_TIMERS, dueAt: write.now + WHILE_ITS_RUN_ENDS });
  const { input = null } = blaming(run.id, () => read.values.unpack(park.input));
  return (write) => {
    const columns = { lane: JOB_TIMERS, leased: WITH_A_WORKER, dueAt: write.now + leaseMs };
    const taken = {
      id,
      lease: lease(write, found, columns, { job: { ...job, worker, leaseMs } }),
      input,
      idempotencyKey: body.key ?? id,
      repeat: body.uncertain === true,
      attempt: body.attempt,
      runId: run.id,
      pipeline: run.row.pipeline,
      node: park.node,
      traceparent: run.state.chain.traceparent,
    };
    write.spend(1);
    hand(taken, largeBytesIn(park.input));
  };
}

/** For a job whose lease or pause has ended. */
export function offerDueJob(read: Reading, id: string): Change | undefined {
  const found = findJob(read, id);
  if (!found) return dropJob(id)(read);
  const { run, row, body, job } = found;
  if (row.lane !== JOB_TIMERS || row.dueAt > read.now) return undefined;
  if (!row.leased) return closeIfOrphaned(found) ?? ((write) => offer(write, found));
  if (row.dueAt < read.now - SERVER_WAS_AWAY && !job.hadGrace) {
    const dueAt = read.now + Math.min(job.leaseMs ?? GRACE, GRACE);
    return (write) => rewrite(write, found, { dueAt }, { job: { ...job, hadGrace: true } });
  }
  const cutOff = (body.cutOff ?? 0) + 1;
  if (cutOff >= MOST_LOST_LEASES) {
    const message = `${cutOff} times, a worker took this job and went silent until its lease ended. The last was "${job.worker}". The job may be crashing its workers, or they may need heartbeats.`;
    return end(found, { error: { code: "job-failed", message } });
  }
  return (write) => {
    offer(write, found, { cutOff, uncertain: true });
    const message = `The worker "${job.worker}" went silent, so the job is offered again.`;
    edit(write, run).record({ kind: "call", ...placeOf(found), message });
  };
}

const AT_TIMEOUT: Record<JobState, (job: StoredJob) => string> = {
  waiting: ({ queue }) => `it was waiting for a worker on the queue "${queue}"`,
  working: ({ worker }) => `the worker "${worker}" had it`,
  paused: () => "it was waiting to be tried again",
};

export const timeOutJob =
  (id: string): Transition =>
  (read) => {
    const found = findJob(read, id);
    if (!found) return undefined;
    const message = `The job timed out while ${AT_TIMEOUT[jobState(found.row)](found.job)}.`;
    return end(found, { error: { code: "job-timeout", message }, noEffect: !found.row.leased });
  };

/** Refuses a worker that no longer has the job. */
function held<Found extends JobRow>(found: Found | undefined, given: string): Found {
  if (!found)
    throw new Fault("job-over", "The job is over: it is done, cancelled or timed out, or its run has failed.", 409);
  if (found.row.leased && found.body.fence === given) return found;
  throw new Fault("lease-lost", "This lease has ended, and the job is offered to other workers.", 409);
}

/** Acts on what a worker says. It throws a Fault if the worker does not have the job. */
export function applyReport(read: Reading, report: JobReport): { job: StoredJob; change: Change } {
  const { id } = report;
  const find = report.action === "heartbeat" || report.action === "release" ? findJobRow : findJob;
  const found = held(isOwnId(id) ? find(read, id) : undefined, report.lease);
  return { job: found.job, change: changeFor(read, found, report) };
}

/** A job that is to end has been found with its park. */
function changeFor(read: Reading, found: JobRow, report: JobReport): Change {
  const { job, body } = found;
  const logs = [`Worker: ${job.worker}`];
  const fail = (message: string, mayRetry: boolean) => {
    const error = { code: "job-failed", message: shortened(message) };
    const retryIn = mayRetry ? backoffAfter(body.attempt, job.retry, read.random()) : undefined;
    if (retryIn === undefined) return end(found as FoundJob, { error, logs });
    return recordResult(read, report.id, undefined, { error, retryIn }) as Change;
  };
  switch (report.action) {
    case "heartbeat": {
      const leaseMs = report.leaseMs ?? job.leaseMs ?? 0;
      return (write) =>
        rewrite(write, found, { dueAt: write.now + leaseMs }, { job: { ...job, leaseMs, hadGrace: undefined } });
    }
    case "release":
      return (write) => offer(write, found, { uncertain: true });
    case "complete": {
      const { result } = report;
      const fault = job.returns && payloadFault(job.returns, asObject(result), read.catalog.models);
      if (fault) return fail(`The worker's result does not fit Returns: ${fault}.`, true);
      return end(found as FoundJob, { outputs: { result }, logs });
    }
    case "fail":
      return fail(report.message, report.retry);
  }
}
