import type { RunRow } from "@signalbox/engine";
import { type Actor, Fault } from "@signalbox/model";
import type { Checked, Reply } from "@signalbox/model/api";
import { listRuns, type RunFilter, type SqlStore } from "@signalbox/store";
import { pageById } from "../http/page.ts";
import type { Services } from "../services.ts";
import { type BulkAction, requireFilter, toRunFilter } from "./run-filter.ts";

export const RUNS_IN_A_REQUEST = 500;
/** Few enough for one commit to keep nobody waiting. */
export const RUNS_IN_A_COMMIT = 100;

const parentsOf = (runs: RunRow[]) => [...new Set(runs.flatMap(({ parentRunId }) => parentRunId ?? []))];

/**
 * The runs above these that fit the filter too, outermost first. Cancelled only later, with their own page, they
 * would meanwhile see their children end, and fail or go on.
 */
async function ancestorsThatFit(store: SqlStore, filter: RunFilter, runs: RunRow[]): Promise<RunRow[]> {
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
  const reply: Reply<"POST /api/bulk/cancel"> = { changed: 0, refused: [], next };
  const seen = new Set<string>();

  const change = async ({ id: runId }: RunRow) => {
    if (seen.has(runId)) return;
    seen.add(runId);
    try {
      const { status, undoing } = await (action === "retry"
        ? engine.retry(runId, by, { restart })
        : engine.cancel(runId, by));
      if (action === "retry" || status === "cancelled" || undoing) reply.changed++;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      // Its parent's retry has taken it up since the page was read.
      if (error.code === "not-failed") reply.changed++;
      else reply.refused.push({ runId, code: error.code, detail: error.message });
    }
  };
  for (let from = 0; from < rows.length; from += RUNS_IN_A_COMMIT) {
    const runs = rows.slice(from, from + RUNS_IN_A_COMMIT);
    const ancestors = action === "cancel" ? await ancestorsThatFit(store, filter, runs) : [];
    await Promise.all([...ancestors, ...runs].map(change));
  }
  return reply;
}
