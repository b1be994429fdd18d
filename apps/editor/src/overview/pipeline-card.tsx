import type { Reply } from "@signalbox/client";
import { END_STATUSES, type EndStatus } from "@signalbox/model";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { cn } from "../ui/cn.ts";
import { formatCount, formatDateTime, formatDuration } from "../ui/format.ts";
import { Card } from "../ui/page.tsx";
import { RUN_STATUS_LOOKS } from "../ui/run-status.tsx";
import { BarChart, sum } from "./bar-chart.tsx";

type Overview = Reply<"GET /api/overview">;
export type Figures = Overview["pipelines"][number];

const COLOURS: Record<EndStatus, string> = {
  completed: "bg-success/70",
  failed: "bg-danger",
  "timed-out": "bg-danger/50",
  cancelled: "bg-faint",
  rejected: "bg-faint/60",
  blocked: "bg-faint/30",
};

export const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 }).format;

function Part({ title, figure, children }: { title: string; figure: string; children?: ReactNode }) {
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div className="flex items-baseline justify-between gap-2">
        <h3 className="text-muted text-xs">{title}</h3>
        <span className="font-medium tabular-nums">{figure}</span>
      </div>
      {children}
    </div>
  );
}

interface PipelineCardProps {
  figures: Figures;
  overview: Overview;
  period: { label: string };
}

export function PipelineCard({ figures, overview, period }: PipelineCardProps) {
  const name = figures.name || figures.id;
  const { id, active, queued, totals, waits, tokens } = figures;
  const series = END_STATUSES.map((status) => ({
    status,
    name: RUN_STATUS_LOOKS[status].label,
    colour: COLOURS[status],
    counts: figures.series.map((step) => step[status]),
    total: totals[status],
  })).filter(({ total }) => total > 0);
  const waited = waits.answered + waits.timedOut;
  const bounds = overview.waitBoundsMs.map((bound) => formatDuration(bound, 1));
  const lengths = [...bounds.map((bound) => `Up to ${bound}`), `Over ${bounds.at(-1)}`];
  return (
    <Card role="group" aria-label={name}>
      <div className="flex min-h-10 flex-wrap items-center gap-x-4 border-b px-4 py-1.5">
        <h2 className="min-w-0 truncate font-semibold">
          <Link to="/pipelines/$id" params={{ id }} className="hover:underline">
            {name}
          </Link>
        </h2>
        <span className="mr-auto text-muted text-xs">
          {formatCount(active)} live{queued > 0 && ` · ${formatCount(queued)} queued`}
          {tokens.input + tokens.output > 0 &&
            ` · ${formatCount(tokens.input)} tokens in, ${formatCount(tokens.output)} out`}
        </span>
        {series.map(({ status, name, colour, total }) => (
          <Link
            key={status}
            to="/runs"
            search={{ pipeline: id, status, endedFrom: overview.from, tests: "false" }}
            className="flex h-6 items-center gap-1.5 text-muted text-xs hover:underline"
          >
            <span className={cn("size-2 rounded-xs", colour)} />
            {formatCount(total)} {name.toLowerCase()}
          </Link>
        ))}
      </div>
      <div className="grid gap-x-10 gap-y-4 p-4 md:grid-cols-[2fr_1fr_1fr]">
        <Part title="Runs that ended" figure={formatCount(sum(series.map(({ total }) => total)))}>
          <BarChart
            summary={series.map(({ name, total }) => `${name}: ${total}`).join(", ") || "None"}
            slices={figures.series.map((_, step) =>
              formatDateTime(new Date(Date.parse(overview.from) + step * overview.stepMs).toISOString()),
            )}
            series={series}
            axis={[`${period.label} ago`, "now"]}
          />
        </Part>
        {waited === 0 ? (
          <p className="grid place-items-center rounded-md border border-dashed p-3 text-faint text-xs md:col-span-2">
            No wait ended in this period
          </p>
        ) : (
          <>
            <Part title="Waits that timed out" figure={percent(waits.timedOut / waited)}>
              <div className="flex flex-1 flex-col justify-end gap-1">
                <div className="flex h-3 gap-px overflow-hidden rounded-xs">
                  {waits.answered > 0 && (
                    <div className="min-w-0.5 bg-accent/70" style={{ flexGrow: waits.answered }} />
                  )}
                  {waits.timedOut > 0 && (
                    <div className="min-w-0.5 bg-danger/70" style={{ flexGrow: waits.timedOut }} />
                  )}
                </div>
                <p className="flex justify-between text-2xs text-faint">
                  <span>{formatCount(waits.answered)} answered</span>
                  <span>{formatCount(waits.timedOut)} timed out</span>
                </p>
              </div>
            </Part>
            <Part title="Wait time" figure={`${formatDuration(waits.meanMs ?? 0)} on average`}>
              <BarChart
                summary={lengths.map((length, index) => `${length}: ${waits.buckets[index] ?? 0}`).join(", ")}
                slices={lengths}
                series={[{ name: "Waits", colour: "bg-accent/70", counts: waits.buckets }]}
                axis={[`≤ ${bounds[0]}`, `≤ ${bounds[bounds.length >> 1]}`, `> ${bounds.at(-1)}`]}
              />
            </Part>
          </>
        )}
      </div>
    </Card>
  );
}
