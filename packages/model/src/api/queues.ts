import { z } from "zod";
import { jobSchema, queueNameSchema } from "../job.ts";
import { jsonSchema, nameSchema } from "../names.ts";
import { page, pageQuery, type Routes, text, time } from "./route.ts";

const DAY = 86_400_000;
const MOST_JOBS = 1000;
const leaseMs = z.int().min(100).max(DAY);

const REPORTS = {
  complete: z.strictObject({ lease: text, result: jsonSchema.default(null) }),
  fail: z.strictObject({
    lease: text,
    message: z.string().default("The worker gave no reason."),
    retry: z.boolean().default(true).describe("With false, it is not tried again, whatever the node's `retry` says."),
  }),
  heartbeat: z.strictObject({
    lease: text,
    leaseMs: leaseMs.optional().describe("The lease's length from now on. Left out, it stays as it was."),
  }),
  release: z.strictObject({ lease: text }),
};
const reportOf = <Action extends keyof typeof REPORTS>(action: Action) =>
  z.strictObject({
    ...(REPORTS[action].shape as (typeof REPORTS)[Action]["shape"]),
    id: text,
    action: z.literal(action),
  });

/** What a worker says about a job that it has. */
const jobReportSchema = z.discriminatedUnion("action", [
  reportOf("complete"),
  reportOf("fail"),
  reportOf("heartbeat"),
  reportOf("release"),
]);
export type JobReport = z.output<typeof jobReportSchema>;

const workerSchema = z.object({ name: z.string(), seenAt: time.describe("When it last asked for jobs or reported.") });
export type WorkerSummary = z.infer<typeof workerSchema>;

const queueSchema = z.object({
  name: z.string(),
  waiting: z.int().describe("Jobs that wait for a worker."),
  working: z.int().describe("Jobs that workers have."),
  paused: z.int().describe("Jobs that failed, and will be tried again."),
  completed: z.int().describe("Since the queue was first used."),
  failed: z.int().describe("Jobs that failed for good or timed out, since the queue was first used."),
  waitingSince: time.nullable().describe("When the oldest job that waits was put on the queue."),
  workers: z.array(workerSchema).describe("Those that were heard from in the last minute, by any instance."),
});
export type QueueSummary = z.infer<typeof queueSchema>;

const ofWorkers = { scope: "work", audit: "never" } as const;
const aboutAJob = {
  ...ofWorkers,
  description:
    "It gives 409 `lease-lost` if the lease has ended, and 409 `job-over` if the job is done, cancelled or timed out.",
  reply: z.object({}),
};

export const queueRoutes = {
  "GET /api/queues": {
    name: "listQueues",
    scope: "read",
    summary: "List the queues that have had a job or have a worker, by name",
    query: pageQuery({}),
    reply: page({ queues: z.array(queueSchema) }),
  },
  "POST /api/queues/:queue/take": {
    ...ofWorkers,
    name: "takeJobs",
    summary: "Take a queue's oldest jobs, or wait for one",
    params: z.object({ queue: queueNameSchema }),
    body: z.strictObject({
      max: z.int().min(1).max(MOST_JOBS).default(1).describe("A reply has at most 200, and fewer if they are large."),
      waitMs: z.int().min(0).max(300_000).default(0).describe("How long to wait if there is none."),
      leaseMs: leaseMs.default(20_000).describe("A job is offered again after this long without a heartbeat."),
      worker: nameSchema.max(100).optional().describe("What pages call this worker. Left out, its token's name."),
    }),
    reply: z.object({ jobs: z.array(jobSchema) }),
  },
  "POST /api/jobs/:id/complete": {
    ...aboutAJob,
    name: "completeJob",
    summary: "Give a job's result",
    body: REPORTS.complete,
  },
  "POST /api/jobs/:id/fail": { ...aboutAJob, name: "failJob", summary: "Say that a job failed", body: REPORTS.fail },
  "POST /api/jobs/:id/heartbeat": {
    ...aboutAJob,
    name: "renewJob",
    summary: "Renew a job's lease, and learn whether the job is still wanted",
    body: REPORTS.heartbeat,
  },
  "POST /api/jobs/:id/release": {
    ...aboutAJob,
    name: "releaseJob",
    summary: "Give a job back, for another worker to take at once",
    body: REPORTS.release,
  },
  "POST /api/job-reports": {
    ...ofWorkers,
    name: "reportOnJobs",
    summary: "Complete, fail, renew or release several jobs",
    description: "Each report stands alone. Those that would get 409 by themselves are listed in `refused`.",
    body: z.strictObject({ reports: z.array(jobReportSchema).max(MOST_JOBS) }),
    reply: z.object({
      refused: z.array(z.object({ id: z.string(), lease: z.string(), code: z.string(), detail: z.string() })),
    }),
  },
} as const satisfies Routes;
