import { z } from "zod";
import { jsonObjectSchema, pipelineIdSchema } from "../names.ts";
import { runSchema } from "../run.ts";
import { timeSchema } from "../time.ts";
import { page, type Routes, text } from "./route.ts";
import { moveFields, refusedRuns, runFilters, seenFailure } from "./runs.ts";

const version = z.int().min(1);

const WAIT_CHANGES = ["signal", "key", "timeout"] as const;
export type WaitChange = (typeof WAIT_CHANGES)[number];

const movePreviewSchema = z.object({
  to: z.int().describe("The version that they move to."),
  nodes: z
    .array(
      z.object({
        version: z.int(),
        node: z.string(),
        to: z.string().nullable().describe("Its name in the new version, or null if it has none."),
        moving: z.int(),
        staying: z.int(),
      }),
    )
    .describe("How many runs stand at each node of their present version."),
  versions: z.array(z.object({ version: z.int(), moving: z.int(), staying: z.int() })),
  waits: z
    .array(z.object({ node: z.string(), change: z.enum(WAIT_CHANGES), runs: z.int() }))
    .describe("The open waits that are worked out anew."),
  timingOut: z.int().describe("The runs in which a changed timeout has already passed."),
});
export type MovePreview = z.infer<typeof movePreviewSchema>;

const moveResultSchema = page({
  changed: z.int(),
  refused: z.array(
    refusedRuns.element.extend({
      node: z.string().optional().describe("The node that is gone or whose outputs are missing, or `vars`."),
    }),
  ),
  preview: movePreviewSchema.optional().describe("Only with `dryRun`, and of this page's runs."),
});
export type MoveResult = z.infer<typeof moveResultSchema>;

/** What the pages of a move have come to so far. */
export const moveTotalsSchema = z.object({
  changed: z.int(),
  refusals: z.array(
    z.object({
      code: z.string(),
      detail: z.string(),
      node: z.string().optional(),
      count: z.int(),
      runIds: z.array(z.string()).describe("The first few."),
    }),
  ),
  preview: movePreviewSchema.optional(),
});
export type MoveTotals = z.infer<typeof moveTotalsSchema>;

const mending = { scope: "operate", testRunScope: "edit" } as const;

export const repairRoutes = {
  "POST /api/bulk/move": {
    name: "moveRuns",
    scope: "operate",
    summary: "Move a pipeline's live and failed runs to another version",
    description:
      "Each run moves whole, or is refused and untouched. One request takes at most 500 runs, newest first: send it " +
      "again with `next` as `cursor` until that is null.",
    auditFields: ["pipeline", "to", "version", "dryRun", "changed"],
    body: z.strictObject({
      ...runFilters,
      pipeline: pipelineIdSchema,
      version: version.optional().describe("Only the runs that are on this version."),
      runId: text.optional().describe("Only this run."),
      to: z
        .union([version, z.literal("latest"), timeSchema], 'must be a version\'s number or "latest"')
        .optional()
        .describe("The version to move to; the published one unless given. A time is read as `before`."),
      before: runFilters.to,
      ...moveFields,
      dryRun: z.boolean().optional().describe("Changes nothing, and adds `preview` to the reply."),
      all: z.boolean().optional().describe("Not needed, since `pipeline` is a filter."),
      cursor: text.optional(),
    }),
    reply: moveResultSchema,
  },
  "POST /api/runs/:id/skip": {
    name: "skipNode",
    ...mending,
    summary: "Let a failed run go on as if its failed node had given these outputs",
    body: z.strictObject({
      outputs: jsonObjectSchema.optional().describe("For Set Variables the variables, and for Finish `{output}`."),
      pin: text.optional().describe("The pin on which it leaves, if that is not Out."),
      endedAt: seenFailure,
    }),
    reply: runSchema,
  },
  "GET /api/runs/:id/vars": {
    name: "getVariables",
    scope: "read",
    summary: "Get the variables of a live or failed run",
    reply: z.object({ vars: jsonObjectSchema }),
  },
  "PATCH /api/runs/:id/vars": {
    name: "changeVariables",
    ...mending,
    summary: "Set some variables of a live or failed run",
    description: "The others stay as they are. The reply has them all.",
    body: jsonObjectSchema,
    reply: z.object({ vars: jsonObjectSchema }),
  },
} as const satisfies Routes;
