import { setTimeout as sleep } from "node:timers/promises";
import {
  type Batch,
  type BodyRow,
  PART_TABLES,
  type Part,
  prefixQuery,
  purgeFirings,
  purgeParts,
  purgeRuns,
  TOMBSTONE,
} from "@signalbox/engine";
import { END_STATUSES, Fault } from "@signalbox/model";
import { expiredAmong, findRunIds, firingsBefore, partsOf } from "@signalbox/store";
import type { Services } from "../../services.ts";
import { findAwaitedRuns } from "./awaited-runs.ts";
import { RETENTION_ID } from "./settings.ts";

const RUNS_IN_A_SLICE = 50;
const FIRINGS_IN_A_SLICE = 100;

/** One pass over what has expired, in slices. It ends with a `stale` Fault if the settings change meanwhile. */
export class Sweep {
  private awakeSince = performance.now();

  constructor(
    private readonly services: Pick<Services, "engine" | "store" | "stopping">,
    /** Of the settings that it acts on. */
    private readonly revision: number,
  ) {}

  /** Says how many it deleted. */
  async runs(endedBefore: number): Promise<number> {
    const { store } = this.services;
    const filter = { statuses: END_STATUSES, to: endedBefore };
    let awaited: Set<string> | undefined;
    let deleted = 0;
    for (let before: string | null | undefined; before !== null; await this.rest()) {
      const { rows, next } = await findRunIds(store, filter, { limit: RUNS_IN_A_SLICE, before });
      before = next;
      const expired = await expiredAmong(store, rows, endedBefore);
      if (expired.length === 0) continue;
      awaited ??= await findAwaitedRuns(store, endedBefore, () => this.rest());
      const unwanted = expired.filter((id) => !awaited?.has(id));
      deleted += await this.commit((batch) => purgeRuns(batch, unwanted, endedBefore));
      await this.remains();
    }
    return deleted;
  }

  /** Deletes the parts of deleted runs, those of a sweep that was cut off too. */
  async remains(): Promise<void> {
    const { store } = this.services;
    for (;;) {
      const [tombstones] = await store.read([prefixQuery("marks", TOMBSTONE, { limit: RUNS_IN_A_SLICE })]);
      const runIds = (tombstones as BodyRow[]).map(({ body }) => body);
      if (runIds.length === 0) return;
      const parts: Part[] = [];
      let finished = runIds;
      for (const table of [...PART_TABLES, "saved"] as const) {
        const { ids, more } = await partsOf(store, table, runIds);
        parts.push(...ids.map((id) => ({ table, id })));
        if (more) finished = [];
      }
      await this.commit((batch) => purgeParts(batch, parts, finished));
      await this.rest();
    }
  }

  /** Says how many it deleted. */
  async firings(recordedBefore: number): Promise<number> {
    let deleted = 0;
    for (let after = ""; ; await this.rest()) {
      const ids = await firingsBefore(this.services.store, recordedBefore, after, FIRINGS_IN_A_SLICE);
      if (ids.length === 0) return deleted;
      deleted += await this.commit((batch) => purgeFirings(batch, ids));
      after = ids.at(-1) as string;
    }
  }

  /** Under the settings' lock: instances take turns, and once a change to them is acknowledged, nothing more goes. */
  private commit<Result>(transition: (batch: Batch) => Result): Promise<Result> {
    return this.services.engine.perform((batch) => {
      const revision = batch.table("documents").get(RETENTION_ID, RETENTION_ID)?.revision ?? 0;
      if (revision !== this.revision) throw new Fault("stale", "The retention settings have changed.");
      return transition(batch);
    });
  }

  /** For as long as it has worked, which leaves half of the time to others. */
  private async rest(): Promise<void> {
    await sleep(performance.now() - this.awakeSince, undefined, { signal: this.services.stopping });
    this.awakeSince = performance.now();
  }
}
