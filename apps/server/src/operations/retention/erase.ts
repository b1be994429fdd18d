import { type ListedRun, type PendingAct, withFieldsOf } from "@signalbox/engine";
import type { Checked, Reply } from "@signalbox/model/api";
import { findRunIds, inUseAmong, listRuns, type RunFilter, readListedRuns, type SqlStore } from "@signalbox/store";
import type { Handlers } from "../../http/handler.ts";
import { pageById } from "../../http/page.ts";
import type { Services } from "../../services.ts";
import { requireFilter, toRunFilter } from "../run-filter.ts";
import { straysOf } from "./strays.ts";
import { addSignalsOf, familyOf, type Traces } from "./traces.ts";

const RUNS_IN_A_REQUEST = 500;
/** Few enough for one commit to keep nobody waiting. */
const AT_ONCE = 25;

function* inSlices<Item>(items: Item[]): Generator<Item[]> {
  for (let from = 0; from < items.length; from += AT_ONCE) yield items.slice(from, from + AT_ONCE);
}

/** Why a run cannot be erased yet, if it cannot. */
async function obstacleTo(store: SqlStore, run: ListedRun, family: string[]): Promise<string | undefined> {
  if (run.endedAt === null) return "The run is still live. Cancel it, or let it end.";
  for (const ids of inSlices(family)) {
    const inUse = await inUseAmong(store, ids);
    if (inUse.includes(run.id))
      return "A live run started this one, or may still wait for it. That run must end first.";
    if (inUse.length > 0) return `The run ${inUse[0]}, which came from this one, is live or is needed by a live run.`;
  }
  return undefined;
}

/** Erases the signals that are found already, and all that these runs sent or took. */
async function eraseSignals(services: Services, traces: Traces, runIds: string[]): Promise<void> {
  const { engine, store } = services;
  for (const ids of inSlices(runIds))
    await Promise.all((await readListedRuns(store, ids)).map((run) => addSignalsOf(services, run, traces)));
  await traces.addSought();
  // A request that is cut off finds the copies again by their firings, so those go last.
  for (const table of ["saved", "firings"] as const)
    for (const ids of inSlices([...traces[table]].reverse())) await engine.erase(table, ids);
}

/** The run by which the others are found goes last, so that a request which is cut off can be sent again. */
async function eraseFamily({ engine, store }: Services, family: string[]): Promise<string | undefined> {
  for (const ids of inSlices(family.toReversed())) {
    await engine.erase("runs", ids);
    const [left] = await readListedRuns(store, ids);
    if (left) return `The run ${left.id} changed while it was being erased. Try again once it has ended.`;
  }
  return undefined;
}

async function countOthers(store: SqlStore, filter: RunFilter, descendants: string[]): Promise<number> {
  let others = descendants.length;
  for (const ids of inSlices(descendants))
    others -= (await findRunIds(store, { ...filter, ids }, { limit: ids.length })).rows.length;
  return others;
}

async function eraseRuns(
  services: Services,
  { all, cursor, dryRun, ...filters }: Checked<"POST /api/bulk/erase", "body">,
  act: PendingAct,
) {
  const { engine, store } = services;
  if (!all) requireFilter(filters, "erase");
  const filter = toRunFilter(filters);
  const { rows, next } = await listRuns(store, filter, pageById({ limit: RUNS_IN_A_REQUEST, cursor }));
  const reply: Reply<"POST /api/bulk/erase"> = { changed: 0, children: 0, signals: 0, refused: [], next };
  const refuse = (runId: string, detail: string) => void reply.refused.push({ runId, code: "run-live", detail });
  const going: { run: ListedRun; family: string[] }[] = [];
  const survey = async (run: ListedRun) => {
    const family = await familyOf(store, run.id);
    const obstacle = await obstacleTo(store, run, family);
    if (obstacle === undefined) going.push({ run, family });
    else refuse(run.id, obstacle);
  };
  for (const runs of inSlices(rows)) await Promise.all(runs.map(survey));
  reply.children = await countOthers(store, filter, [...new Set(going.flatMap(({ family }) => family.slice(1)))]);

  const runIds = [...new Set(going.flatMap(({ family }) => family))];
  const strays = await straysOf(services, filter, runIds, !cursor);
  reply.signals = strays.emits.size;
  let earliestStart = strays.earliest;
  if (!dryRun) await eraseSignals(services, strays, runIds);

  const erase = async ({ run, family }: (typeof going)[number]) => {
    const obstacle = dryRun ? undefined : await eraseFamily(services, family);
    if (obstacle !== undefined) return refuse(run.id, obstacle);
    reply.changed++;
    earliestStart = Math.min(earliestStart, run.startedAt);
  };
  for (const some of inSlices(going)) await Promise.all(some.map(erase));
  if (dryRun) return reply;
  // The runs are gone, journals and all, even if the rewrite fails or is cut off.
  await engine.record(withFieldsOf(reply, act));
  act.recorded = true;
  // Also if nothing was found, since the request before may have been cut off at this point.
  const rewriteUpTo = next === null ? Number.POSITIVE_INFINITY : 0;
  await store.scrub?.({ rewriteUpTo, dropsCopy: (madeAt) => madeAt >= earliestStart });
  return reply;
}

export const erasureHandlers = (services: Services) =>
  ({ "POST /api/bulk/erase": ({ body, act }) => eraseRuns(services, body, act) }) satisfies Handlers;
