import type { Batch } from "../batch/batch.ts";
import { bodyOf } from "../runs/damaged-run.ts";
import type { EmitTask } from "../signals/large-emit.ts";
import type { TaskRow } from "../storage/tables.ts";
import type { ScheduleTask } from "./schedules.ts";

export type Task = EmitTask | ScheduleTask | { kind: "admit"; pipeline: string };

/** A task that exists must have been read first. */
export function putTask(batch: Batch, id: string, dueAt: number, task: Task): void {
  batch.table("tasks").put({ id, dueAt, body: JSON.stringify(task) });
}

export const taskOf = (row: TaskRow): Task => bodyOf<Task>("tasks", row, "kind");

export function findTask(batch: Batch, id: string): Task | undefined {
  const row = batch.table("tasks").get(id, id);
  return row && taskOf(row);
}
