import { addAbortListener } from "node:events";
import type { Fault } from "@signalbox/model";

const LONGEST_TIMER = 2 ** 31 - 1;

/**
 * Gives `work` a signal that aborts with `outer` or when the time is up, and rejects at that moment, since libraries
 * do not heed a signal while they look up a name or connect.
 */
export function withinTime<Result>(
  { milliseconds, late, outer }: { milliseconds: number; late: () => Fault; outer?: AbortSignal },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    outer?.throwIfAborted();
    const controller = new AbortController();
    const release = () => {
      clearTimeout(timer);
      listener?.[Symbol.dispose]();
    };
    const stop = (reason: unknown) => {
      release();
      reject(reason);
      controller.abort(reason);
    };
    const timer = setTimeout(() => stop(late()), Math.min(milliseconds, LONGEST_TIMER));
    const listener = outer && addAbortListener(outer, () => stop(outer.reason));
    work(controller.signal).then(resolve, reject).finally(release);
  });
}
