import { z } from "zod";
import { jsonObjectSchema, nameSchema, pipelineIdSchema } from "../names.ts";
import { page, pageQuery, type Routes, text, time } from "./route.ts";

const secretSummarySchema = z.object({ name: z.string(), updatedAt: time });
export type SecretSummary = z.infer<typeof secretSummarySchema>;

const captureSchema = z.object({
  url: z.string().describe("Where to send the sample request."),
  expiresAt: time,
  outputs: jsonObjectSchema.nullable().describe("The Webhook node's outputs, once a request has come."),
});
export type Capture = z.infer<typeof captureSchema>;

const secretParams = z.object({ name: nameSchema });
const captureParams = z.object({ id: pipelineIdSchema, node: text });

export const outsideRoutes = {
  "GET /api/secrets": {
    name: "listSecrets",
    scope: "read",
    summary: "List the names of secrets",
    query: pageQuery({}),
    reply: page({ secrets: z.array(secretSummarySchema) }),
  },
  "PUT /api/secrets/:name": {
    name: "setSecret",
    scope: "edit",
    summary: "Set a secret; no route ever shows it",
    params: secretParams,
    body: z.strictObject({ value: z.string().min(1).max(65_536) }),
    reply: secretSummarySchema,
  },
  "DELETE /api/secrets/:name": {
    name: "deleteSecret",
    scope: "edit",
    summary: "Delete a secret",
    params: secretParams,
  },
  "POST /api/pipelines/:id/captures/:node": {
    name: "beginCapture",
    scope: "edit",
    summary: "Listen for one sample request to a Webhook node of the draft",
    params: captureParams,
    reply: captureSchema,
  },
  "GET /api/pipelines/:id/captures/:node": {
    name: "getCapture",
    scope: "edit",
    summary: "Get the sample request, if it has come",
    description: "The status is 404 if the time ran out before one came.",
    params: captureParams,
    reply: captureSchema,
  },
  "DELETE /api/pipelines/:id/captures/:node": {
    name: "endCapture",
    audit: "never",
    scope: "edit",
    summary: "Stop listening, and forget the sample request",
    params: captureParams,
  },
} as const satisfies Routes;
