import { z } from "zod";
import { jsonObjectSchema } from "../names.ts";
import type { Routes } from "./route.ts";

export const CHANGE_KINDS = ["runs", "firings", "saved", "catalog", "documents", "accounts", "shared"] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** What `GET /api/events` sends: a hint at what to read again. */
export interface Change {
  /** `catalog` is what is published or declared; `documents` are drafts, scenarios, secrets and tokens. */
  kinds: ChangeKind[];
  /** The runs that changed. Null means that any may have: there were too many to list, or the stream has just begun. */
  runs: string[] | null;
}

export const serverRoutes = {
  "GET /api/health": {
    name: "getHealth",
    scope: "public",
    summary: "Say whether the server can serve; 503 if its database cannot",
    reply: z.object({
      status: z.literal("ok"),
      paused: z.boolean().optional().describe("It was started with `--paused`."),
    }),
  },
  "GET /api/events": {
    name: "streamChanges",
    scope: "read",
    summary: "Stream what changes, as server-sent events",
    description:
      "At most four a second, each `{kinds, runs}`: the kinds of thing that changed, and the ids of the runs that " +
      "did, or null if any may have.",
    mediaType: "text/event-stream",
  },
  "GET /api/metrics": { name: "getMetrics", scope: "read", summary: "Get Prometheus metrics", mediaType: "text/plain" },
  "GET /api/backup": {
    name: "getBackup",
    audit: "always",
    scope: "admin",
    summary: "Download a backup",
    description: "The file that `signalbox restore` takes. It holds the data folder's secret key and admin token.",
    mediaType: "application/vnd.sqlite3",
  },
  "GET /api/openapi.json": {
    name: "getOpenApi",
    scope: "any",
    summary: "Get this API as an OpenAPI 3.1 document",
    reply: jsonObjectSchema,
  },
  "GET /api/reference": {
    name: "getReference",
    scope: "any",
    summary: "Read this API as a page",
    mediaType: "text/html",
  },
  "GET /api/pipeline.schema.json": {
    name: "getPipelineSchema",
    scope: "any",
    summary: "Get the JSON Schema of a pipeline file",
    description: "Text editors, which send no token, find the same at `/pipeline.schema.json`.",
    reply: jsonObjectSchema,
  },
} as const satisfies Routes;
