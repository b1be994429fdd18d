import { type BodyRow, ownerOf, prefixQuery, type RunRow, runAwaitersOf, runIdsIn } from "@signalbox/engine";
import { LIVE_STATUSES } from "@signalbox/model";
import { listRuns, partsOf, type RunFilter, readRows, type SqlStore } from "@signalbox/store";

const VERSIONS_IN_A_SLICE = 20;
const RUNS_IN_A_SLICE = 50;

/** Gives, slice by slice, the stored texts of the versions that can wait for a run by its id, and of their runs. */
async function* textsOfAwaiters(store: SqlStore, endedBefore: number): AsyncGenerator<BodyRow[]> {
  const awaiters = new Map<string, RunFilter>();
  for (let after: string | undefined = ""; after !== undefined; ) {
    const query = prefixQuery("versions", "", { after, limit: VERSIONS_IN_A_SLICE });
    const versions = (await store.read([query]))[0] as BodyRow[];
    yield versions.filter((version) => {
      const found = runAwaitersOf(version);
      if (found) awaiters.set(JSON.stringify(found), "runId" in found ? { ids: [found.runId] } : found);
      return found;
    });
    after = versions.at(-1)?.id;
  }
  for (const filter of awaiters.values()) {
    for (let before: string | null | undefined; before !== null; ) {
      const statuses = [...LIVE_STATUSES, "failed"] as const;
      const { rows, next } = await listRuns(store, { ...filter, statuses }, { limit: RUNS_IN_A_SLICE, before });
      // Failed runs that are due to go themselves must not keep one another.
      yield* textsOf(
        store,
        rows.filter(({ endedAt }) => endedAt === null || endedAt >= endedBefore),
      );
      before = next;
    }
  }
}

async function* textsOf(store: SqlStore, runs: RunRow[]): AsyncGenerator<BodyRow[]> {
  yield runs.map(({ id, body, state }) => ({ id, body: `${body} ${state}` }));
  const runIds = runs.map(({ id }) => id);
  for (const table of runIds.length > 0 ? (["frames", "blobs"] as const) : []) {
    for (let after: string | undefined = ""; after !== undefined; ) {
      const { ids, more } = await partsOf(store, table, runIds, after);
      yield await readRows(store, table, ids);
      after = more ? ids.at(-1) : undefined;
    }
  }
}

/** The runs that another may still wait for, because it holds their ids and has a Wait for Any with a `run` branch. */
export async function findAwaitedRuns(store: SqlStore, endedBefore: number, rest: () => Promise<void>) {
  const awaited = new Set<string>();
  for await (const texts of textsOfAwaiters(store, endedBefore)) {
    for (const { id, body } of texts) {
      // A match is a view of its text, which it would keep in memory: hence the copy.
      for (const runId of runIdsIn(body)) if (runId !== ownerOf(id)) awaited.add(Buffer.from(runId).toString());
    }
    await rest();
  }
  return awaited;
}
