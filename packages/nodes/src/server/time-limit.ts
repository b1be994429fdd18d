import { addAbortListener } from "node:events";
import type { Fault } from "@signalbox/model";

const LONGEST_TIMER = 2 ** 31 - 1;

/** Takes out of a time limit what is not the other side's doing. */
export interface Clock {
  stoppedFor<Result>(waiting: Promise<Result>): Promise<Result>;
  extend(milliseconds: number): void;
}

/**
 * Gives `work` a signal that aborts with `outer` or when the time is up, and rejects at that moment, since libraries
 * do not heed a signal while they look up a name or connect.
 */
export function withinTime<Result>(
  { milliseconds, late, outer }: { milliseconds: number; late: () => Fault; outer?: AbortSignal },
  work: (signal: AbortSignal, clock: Clock) => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    outer?.throwIfAborted();
    const controller = new AbortController();
    let deadline = performance.now() + milliseconds;
    let timer: NodeJS.Timeout | undefined;
    const release = () => {
      clearTimeout(timer);
      listener?.[Symbol.dispose]();
    };
    const stop = (reason: unknown) => {
      release();
      reject(reason);
      controller.abort(reason);
    };
    const watch = () => {
      const ring = () => (performance.now() < deadline ? watch() : stop(late()));
      if (!controller.signal.aborted) timer = setTimeout(ring, Math.min(deadline - performance.now(), LONGEST_TIMER));
    };
    const clock: Clock = {
      extend: (extra) => (deadline += extra),
      stoppedFor(waiting) {
        const left = deadline - performance.now();
        clearTimeout(timer);
        return waiting.finally(() => {
          deadline = performance.now() + Math.max(left, 1);
          watch();
        });
      },
    };
    watch();
    const listener = outer && addAbortListener(outer, () => stop(outer.reason));
    work(controller.signal, clock).then(resolve, reject).finally(release);
  });
}
