import type { JsonObject } from "@signalbox/model";
import type { Handlers } from "../http/handler.ts";
import { PAGE_HEADERS } from "../http/headers.ts";
import type { Services } from "../services.ts";

export const pipelineSchema = async (): Promise<JsonObject> => (await import("./pipeline-schema.ts")).PIPELINE_SCHEMA;

export function referenceHandlers({ options }: Services) {
  const openApi = async () => (await import("./openapi.ts")).openApiDocument(options.publicUrl);
  return {
    "GET /api/openapi.json": async () => (await openApi()) as unknown as JsonObject,
    "GET /api/pipeline.schema.json": pipelineSchema,
    "GET /api/reference": async () => {
      const page = await (await import("./page.ts")).referencePage(await openApi());
      return new Response(`${page}`, { headers: { ...PAGE_HEADERS, "content-type": "text/html; charset=utf-8" } });
    },
  } satisfies Handlers;
}
