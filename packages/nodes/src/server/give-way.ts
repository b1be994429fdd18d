import { setImmediate } from "node:timers/promises";

const SHARE_MS = { least: 1, most: 5 };

const waiting = new Set<() => void>();

async function letThrough(): Promise<void> {
  while (waiting.size > 0) {
    const pausedAt = performance.now();
    await setImmediate();
    const now = performance.now();
    const until = now + Math.min(Math.max(now - pausedAt, SHARE_MS.least), SHARE_MS.most);
    for (const goOn of waiting) {
      goOn();
      // This comes once all that it has set going waits again.
      await new Promise(process.nextTick);
      waiting.delete(goOn);
      if (performance.now() > until) break;
    }
  }
}

/**
 * For work of which a thousand pieces can be ready at once. In each turn of the event loop they get as long as all else
 * took, within bounds, in their order. Node accepts one connection in a turn, so long turns would keep new clients out for seconds.
 */
export function giveWay(): Promise<void> {
  return new Promise((resolve) => {
    if (waiting.add(resolve).size === 1) void letThrough();
  });
}
