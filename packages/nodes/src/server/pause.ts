import { MILLISECONDS_IN, toMilliseconds } from "@signalbox/model";
import type { Retry } from "../parts/retry.ts";

const LONGEST_BACKOFF = MILLISECONDS_IN.hours;
const LONGEST_RETRY_AFTER = 30 * MILLISECONDS_IN.days;
/** Calls that failed together should not all come back together. */
const JITTER = 0.1;

/** Retry-After is a number of seconds or an HTTP date, which is in GMT also where it does not say so. */
function requestedPause(retryAfter: string, now: number): number {
  const text = retryAfter.trim();
  const pause = /^[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text.replace(/( GMT)?$/, " GMT")) - now;
  return Math.min(pause || 0, LONGEST_RETRY_AFTER);
}

/** Milliseconds until the try after `attempt`, or undefined if that was the last. */
export function pauseAfter(
  attempt: number,
  { attempts, backoff }: Retry,
  retryAfter = "",
  now = Date.now(),
): number | undefined {
  if (attempt >= attempts) return undefined;
  const first = toMilliseconds(backoff);
  const doubled = Math.min(first * 2 ** Math.min(attempt - 1, 32), Math.max(first, LONGEST_BACKOFF));
  return Math.ceil(Math.max(doubled * (1 + JITTER * Math.random()), requestedPause(retryAfter, now)));
}
