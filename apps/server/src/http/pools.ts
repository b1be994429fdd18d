import { LIMITS } from "@signalbox/model";
import { BytePool } from "./byte-pool.ts";

export interface Pools {
  bodies: BytePool;
  replies: BytePool;
}

const newPools = (): Pools => ({
  bodies: new BytePool(4 * LIMITS.valueBytes),
  replies: new BytePool(4 * LIMITS.valueBytes),
});

/** Anybody can call a webhook or a link, so they have room of their own and take none from the API. */
export const POOLS = { withToken: newPools(), withoutToken: newPools() };
