import { useSyncExternalStore } from "react";
import { cn } from "./cn.ts";
import { formatDateTime, formatDuration, formatRelative } from "./format.ts";

const listeners = new Set<() => void>();
let ticker: ReturnType<typeof setInterval> | undefined;

function onEachSecond(listener: () => void): () => void {
  listeners.add(listener);
  ticker ??= setInterval(() => {
    for (const notify of listeners) notify();
  }, 1000);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    clearInterval(ticker);
    ticker = undefined;
  };
}

/** Something derived from the current second. The component renders again only when that changes. */
export function useClock<Value extends string | number | boolean>(derive: (now: number) => Value): Value {
  return useSyncExternalStore(onEachSecond, () => derive(Math.ceil(Date.now() / 1000) * 1000));
}

export function RelativeTime({ at, className }: { at: string; className?: string }) {
  const text = useClock((now) => formatRelative(Date.parse(at), now));
  return (
    <time dateTime={at} title={formatDateTime(at)} className={cn("whitespace-nowrap", className)}>
      {text}
    </time>
  );
}

/** The time between two moments. Without an end, it counts on. */
export function Elapsed({ from, to }: { from: string; to: string | null }) {
  const start = Date.parse(from);
  return useClock((now) => formatDuration(to ? Date.parse(to) - start : Math.ceil((now - start) / 1000) * 1000));
}
