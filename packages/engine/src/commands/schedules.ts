import { LIMITS, type PipelineFile } from "@signalbox/model";
import { checkedConfig, type NodeDefinition, triggersOf } from "@signalbox/nodes";
import { versionId } from "../catalog/versions.ts";
import { planRun, readSource } from "../signals/new-run.ts";
import type { Change, Reading, Writing } from "../state/run.ts";
import { type ScheduleWork, workRow } from "../state/work.ts";
import { indexKey } from "../storage/keys.ts";
import type { WorkRow } from "../storage/tables.ts";

const SCHEDULES = "schedule ";

const schedulesOf = (pipeline: string) => ({ prefix: `${SCHEDULES}${pipeline} `, lock: null });

export const wantSchedules = (read: Reading, pipeline: string) =>
  read.table("work").wantRange(schedulesOf(pipeline), LIMITS.nodes);

/** Makes a pipeline's schedules those of `file`, or none. One that is unchanged keeps its next time. */
export function changeSchedules(
  read: Reading,
  pipeline: string,
  file: PipelineFile | undefined,
): (write: Writing) => void {
  const range = schedulesOf(pipeline);
  const rows = read.table("work").list(range);
  const wanted = (file ? triggersOf(file, "schedule", read.nodes) : []).map(({ node, trigger }) => {
    const config = checkedConfig(read.nodes.get(node.type) as NodeDefinition, node.config ?? {});
    const work: ScheduleWork = { kind: "schedule", pipeline, node: node.id, config };
    const id = range.prefix + indexKey(node.id);
    const before = rows.find((row) => row.id === id);
    const isSame = before && JSON.stringify({ ...JSON.parse(before.body), last: undefined }) === JSON.stringify(work);
    const dueAt = isSame ? before.dueAt : trigger.nextTime(config, read.now);
    return isSame ? before : dueAt !== null && workRow(id, dueAt, work);
  });
  return (write) => {
    for (const { id } of rows) write.table("work").remove(id);
    for (const row of wanted) if (row) write.table("work").insert(row);
  };
}

/** The first time from now on, but for the one that has just been served, to which a clock that was set back can return. */
export function nextTime(read: Reading, { pipeline, node, config, last }: ScheduleWork): number | null {
  const entry = read.catalog.pipelines.get(pipeline);
  const trigger = entry && read.version(versionId(entry.id, entry.version)).nodes.get(node)?.definition.trigger;
  if (trigger?.kind !== "schedule") return null;
  const next = trigger.nextTime(config, read.now);
  return next === last ? trigger.nextTime(config, last) : next;
}

/** The next time is counted from now, so however many were missed while the server was down, one run makes up for them. */
export function fireSchedule(read: Reading, { id, dueAt }: WorkRow, work: ScheduleWork): Change | undefined {
  const entry = read.catalog.pipelines.get(work.pipeline);
  if (!entry) return undefined;
  const start = { triggers: [work.node], outputs: { scheduledAt: new Date(dueAt).toISOString() } };
  const create = planRun(read, readSource(read, entry), start, { by: { kind: "schedule" }, chain: {} });
  const served = { ...work, last: dueAt };
  const next = nextTime(read, served);
  return (write) => {
    create(write);
    if (next !== null) write.table("work").insert(workRow(id, next, served));
  };
}
