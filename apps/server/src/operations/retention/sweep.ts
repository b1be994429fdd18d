import { setTimeout as sleep } from "node:timers/promises";
import { END_STATUSES } from "@signalbox/model";
import { expiredAmong, findRunIds, firingsBefore } from "@signalbox/store";
import type { Services } from "../../services.ts";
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
    let deleted = 0;
    for (let before: string | null | undefined; before !== null; await this.rest()) {
      const { rows, next } = await findRunIds(store, filter, { limit: RUNS_IN_A_SLICE, before });
      before = next;
      const expired = await expiredAmong(store, rows, endedBefore);
      if (expired.length > 0) deleted += await this.services.engine.purgeRuns(expired, endedBefore, this.condition);
    }
    return deleted;
  }

  /** Says how many it deleted. */
  async firings(recordedBefore: number): Promise<number> {
    let deleted = 0;
    for (let after = ""; ; await this.rest()) {
      const ids = await firingsBefore(this.services.store, recordedBefore, after, FIRINGS_IN_A_SLICE);
      if (ids.length === 0) return deleted;
      deleted += await this.services.engine.purgeFirings(ids, this.condition);
      after = ids.at(-1) as string;
    }
  }

  /** Under the settings' lock: instances take turns, and once a change to them is acknowledged, nothing more goes. */
  private get condition() {
    return { id: RETENTION_ID, ifRevision: this.revision };
  }

  /** For as long as it has worked, which leaves half of the time to others. */
  private async rest(): Promise<void> {
    await sleep(performance.now() - this.awakeSince, undefined, { signal: this.services.stopping });
    this.awakeSince = performance.now();
  }
}
