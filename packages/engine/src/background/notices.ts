import type { RunBatch } from "../state/run-batch.ts";
import type { Changes, Notice } from "../storage/store.ts";
import { type TableName, TIMED_TABLES } from "../storage/tables.ts";

export function noticeOf(batch: RunBatch, changes: Changes): Notice {
  const runs: string[] = [];
  const settled: string[] = [];
  for (const run of batch.loadedRuns.values()) {
    if (run.changed) runs.push(run.id);
    if (run.settled) settled.push(run.id);
  }
  let dueAt: number | null = null;
  for (const table of TIMED_TABLES) {
    for (const row of [...(changes[table]?.insert ?? []), ...(changes[table]?.update ?? [])]) {
      if (row.dueAt !== null && (dueAt === null || row.dueAt < dueAt)) dueAt = row.dueAt;
    }
  }
  return { runs, settled, abortedCalls: batch.abortedCalls, tables: Object.keys(changes) as TableName[], dueAt };
}

/** Those who want to hear of commits: of all, or of one run's end or response. */
export class NoticeBoard {
  private readonly ofAll = new Set<(notice: Notice) => void>();
  private readonly byRun = new Map<string, Set<() => void>>();

  onNotice(listener: (notice: Notice) => void): () => void {
    this.ofAll.add(listener);
    return () => this.ofAll.delete(listener);
  }

  onSettled(runId: string, listener: () => void): () => void {
    const listeners = this.byRun.get(runId) ?? new Set();
    this.byRun.set(runId, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.byRun.delete(runId);
    };
  }

  tell(notice: Notice): void {
    for (const listener of this.ofAll) listener(notice);
    if (this.byRun.size > 0) this.tellSettled(notice.settled);
  }

  tellSettled(runIds: Iterable<string> = this.byRun.keys()): void {
    for (const runId of runIds) for (const listener of this.byRun.get(runId) ?? []) listener();
  }
}
