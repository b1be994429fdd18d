import { Fault } from "@signalbox/model";
import { LRUCache } from "lru-cache";
import { type Exchange, sourceOf } from "../http/exchange.ts";

const FAILURES_ALLOWED = 20;
const WINDOW_MS = 60_000;

/**
 * Counts failed guesses by address. It is asked only once a guess has failed, so whoever shares an address or a
 * proxy with a guesser is never locked out.
 */
export class AttemptLimiter {
  private readonly failures = new LRUCache<string, { count: number }>({ max: 10_000, ttl: WINDOW_MS });

  /** Counts a failure. Past the limit, it gives the Fault to reply with in place of the usual one. */
  refuse(exchange: Exchange): Fault | undefined {
    const address = sourceOf(exchange);
    const tally = this.failures.get(address) ?? { count: 0 };
    if (tally.count++ === 0) this.failures.set(address, tally);
    if (tally.count <= FAILURES_ALLOWED) return undefined;
    const retryAfter = Math.max(Math.ceil(this.failures.getRemainingTTL(address) / 1000), 1);
    const message = `That is wrong, as were many attempts before it from this address. Try again in ${retryAfter} s.`;
    return new Fault("too-many-attempts", message, 429, { retryAfter });
  }
}
