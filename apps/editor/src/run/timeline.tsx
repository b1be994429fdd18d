import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useMemo, useRef } from "react";
import { NodeLabel } from "../graph/node-label.tsx";
import { cn } from "../ui/cn.ts";
import { formatDuration } from "../ui/format.ts";
import { useClock } from "../ui/time.tsx";
import { TONE_TEXT } from "../ui/tone.ts";
import { describeEntry, describeIteration, describeSpan } from "./journal-words.ts";
import { SPAN_LOOKS } from "./span-looks.ts";
import type { Span } from "./spans.ts";

const ROW_HEIGHT = 28;
const COLUMNS =
  "grid grid-cols-[minmax(0,3fr)_4.5rem_minmax(0,2fr)] items-center gap-3 px-4 md:grid-cols-[minmax(0,21rem)_5rem_minmax(0,1fr)]";
const JUMPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

const MOST_ARRIVALS = 40;

/** The signals that a wait took. Of very many, the last ones, since those held it up. */
const arrivalsIn = ({ state, entries }: Span) =>
  state === "moment" ? [] : entries.slice(-MOST_ARRIVALS).filter(({ kind }) => kind === "event");

interface TimelineProps {
  spans: Span[];
  /** The run's start, and its end if it has ended. */
  from: number;
  to: number | undefined;
  selected: Span | undefined;
  onSelect: (span: Span) => void;
  /** During a replay, the last entry that has happened. */
  playhead: { seq: number; at: number } | undefined;
}

export function Timeline({ spans, from, to, selected, onSelect, playhead }: TimelineProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: spans.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const selectedIndex = useMemo(() => (selected ? spans.indexOf(selected) : -1), [spans, selected]);
  useEffect(() => {
    if (selectedIndex >= 0) virtualizer.scrollToIndex(selectedIndex);
  }, [selectedIndex, virtualizer]);

  // The browser's clock may be behind the server's.
  const end = useClock((now) => to ?? Math.max(now, spans.at(-1)?.from ?? 0));
  const length = Math.max(end - from, 1);
  const share = (milliseconds: number) => `${Math.min(Math.max(milliseconds / length, 0), 1) * 100}%`;
  const items = virtualizer.getVirtualItems();

  function moveByKey(event: KeyboardEvent) {
    const jump = JUMPS[event.key];
    const next = jump && spans[Math.min(Math.max(selectedIndex + jump, 0), spans.length - 1)];
    if (!next) return;
    event.preventDefault();
    onSelect(next);
  }

  return (
    <>
      <div
        aria-hidden
        className={cn(COLUMNS, "h-7 shrink-0 overflow-hidden border-b text-faint text-xs [scrollbar-gutter:stable]")}
      >
        <span>Step</span>
        <span className="text-right">Took</span>
        <span className="flex justify-between tabular-nums">
          <span className="pl-1.5">Start</span>
          <span className="pr-1.5">{formatDuration(end - from)}</span>
        </span>
      </div>
      <div
        ref={scroller}
        role="listbox"
        aria-label="Timeline"
        tabIndex={0}
        aria-activedescendant={items.some(({ index }) => index === selectedIndex) ? `span-${selected?.id}` : undefined}
        onKeyDown={moveByKey}
        className="min-h-0 flex-1 overflow-y-auto -outline-offset-2 [scrollbar-gutter:stable]"
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const span = spans[index] as Span;
            const { tone } = SPAN_LOOKS[span.state];
            const took = (span.to ?? end) - span.from;
            const toCome = playhead !== undefined && span.id > playhead.seq;
            return (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
              <div
                key={span.id}
                id={`span-${span.id}`}
                role="option"
                tabIndex={-1}
                aria-selected={span === selected}
                aria-posinset={index + 1}
                aria-setsize={spans.length}
                onClick={() => {
                  scroller.current?.focus();
                  onSelect(span);
                }}
                className={cn(
                  COLUMNS,
                  "absolute inset-x-0 cursor-pointer outline-none hover:bg-sunken aria-selected:bg-accent-soft",
                  toCome && "text-faint **:[svg]:opacity-30",
                )}
                style={{ top: start, height: ROW_HEIGHT }}
              >
                <SpanName span={span} />
                <span className="truncate text-right text-muted text-xs tabular-nums">
                  {span.state !== "moment" && formatDuration(took)}
                </span>
                <span className={cn("relative h-full border-x", TONE_TEXT[tone])}>
                  <span
                    className={cn(
                      "absolute top-2.5 h-2 min-w-1 -translate-x-0.5 rounded-xs bg-current",
                      toCome ? "opacity-15" : "opacity-75",
                      span.state === "moment" && "w-2 -translate-x-1 rounded-full",
                    )}
                    style={{ left: share(span.from - from), width: span.state === "moment" ? undefined : share(took) }}
                  />
                  {arrivalsIn(span).map((entry) => (
                    <span
                      key={entry.seq}
                      title={`${describeEntry(entry)} after ${formatDuration(Date.parse(entry.at) - span.from)}`}
                      className="absolute top-2.5 size-2 -translate-x-1/2 rotate-45 bg-signal ring-2 ring-surface"
                      style={{ left: share(Date.parse(entry.at) - from) }}
                    />
                  ))}
                  {playhead && (
                    <span className="absolute inset-y-0 w-px bg-accent" style={{ left: share(playhead.at - from) }} />
                  )}
                </span>
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}

function SpanName({ span }: { span: Span }) {
  const { icon: Icon, tone } = SPAN_LOOKS[span.state];
  return (
    <span
      className="flex min-w-0 items-center gap-2 whitespace-nowrap"
      style={{ paddingLeft: Math.min(span.iteration.length, 5) * 16 }}
    >
      <Icon className={cn("size-3.5 shrink-0", TONE_TEXT[tone])} />
      {span.node !== null && (
        <span className="max-w-3/4 shrink-0 truncate font-medium">
          <NodeLabel id={span.node} />
        </span>
      )}
      {span.iteration.length > 0 && (
        <span className="text-faint text-xs tabular-nums">{describeIteration(span.iteration)}</span>
      )}
      <span className="truncate text-muted text-xs">{describeSpan(span)}</span>
    </span>
  );
}
