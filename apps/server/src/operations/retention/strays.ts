/* A customer's signals that were delivered to no run, and to which therefore no journal leads. */
import { setImmediate as letOthersIn } from "node:timers/promises";
import {
  type FiringBody,
  isBoundToRun,
  prefixQuery,
  type RunBody,
  type SavedBody,
  salvage,
  searchableValues,
  termPrefix,
} from "@signalbox/engine";
import { END_STATUSES, LIVE_STATUSES } from "@signalbox/model";
import { findRunIds, type RunFilter, readRows, spellingsOf } from "@signalbox/store";
import type { Services } from "../../services.ts";
import { signalRows, Traces } from "./traces.ts";

const PAGE = 500;

type Stray = Partial<Pick<FiringBody, "id" | "signal" | "key" | "metadata" | "runId">>;

/** Gives a test of whether a signal is one that these runs, and no others, could have taken by its key. */
async function meantFor({ engine, store }: Services, runIds: string[], filter: RunFilter) {
  const [catalog, ids] = [await engine.catalog(), new Set(runIds)];
  const pipelinesByTerm = new Map<string, Set<string>>();
  for (const id of ids) {
    const [run] = await readRows(store, "runs", [id]);
    if (!run) continue;
    const { key, waitKey } = salvage<RunBody>(run.body);
    // See `termReminder`.
    const [reminders = []] = await store.read([prefixQuery("terms", `${id}-`)]);
    const first = [key, waitKey].flatMap((text) => (text === undefined ? [] : termPrefix("key", text)));
    for (const term of [...first, ...reminders.map((row) => row.id.slice(id.length + 1))])
      pipelinesByTerm.set(term, (pipelinesByTerm.get(term) ?? new Set()).add(run.pipeline));
    await letOthersIn();
  }
  return async ({ signal, key, runId }: Stray): Promise<boolean> => {
    if (runId !== undefined) return ids.has(runId);
    if (key == null) return false;
    const pipelines = pipelinesByTerm.get(termPrefix("key", key));
    if (!pipelines || !catalog.tiedTo(`signal ${signal}`).some(({ id }) => pipelines.has(id))) return false;
    const { rows, next } = await findRunIds(store, { key }, { limit: PAGE });
    const others = rows.filter((id) => !ids.has(id));
    const goLater = await findRunIds(store, { ...filter, ids: others, statuses: END_STATUSES }, { limit: PAGE });
    return next === null && goLater.rows.length === others.length;
  };
}

/** The texts by which a signal is found. None, if the filter asks what only a run has, or if a live run may need the signal. */
async function searchedFor({ store }: Services, filter: RunFilter): Promise<string[]> {
  const { q, key, from: _from, to: _to, tests: _tests, ...ofRuns } = filter;
  if (Object.values(ofRuns).some((value) => value !== undefined)) return [];
  const live = await findRunIds(store, { q, key, statuses: LIVE_STATUSES }, { limit: 1 });
  return live.rows.length > 0 ? [] : [...spellingsOf(q ?? ""), key ?? ""].filter(Boolean);
}

/**
 * What a search finds, as it finds runs, and what came for the runs that are about to go. No index holds metadata, so
 * it reads all the undelivered signals. A payload is not searched, since another's may hold the same number or word.
 */
export async function straysOf(
  services: Services,
  filter: RunFilter,
  runIds: string[],
  isFirstPage: boolean,
): Promise<Traces> {
  const { q, key, from = 0, to = Number.POSITIVE_INFINITY } = filter;
  const traces = new Traces(services.store);
  if (!q && !key) return traces;
  const texts = isFirstPage ? await searchedFor(services, filter) : [];
  const isMeant = await meantFor(services, runIds, filter);
  const isFound = (stray: Stray, at: number) => {
    const own = [stray.key, ...(q ? [stray.id, ...searchableValues(stray.metadata ?? {})] : [])];
    return at >= from && at < to && (!key || stray.key === key) && texts.some((text) => own.includes(text));
  };
  for (const outcome of ["saved", "no-listener", "duplicate"] as const) {
    for await (const row of signalRows(services.store, "firings", { outcome })) {
      const body = salvage<FiringBody>(row.body);
      if (isFound(body, row.at) || (await isMeant(body))) traces.addFirings([row]);
    }
  }
  // A saved signal can outlast its firing.
  for await (const row of signalRows(services.store, "saved", {})) {
    if (isBoundToRun(row)) continue;
    const { id, signal, key, at = 0 } = salvage<SavedBody>(row.body);
    if (isFound({ id, key }, at) || (await isMeant({ signal, key }))) traces.add("saved", row.id, { signal, id }, at);
  }
  return traces;
}
