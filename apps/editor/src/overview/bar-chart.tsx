import { cn } from "../ui/cn.ts";
import { formatCount } from "../ui/format.ts";

interface Series {
  name: string;
  /** The class that colours its bars. */
  colour: string;
  counts: number[];
}

interface BarChartProps {
  /** What the chart shows, in words, for those who cannot see it. */
  summary: string;
  /** The name of each bar. */
  slices: string[];
  /** Stacked, the first at the bottom. */
  series: Series[];
  /** Spread out under the bars. */
  axis: string[];
}

export const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

export function BarChart({ summary, slices, series, axis }: BarChartProps) {
  const bars = slices.map((name, index) => ({
    name,
    parts: series.map((one) => ({ ...one, count: one.counts[index] ?? 0 })).filter(({ count }) => count > 0),
  }));
  const tallest = Math.max(1, ...bars.map(({ parts }) => sum(parts.map(({ count }) => count))));
  return (
    <div role="img" aria-label={summary}>
      <div className="flex h-14 gap-0.5 border-line-strong border-b">
        {bars.map(({ name, parts }) => (
          <div
            key={name}
            title={[name, ...parts.map((part) => `${part.name}: ${formatCount(part.count)}`)].join("\n")}
            className="flex flex-1 flex-col-reverse gap-px rounded-t-xs hover:bg-hover"
          >
            {parts.map(({ name, colour, count }) => (
              <div
                key={name}
                className={cn("min-h-0.5 last:rounded-t-xs", colour)}
                style={{ height: `${(100 * count) / tallest}%` }}
              />
            ))}
          </div>
        ))}
      </div>
      <div className="mt-1 flex justify-between text-2xs text-faint">
        {axis.map((mark) => (
          <span key={mark}>{mark}</span>
        ))}
      </div>
    </div>
  );
}
