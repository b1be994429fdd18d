import type { PipelineFile } from "@signalbox/model";
import {
  checkedConfig,
  NODE_DEFINITIONS,
  type NodeDefinition,
  nextScheduleTime,
  type ScheduleConfig,
} from "@signalbox/nodes";
import type { Batch } from "../batch/batch.ts";
import { createRun, loadSource } from "../runs/create.ts";
import { indexKey } from "../storage/keys.ts";
import type { TaskRow } from "../storage/tables.ts";
import { putTask } from "./tasks.ts";

export interface ScheduleTask {
  kind: "schedule";
  pipeline: string;
  node: string;
  config: ScheduleConfig;
}

/** Plans to make a pipeline's schedules those of `file`, or none. One that is unchanged keeps its next time. */
export function planSchedules(batch: Batch, pipeline: string, file: PipelineFile | undefined): () => void {
  const prefix = `schedule ${pipeline} `;
  const before = new Map(
    batch
      .table("tasks")
      .list({ prefix, lock: null })
      .map((row) => [row.id, row.body]),
  );
  const definition = NODE_DEFINITIONS.get("schedule") as NodeDefinition;
  return () => {
    for (const { id: node, type, config: written = {} } of file?.nodes ?? []) {
      if (type !== definition.type) continue;
      const id = prefix + indexKey(node);
      const config = checkedConfig(definition, written) as unknown as ScheduleConfig;
      const task: ScheduleTask = { kind: "schedule", pipeline, node, config };
      if (before.get(id) !== JSON.stringify(task)) setNextTime(batch, id, task);
      before.delete(id);
    }
    for (const id of before.keys()) batch.table("tasks").remove(id);
  };
}

function setNextTime(batch: Batch, id: string, task: ScheduleTask): void {
  const next = nextScheduleTime(task.config, batch.now);
  if (next === null) batch.table("tasks").remove(id);
  else putTask(batch, id, next, task);
}

/** The next time is counted from now, so however many were missed while the server was down, one run makes up for them. */
export function fireSchedule(batch: Batch, { id, dueAt }: TaskRow, task: ScheduleTask): void {
  const entry = batch.catalog.pipelines.get(task.pipeline);
  if (entry) {
    const start = { triggers: [task.node], outputs: { scheduledAt: new Date(dueAt).toISOString() } };
    createRun(batch, loadSource(batch, entry), start, { by: { kind: "schedule" }, lineage: {} });
  }
  setNextTime(batch, id, task);
}
