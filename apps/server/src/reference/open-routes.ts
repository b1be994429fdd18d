import { jsonSchema } from "@signalbox/model";
import type { Route } from "@signalbox/model/api";
import { z } from "zod";

export type DescribedRoute = Omit<Route, "status"> & { status?: number };

/** The routes outside `/api`. They are for other systems and for people, so the client does not have them. */
export const OPEN_ROUTES: Record<string, DescribedRoute> = {
  "POST /hooks/:path": {
    name: "callWebhook",
    scope: "public",
    summary: "Start the published pipeline whose Webhook node has this path",
    description:
      "The node may set another method, and the path may hold slashes and parameters. The body is JSON or a form. If a Respond node " +
      "runs within 30 s, the reply is what it says.",
    body: jsonSchema,
    status: 202,
    reply: z.object({ runId: z.string() }),
  },
  "GET /links/:token": {
    name: "getLinkForm",
    scope: "public",
    summary: "Show the form of the wait whose output `url` this is",
    description: "It changes nothing. Once the wait has ended, the status is 410.",
    mediaType: "text/html",
  },
  "POST /links/:token": {
    name: "answerLink",
    scope: "public",
    summary: "Answer that one wait, with the body as the payload",
    description: "It also takes the form, to which it replies with a page.",
    body: jsonSchema,
    reply: z.object({
      delivered: z.boolean(),
      approved: z.boolean().optional().describe("If an earlier answer counted, and was an approval or a rejection."),
    }),
  },
  "GET /pipeline.schema.json": {
    name: "getPublicPipelineSchema",
    scope: "public",
    summary: "Get the pipeline file's JSON Schema, for a file's `$schema`",
    reply: z.looseObject({}),
  },
};
