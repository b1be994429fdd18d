import { z } from "zod";
import { jsonObjectSchema, pipelineIdSchema } from "../names.ts";
import { pipelineFileSchema, problemSchema } from "../pipeline.ts";
import { actorSchema } from "../run.ts";
import { paramsSchema } from "../signal.ts";
import { count, flag, page, pageQuery, type Routes, time } from "./route.ts";

const params = z.object({ id: pipelineIdSchema });
const versionNumber = count(1, 2 ** 31 - 1);
const IF_MATCH = { "if-match": "The draft's `ETag`. If the draft has changed since, the reply is 412." };

const pipelineStateSchema = z.object({
  id: z.string(),
  version: z.int().nullable().describe("The published version; null if there is none."),
  halted: z.boolean(),
  archived: z.boolean(),
});
export type PipelineState = z.infer<typeof pipelineStateSchema>;

const draftFacts = {
  revision: z.int().describe("Counts the draft's saves. In quotes, it is the `ETag`."),
  unpublishedChanges: z.boolean(),
  updatedAt: time,
};

const pipelineSummarySchema = pipelineStateSchema.extend({
  name: z.string(),
  description: z.string(),
  ...draftFacts,
  active: z.int().describe("Runs that are running or waiting."),
  queued: z.int(),
});
export type PipelineSummary = z.infer<typeof pipelineSummarySchema>;

const pipelineDetailSchema = pipelineStateSchema.extend({ draft: pipelineFileSchema, ...draftFacts });
export type PipelineDetail = z.infer<typeof pipelineDetailSchema>;

const versionSummarySchema = z.object({
  version: z.int(),
  publishedAt: time,
  by: actorSchema,
  liveRuns: z.int(),
});
export type VersionSummary = z.infer<typeof versionSummarySchema>;

const publishedPipelineSchema = z.object({
  id: z.string(),
  name: z.string(),
  version: z.int(),
  archived: z.boolean(),
  signature: z
    .object({ params: paramsSchema, returns: paramsSchema })
    .nullish()
    .describe("Null without a Manual Start."),
  uses: z.array(z.object({ signal: z.string(), role: z.string(), node: z.string() })),
});
export type PublishedPipelineDetail = z.infer<typeof publishedPipelineSchema>;

const scenarios = z.strictObject({ scenarios: z.array(jsonObjectSchema).max(1000) });
const switched = { params, reply: pipelineStateSchema };

export const pipelineRoutes = {
  "GET /api/pipelines": {
    name: "listPipelines",
    scope: "read",
    summary: "List pipelines, by id",
    query: pageQuery({ archived: flag.optional().describe("Left out, both kinds are listed.") }),
    reply: page({ pipelines: z.array(pipelineSummarySchema) }),
  },
  "GET /api/published": {
    name: "listPublished",
    scope: "read",
    summary: "List what each published pipeline takes and returns, and the signals that it uses",
    query: pageQuery({}),
    reply: page({ pipelines: z.array(publishedPipelineSchema) }),
  },
  "GET /api/pipelines/:id": {
    name: "getPipeline",
    scope: "read",
    summary: "Get a pipeline with its draft",
    params,
    reply: pipelineDetailSchema,
  },
  "PUT /api/pipelines/:id": {
    name: "saveDraft",
    audit: "never",
    scope: "edit",
    summary: "Save a pipeline's draft, problems or not",
    params,
    headers: { ...IF_MATCH, "if-none-match": "`*` to create only. If the pipeline exists, the reply is 412." },
    body: pipelineFileSchema,
    reply: z.object({ id: z.string(), problems: z.array(problemSchema), ...draftFacts }),
  },
  "DELETE /api/pipelines/:id": {
    name: "deletePipeline",
    scope: "edit",
    summary: "Delete a pipeline that was never published",
    description: "One that has been published can only be archived, since its runs need its versions.",
    params,
  },
  "POST /api/pipelines/:id/halt": {
    name: "halt",
    scope: "operate",
    summary: "Record each new run as blocked; live runs go on",
    ...switched,
  },
  "POST /api/pipelines/:id/unhalt": { name: "unhalt", scope: "operate", summary: "Let new runs start", ...switched },
  "POST /api/pipelines/:id/archive": {
    name: "archive",
    scope: "edit",
    summary: "Switch off a pipeline's triggers and put it away; live runs go on",
    ...switched,
  },
  "POST /api/pipelines/:id/unarchive": {
    name: "unarchive",
    scope: "edit",
    summary: "Bring back an archived pipeline",
    ...switched,
  },
  "GET /api/pipelines/:id/versions": {
    name: "listVersions",
    scope: "read",
    summary: "List published versions, newest first",
    params,
    query: pageQuery({}),
    reply: page({ versions: z.array(versionSummarySchema) }),
  },
  "GET /api/pipelines/:id/versions/:version": {
    name: "getVersion",
    scope: "read",
    summary: "Get a published version with its file",
    params: params.extend({ version: versionNumber }),
    reply: versionSummarySchema.extend({ file: pipelineFileSchema }),
  },
  "GET /api/pipelines/:id/export": {
    name: "exportPipeline",
    scope: "read",
    summary: "Get the draft, or a version, as a file that carries its signals and Models",
    params,
    query: z.strictObject({ version: versionNumber.optional() }),
    reply: pipelineFileSchema,
  },
  "GET /api/pipelines/:id/scenarios": {
    name: "getScenarios",
    scope: "read",
    summary: "Get a pipeline's scenario tests",
    params,
    reply: scenarios.extend({ revision: z.int() }),
  },
  "PUT /api/pipelines/:id/scenarios": {
    name: "saveScenarios",
    audit: "never",
    scope: "edit",
    summary: "Replace a pipeline's scenario tests",
    params,
    headers: { "if-match": "The list's `revision`, in quotes. If the list has changed since, the reply is 412." },
    body: scenarios,
    reply: z.object({ revision: z.int() }),
  },
} as const satisfies Routes;
