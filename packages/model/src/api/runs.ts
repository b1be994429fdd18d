import { z } from "zod";
import { briefDurationSchema } from "../duration.ts";
import { jsonObjectSchema, jsonSchema, pipelineIdSchema } from "../names.ts";
import { pipelineFileSchema } from "../pipeline.ts";
import { journalEntrySchema, RUN_STATUSES, runSchema } from "../run.ts";
import { answerResultSchema, answerSchema } from "../signal.ts";
import { timeSchema } from "../time.ts";
import { count, flag, page, pageQuery, type Routes, text } from "./route.ts";

export const TRACEPARENT = { traceparent: "W3C trace context, which runs pass on to their HTTP calls." };

const waitQuery = z.strictObject({
  wait: count(0, 2 ** 31 - 1)
    .optional()
    .describe("Holds the reply until the run has ended, for at most this many milliseconds."),
});
const startFields = z.strictObject({ payload: jsonSchema.optional(), metadata: jsonSchema.optional() });
const starting = {
  params: z.object({ id: pipelineIdSchema }),
  query: waitQuery,
  headers: { "idempotency-key": "Requests with the same key, to the same pipeline, share one run.", ...TRACEPARENT },
  status: 201,
  reply: runSchema,
} as const;

export const runFilters = {
  pipeline: pipelineIdSchema.optional(),
  status: z.enum(RUN_STATUSES).optional(),
  key: text.optional().describe("Finds runs that were started by this key, or parked on it."),
  parent: text.optional().describe("Finds the runs that this run started."),
  q: text
    .optional()
    .describe(
      "Finds runs by their id, a key, their idempotency key, a tag or a value in their metadata, given in full.",
    ),
  from: timeSchema.optional().describe("Started at this time or later."),
  to: timeSchema.optional().describe("Started before this time."),
  endedFrom: timeSchema.optional().describe("Ended at this time or later."),
  // `true` would read as "only test runs", and have a bulk action take every run.
  tests: flag
    .refine((included) => !included, "can only be false")
    .optional()
    .describe("`false` leaves out test runs."),
  waitingLongerThan: briefDurationSchema
    .optional()
    .describe("Finds runs with a wait that has been open for longer than this, such as `30m`, `12h` or `3d`."),
};
export type RunFilters = z.infer<z.ZodObject<typeof runFilters>>;

export const MOST_RUNS_COUNTED = 10_000;

export const refusedRuns = z.array(z.object({ runId: z.string(), code: z.string(), detail: z.string() }));

export const seenFailure = z.iso
  .datetime()
  .optional()
  .describe("The run's `endedAt`, as you saw it. If the run has failed again since, the reply is 409 `failed-again`.");

export const moveFields = {
  nodes: z
    .record(text, text)
    .optional()
    .describe("New names of nodes by their old ones. Recorded renames need no entry."),
  outputs: z
    .record(text, jsonObjectSchema)
    .optional()
    .describe("By node, its outputs for a run that is past it and never ran it. Under `vars`, such variables."),
};

const withRestart = flag.optional().describe("Says what a retry with `restart` would do.");
const restart = z
  .boolean()
  .optional()
  .describe(
    "Starts anew a child that cannot go on (without it: `child-ended`), and sends an MCP tool's call again, though either may repeat what was done.",
  );

const retryPlanSchema = z.object({
  steps: z
    .array(
      z.object({
        pipeline: z.string(),
        node: z.string(),
        label: z.string().optional(),
        key: z
          .enum(["same", "new", "keyless"])
          .optional()
          .describe(
            "Of a call: whether it keeps its idempotency key. One that is `keyless` is sent again only with `restart`.",
          ),
        count: z.int(),
      }),
    )
    .describe("The nodes that are executed again, in the runs themselves and in the children that resume."),
  children: z
    .object({ keep: z.int(), retry: z.int(), anew: z.int() })
    .describe("How many children are left as they are, resume, and start anew since they had done nothing."),
  ended: z.array(z.string()).describe("The children that cannot go on, which only `restart` starts anew."),
  refused: refusedRuns.describe("The runs that cannot be retried."),
  complete: z.boolean().describe("False if there was more than one request looks at."),
});
export type RetryPlan = z.infer<typeof retryPlanSchema>;

const inBulk = {
  scope: "operate",
  description:
    "One request takes at most 500 runs, newest first: send it again with `next` as `cursor` until that is null. " +
    "Runs that start after the first request are left alone.",
  body: z.strictObject({
    ...runFilters,
    all: z.boolean().optional().describe("Must be true if no filter is given."),
    cursor: text.optional(),
  }),
  reply: page({
    changed: z.int(),
    refused: refusedRuns,
  }),
} as const;

export const runRoutes = {
  "POST /api/pipelines/:id/runs": {
    name: "startRun",
    audit: "by-hand",
    scope: "operate",
    summary: "Start a run of the published version",
    description: "It replies once the run is queued, or each of its branches has parked, called outside or ended.",
    body: startFields,
    ...starting,
  },
  "POST /api/pipelines/:id/test-runs": {
    name: "startTestRun",
    audit: "by-hand",
    scope: "edit",
    summary: "Start a test run of the draft",
    description: "A test run can neither take nor wake anything of real runs.",
    body: startFields.extend({
      trigger: z
        .strictObject({ node: text, outputs: jsonObjectSchema })
        .optional()
        .describe("Starts at this trigger, with these outputs."),
      memoryOf: text.optional().describe("The first test run of a chat. All that name it share its Agents' memory."),
      draft: pipelineFileSchema.optional().describe("Runs this in place of the saved draft."),
    }),
    ...starting,
  },
  "GET /api/runs": {
    name: "listRuns",
    scope: "read",
    summary: "List runs, newest first",
    description: "A listed run has no `output`, and at most 20 of its `waits`.",
    query: pageQuery(runFilters),
    reply: page({ runs: z.array(runSchema) }),
  },
  "GET /api/run-count": {
    name: "countRuns",
    scope: "read",
    summary: "Count the runs that fit the filters, up to 10,000",
    query: z.strictObject({
      ...runFilters,
      action: z
        .enum(["cancel", "retry", "erase", "move"])
        .optional()
        .describe("Only those that this would change: live, failed or ended."),
    }),
    reply: z.object({ count: z.int(), capped: z.boolean().describe("There may be more than `count`.") }),
  },
  "POST /api/bulk/cancel": {
    name: "cancelRuns",
    auditFields: ["pipeline", "status", "changed"],
    summary: "Cancel the live runs that fit the filters",
    ...inBulk,
  },
  "POST /api/bulk/retry": {
    name: "retryRuns",
    auditFields: ["pipeline", "status", "changed"],
    summary: "Retry the failed runs that fit the filters",
    ...inBulk,
    body: inBulk.body.extend({ restart }),
  },
  "GET /api/bulk/retry-plan": {
    name: "planRetries",
    scope: "read",
    summary: "Say what retrying the failed runs that fit the filters would send again",
    query: z.strictObject({ ...runFilters, restart: withRestart }),
    reply: retryPlanSchema,
  },
  "GET /api/runs/:id": { name: "getRun", scope: "read", summary: "Get a run", query: waitQuery, reply: runSchema },
  "GET /api/runs/:id/file": {
    name: "getRunFile",
    scope: "read",
    summary: "Get the pipeline file that a run executes",
    reply: pipelineFileSchema,
  },
  "GET /api/runs/:id/journal": {
    name: "getJournal",
    scope: "read",
    summary: "List a run's journal, oldest first",
    query: pageQuery(
      {
        after: count(0, Number.MAX_SAFE_INTEGER).optional().describe("Only entries with a greater `seq`."),
        nodes: z
          .string()
          .max(4000)
          .optional()
          .describe("Only the entries of these nodes, with commas between their names."),
        values: flag.optional().describe("`false` leaves out inputs and outputs, and allows pages over 1,000."),
      },
      10_000,
    ),
    reply: page({ entries: z.array(journalEntrySchema) }),
  },
  "GET /api/runs/:id/stream": {
    name: "streamRun",
    scope: "read",
    summary: "Stream the text of a run's Agents, as server-sent events",
    description:
      "Finished turns come first. A turn is `start`, any number of `text`, and `done`; another `start` means that " +
      "it begins again, and its text so far does not count. `end` comes when the run has ended.",
    query: z.strictObject({
      after: count(0, Number.MAX_SAFE_INTEGER).optional().describe("Only turns that finish at a greater `seq`."),
    }),
    headers: { "last-event-id": "The same as `after`. A browser's EventSource sends it when it connects again." },
    mediaType: "text/event-stream",
  },
  "POST /api/runs/:id/signal": {
    name: "answer",
    auditFields: ["delivered"],
    scope: "answer",
    testRunScope: "edit",
    summary: "Answer the run's oldest open wait that matches, now or never",
    body: answerSchema,
    reply: answerResultSchema,
  },
  "POST /api/runs/:id/cancel": {
    name: "cancelRun",
    scope: "operate",
    testRunScope: "edit",
    auditFields: ["force"],
    summary: "Cancel a run, or the children of a failed one; one that has ended, or is undoing, is left as it is",
    body: z.strictObject({
      force: z.boolean().optional().describe("Undo nothing, and stop an undo that is under way."),
    }),
    reply: runSchema,
  },
  "POST /api/runs/:id/undo": {
    name: "undoRun",
    scope: "operate",
    testRunScope: "edit",
    summary: "Undo what a failed run has done, in place of retrying it",
    reply: runSchema,
  },
  "GET /api/runs/:id/undo-plan": {
    name: "planUndo",
    scope: "read",
    summary: "Say what a run would undo if it were stopped now",
    reply: z.object({
      steps: z
        .array(z.object({ node: z.string(), label: z.string().optional(), count: z.int(), uncertain: z.boolean() }))
        .describe("In the order of undoing. Executions of one node that follow each other are counted together."),
      complete: z.boolean().describe("False if there are more than these."),
    }),
  },
  "POST /api/runs/:id/retry": {
    name: "retryRun",
    scope: "operate",
    testRunScope: "edit",
    summary: "Resume a failed run, and its failed children, at the node that failed",
    body: z.strictObject({
      restart,
      force: z
        .boolean()
        .optional()
        .describe("Retries a child whose caller has given up on it (without it: `given-up`)."),
      endedAt: seenFailure,
      version: z
        .union([z.int().min(1), z.literal("latest")], 'must be a version\'s number or "latest"')
        .optional()
        .describe("Moves the run to this version first."),
      ...moveFields,
    }),
    reply: runSchema,
  },
  "GET /api/runs/:id/retry-plan": {
    name: "planRetry",
    scope: "read",
    summary: "Say what retrying a run would send again",
    query: z.strictObject({ restart: withRestart }),
    reply: retryPlanSchema,
  },
  "POST /api/runs/:id/waits/:wait/deadline": {
    name: "setDeadline",
    auditFields: ["deadline"],
    scope: "operate",
    testRunScope: "edit",
    summary: "Time a wait out or skip a delay now, or move its deadline",
    body: z.strictObject({
      deadline: z.union([z.literal("now"), timeSchema], 'must be "now" or an ISO 8601 time'),
    }),
    reply: runSchema,
  },
} as const satisfies Routes;
