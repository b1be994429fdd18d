import { idBoundAt, isOwnId, type ListedRun, termPrefix } from "@signalbox/engine";
import { isLive, RUN_STATUSES, type RunStatus } from "@signalbox/model";
import { and, eq, getTableColumns, gte, inArray, isNull, lt } from "drizzle-orm";
import { runs } from "../schema/tables.ts";
import { padded, select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { widenedBound } from "./id-lead.ts";
import { among, everyRow, type IdSet, rowFits, rowsWith, runsStartedWith, runsWithTerm, unionOf } from "./id-sets.ts";
import { waitingSince } from "./long-waiting.ts";
import { fillPage, type Page, type PageRequest } from "./page.ts";
import { searchIds, UNBOUNDED } from "./search.ts";

export interface RunFilter {
  pipeline?: string;
  /** Any of these. */
  statuses?: readonly RunStatus[];
  key?: string;
  parent?: string;
  /** The address of whoever sent the form that started it. */
  sender?: string;
  /** A run's id, a key, an idempotency key or a metadata value. */
  q?: string;
  /** Started at this time or later, and before that one. */
  from?: number;
  to?: number;
  /** Has an open wait that opened before this time. */
  waitingBefore?: number;
  /** Ended at this time or later. */
  endedFrom?: number;
  /** False leaves out test runs. */
  tests?: boolean;
  /** Only among these. */
  ids?: string[];
}

/** What is searched for: the text as typed, and without the spaces that came along when it was pasted. */
export const spellingsOf = (q: string): string[] => [...new Set([q, q.trim()])];

export function runsFoundBy(q: string): IdSet {
  const texts = spellingsOf(q);
  return unionOf([
    ...texts.flatMap((text) => [termPrefix("key", text), termPrefix("metadata", text)]).map(runsWithTerm),
    ...texts.map(runsStartedWith),
    ...texts.filter(isOwnId).map((id) => among(runs, [id])),
  ]);
}

/** The likeliest to be rare come first. */
function setsOf({ pipeline, statuses, key, parent, sender, q, ids }: RunFilter): IdSet[] {
  const sets: IdSet[] = [];
  if (ids) sets.push(among(runs, ids));
  if (parent !== undefined) sets.push(rowsWith(runs, runs.parentRunId, parent));
  if (key !== undefined) sets.push(runsWithTerm(termPrefix("key", key)));
  if (sender !== undefined) sets.push(runsWithTerm(termPrefix("sender", sender)));
  if (q !== undefined) sets.push(runsFoundBy(q));
  if (pipeline !== undefined || statuses) {
    // A pipeline's runs are indexed by status first.
    const inStatus = (status: RunStatus) =>
      pipeline === undefined
        ? rowsWith(runs, runs.status, status)
        : rowsWith(runs, runs.pipeline, pipeline, eq(runs.status, status));
    sets.push(unionOf([...new Set(statuses ?? RUN_STATUSES)].map(inStatus)));
  }
  return sets.length > 0 ? sets : [everyRow(runs)];
}

export async function findRunIds(store: SqlStore, filter: RunFilter, page: PageRequest): Promise<Page<string>> {
  if (filter.waitingBefore !== undefined) {
    const { waitingBefore, to = waitingBefore, ...rest } = filter;
    const live = { ...rest, statuses: (rest.statuses ?? RUN_STATUSES).filter(isLive), to: Math.min(to, waitingBefore) };
    return waitingSince(store, waitingBefore, page, (part) => findRunIds(store, live, part));
  }
  const { statuses, ids, parent, from, to } = filter;
  if (statuses?.length === 0 || ids?.length === 0 || (parent !== undefined && !isOwnId(parent))) {
    return { rows: [], next: null };
  }
  const sets = setsOf(filter);
  const widened = from === undefined && to === undefined ? undefined : await widenedBound(store, to ?? 0);
  const condition = and(
    widened ? and(gte(runs.startedAt, from ?? 0), lt(runs.startedAt, to ?? Number.MAX_SAFE_INTEGER)) : undefined,
    filter.endedFrom === undefined ? undefined : gte(runs.endedAt, filter.endedFrom),
    filter.tests === false ? isNull(runs.testRunId) : undefined,
  );
  return searchIds(
    store,
    sets,
    page,
    {
      after: from === undefined ? UNBOUNDED.after : idBoundAt(from),
      before: to === undefined ? UNBOUNDED.before : (widened ?? idBoundAt(to)),
    },
    condition && [rowFits(runs, condition)],
  );
}

const READ_AT_ONCE = 100;
const { state: _, ...LISTED } = getTableColumns(runs);

/** Those of these runs that exist, newest first. With `statuses` only such runs, since one may have moved on after it was found. */
export async function readListedRuns(
  store: SqlStore,
  ids: string[],
  { statuses }: RunFilter = {},
): Promise<ListedRun[]> {
  if (ids.length === 0) return [];
  const rows = await store.select(
    select(LISTED)
      .from(runs)
      .where(inArray(runs.id, padded(ids))),
  );
  return rows.filter(({ status }) => statuses?.includes(status) ?? true).sort((a, b) => (a.id < b.id ? 1 : -1));
}

export const listRuns = (store: SqlStore, filter: RunFilter, page: PageRequest): Promise<Page<ListedRun>> =>
  listRunsAs(store, filter, page, async (rows) => rows);

/** The page is bounded by the size of what `show` makes of the runs. */
export async function listRunsAs<View>(
  store: SqlStore,
  filter: RunFilter,
  page: PageRequest,
  show: (rows: ListedRun[]) => Promise<View[]>,
): Promise<Page<View>> {
  const found = await findRunIds(store, filter, page);
  return fillPage(found, READ_AT_ONCE, async (ids) => show(await readListedRuns(store, ids, filter)));
}
