import type { PipelineFile } from "@signalbox/model";
import { readListedRuns } from "@signalbox/store";
import type { Services } from "../services.ts";

/** Gives the labels of these runs' nodes. It reads each version's file once, however many runs are on it. */
export async function readNodeLabels({ engine, store }: Services, runIds: string[]) {
  const byVersion = new Map<string, PipelineFile | undefined>();
  const byRun = new Map<string, PipelineFile | undefined>();
  for (const { id, pipeline, version } of await readListedRuns(store, [...new Set(runIds)])) {
    // A test run has a file of its own.
    const key = version === 0 ? id : `${pipeline} ${version}`;
    if (!byVersion.has(key)) byVersion.set(key, await engine.read.fileOfRun(id));
    byRun.set(id, byVersion.get(key));
  }
  return (runId: string, node: string): string | undefined =>
    byRun.get(runId)?.nodes.find(({ id }) => id === node)?.label;
}
