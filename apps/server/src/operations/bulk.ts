import type { ListedRun } from "@signalbox/engine";
import { type Actor, Fault } from "@signalbox/model";
import type { Checked, Reply } from "@signalbox/model/api";
import { listRuns, type RunFilter, type SqlStore } from "@signalbox/store";
import { pageById } from "../http/page.ts";
import type { Services } from "../services.ts";
import { type BulkAction, requireFilter, toRunFilter } from "./run-filter.ts";

export const RUNS_IN_A_REQUEST = 500;
/** Few enough for one commit to keep nobody waiting. */
export const RUNS_IN_A_COMMIT = 100;

const parentsOf = (runs: ListedRun[]) => [...new Set(runs.flatMap(({ parentRunId }) => parentRunId ?? []))];

/**
 * The runs above these that fit the filter too, outermost first. Cancelled only later, with their own page, they
 * would meanwhile see their children end, and fail or go on.
 */
async function ancestorsThatFit(store: SqlStore, filter: RunFilter, runs: ListedRun[]): Promise<ListedRun[]> {
  const ids = parentsOf(runs);
  const { rows } = await listRuns(store, { ...filter, ids }, { limit: ids.length });
  return rows.length === 0 ? [] : [...(await ancestorsThatFit(store, filter, rows)), ...rows];
}

/**
 * Cancels or retries one page of runs. Newest first means that no later page holds a run that started meanwhile, and
 * that queued runs are cancelled before the places ahead of them come free.
 */
export async function changeRuns(
  { engine, store }: Services,
  action: BulkAction,
  { all, cursor, restart, ...filters }: Checked<"POST /api/bulk/retry", "body">,
  by: Actor,
): Promise<Reply<"POST /api/bulk/cancel">> {
  if (!all) requireFilter(filters, action);
  const filter = toRunFilter(filters, action);
  const { rows, next } = await listRuns(store, filter, pageById({ limit: RUNS_IN_A_REQUEST, cursor }));
  const refused: Reply<"POST /api/bulk/cancel">["refused"] = [];
  const seen = new Set<string>();
  const changed = new Set<string | null>();
  /** Those that had been cancelled or retried since the page was read. */
  const overtaken: ListedRun[] = [];

  const change = async (run: ListedRun) => {
    const runId = run.id;
    if (seen.has(runId)) return;
    seen.add(runId);
    try {
      await (action === "retry"
        ? engine.retry(runId, by, { restart })
        : engine.cancel(runId, by, { onlyIfLive: true }));
      changed.add(runId);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (error.code === "not-failed" || error.code === "run-ended") overtaken.push(run);
      else refused.push({ runId, code: error.code, detail: error.message });
    }
  };
  for (let from = 0; from < rows.length; from += RUNS_IN_A_COMMIT) {
    const runs = rows.slice(from, from + RUNS_IN_A_COMMIT);
    const ancestors = action === "cancel" ? await ancestorsThatFit(store, filter, runs) : [];
    await Promise.all([...ancestors, ...runs].map(change));
  }
  // Such a run counts only if this request did it through its parent, which is older.
  for (const { id, parentRunId } of overtaken.sort((a, b) => (a.id < b.id ? -1 : 1)))
    if (changed.has(parentRunId)) changed.add(id);
  return { changed: changed.size, refused, next };
}
