import { type PendingAct, type RunRow, withFieldsOf } from "@signalbox/engine";
import type { Checked, Reply } from "@signalbox/model/api";
import { findRunIds, inUseAmong, listRuns, type RunFilter, readRows, type SqlStore } from "@signalbox/store";
import type { Handlers } from "../../http/handler.ts";
import { pageById } from "../../http/page.ts";
import type { Services } from "../../services.ts";
import { requireFilter, toRunFilter } from "../run-filter.ts";
import { familyOf, signalsOf } from "./traces.ts";

const RUNS_IN_A_REQUEST = 500;
/** Few enough for one commit to keep nobody waiting. */
const AT_ONCE = 25;

function* inSlices<Item>(items: Item[]): Generator<Item[]> {
  for (let from = 0; from < items.length; from += AT_ONCE) yield items.slice(from, from + AT_ONCE);
}

/** Why a run cannot be erased yet, if it cannot. */
async function obstacleTo(store: SqlStore, run: RunRow, family: string[]): Promise<string | undefined> {
  if (run.endedAt === null) return "The run is still live. Cancel it, or let it end.";
  for (const ids of inSlices(family)) {
    const inUse = await inUseAmong(store, ids);
    if (inUse.includes(run.id))
      return "A live run started this one, or may still wait for it. That run must end first.";
    if (inUse.length > 0) return `The run ${inUse[0]}, which came from this one, is live or is needed by a live run.`;
  }
  return undefined;
}

/** The run by which the others are found goes last, so that a request which is cut off can be sent again. */
async function eraseFamily(services: Services, family: string[]): Promise<string | undefined> {
  const { engine, store } = services;
  for (const ids of inSlices(family.toReversed())) {
    const signals = await Promise.all((await readRows(store, "runs", ids)).map((run) => signalsOf(services, run)));
    for (const table of ["saved", "firings"] as const) {
      for (const slice of inSlices([...new Set(signals.flatMap((found) => [...found[table]]))]))
        await engine.erase(table, slice);
    }
    await engine.erase("runs", ids);
    const [left] = await readRows(store, "runs", ids);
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
  const reply: Reply<"POST /api/bulk/erase"> = { changed: 0, children: 0, refused: [], next };
  const counted = new Set<string>();
  let earliestStart = Number.POSITIVE_INFINITY;

  const erase = async (run: RunRow) => {
    const family = await familyOf(store, run.id);
    let detail = await obstacleTo(store, run, family);
    if (detail === undefined) {
      const descendants = family.slice(1).filter((id) => !counted.has(id) && counted.add(id));
      const others = await countOthers(store, filter, descendants);
      reply.children += others;
      if (!dryRun) detail = await eraseFamily(services, family);
    }
    if (detail !== undefined) return void reply.refused.push({ runId: run.id, code: "run-live", detail });
    reply.changed++;
    earliestStart = Math.min(earliestStart, run.startedAt);
  };
  for (const runs of inSlices(rows)) await Promise.all(runs.map(erase));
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
