import { Fault, LIMITS } from "@signalbox/model";
import { LRUCache } from "lru-cache";
import { ownerOf } from "../storage/keys.ts";
import type { Chain } from "./formats.ts";

/** Honest fan-out is wide but shallow, so the runs up to this far down a chain do not count towards its size. */
const FREE_HOPS = 3;
const ADVICE = "Does a pipeline start itself, directly or through others?";

/**
 * Stops runs that start one another without end. A loop in which each run starts two more fills the disk long before
 * it is too deep, so a chain's size is counted too. A count in memory is enough for that: a loop that outlives the
 * process, or spreads to another, is stopped there in the same way.
 */
export class ChainGuard {
  private readonly sizes = new LRUCache<string, number>({ maxSize: 1000, sizeCalculation: () => 1 });

  noteStart({ hops = 0, root }: Chain): void {
    if (root !== undefined && hops > FREE_HOPS) this.sizes.set(root, (this.sizes.get(root) ?? 0) + 1);
  }

  refuseLoop({ hops = 0, depth = 0, root }: Chain): void {
    if (Math.max(hops, depth) > LIMITS.runChain) {
      throw new Fault(
        "signal-loop",
        `More than ${LIMITS.runChain} runs have started one another in a chain. ${ADVICE}`,
      );
    }
    if (root !== undefined && hops > FREE_HOPS && (this.sizes.get(root) ?? 0) >= LIMITS.runsInChain) {
      const most = LIMITS.runsInChain.toLocaleString("en");
      throw new Fault("signal-loop", `The run ${ownerOf(root)} has set off more than ${most} others. ${ADVICE}`);
    }
  }
}
