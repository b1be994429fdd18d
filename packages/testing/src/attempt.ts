import type { Json, JsonObject, PipelineFile } from "@signalbox/model";
import { sequence } from "./pipelines.ts";
import type { TestServer } from "./server.ts";

/** Runs one node, named `step`, and finishes with its outputs: with `error` among them if it failed. */
export const attempting = (type: string, config: JsonObject): PipelineFile =>
  sequence({ step: { type, ...config }, done: { type: "finish", output: "{{ step }}" } }, "step:error -> done");

/** The outputs of one execution of a node. */
export async function attempt(server: TestServer, type: string, config: JsonObject, payload?: Json) {
  const { runId } = await server.startRun(attempting(type, config), payload);
  return (await server.output(runId)) as JsonObject;
}

export async function setSecrets(server: TestServer, secrets: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(secrets)) {
    await server.client.request("PUT /api/secrets/:name", { params: { name }, body: { value } });
  }
}

export const journalOf = (server: TestServer, id: string) =>
  server.client.list("GET /api/runs/:id/journal", { params: { id } });
