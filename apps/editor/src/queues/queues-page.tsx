import type { QueueSummary } from "@signalbox/model/api";
import { useInfiniteQuery } from "@tanstack/react-query";
import { HardHat, TriangleAlert } from "lucide-react";
import { pagedQuery } from "../api/route-query.ts";
import { Badge } from "../ui/badge.tsx";
import { Callout } from "../ui/callout.tsx";
import { cn } from "../ui/cn.ts";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { Mono } from "../ui/facts.tsx";
import { formatCount, formatDateTime } from "../ui/format.ts";
import { LoadMore } from "../ui/load-more.tsx";
import { Page, PageHeader } from "../ui/page.tsx";
import { HeadRow, Table, Td, Th, Tr } from "../ui/table.tsx";
import { Elapsed } from "../ui/time.tsx";

/** A worker that comes or goes commits nothing, so no event tells of it. */
const WORKERS_REFRESHED_MS = 3000;
const WORKERS_NAMED = 2;

const COUNTS = [
  { count: "waiting", label: "Waiting", help: "Jobs that wait for a worker" },
  { count: "working", label: "Working", help: "Jobs that workers have" },
  { count: "paused", label: "To retry", help: "Jobs that failed, and will be tried again" },
  { count: "completed", label: "Completed", help: "Since the queue was first used" },
  { count: "failed", label: "Failed", help: "Jobs that failed for good or timed out" },
] as const;

export function QueuesPage() {
  const list = useInfiniteQuery({ ...pagedQuery("GET /api/queues"), refetchInterval: WORKERS_REFRESHED_MS });
  const queues = list.data?.pages.flatMap((page) => page.queues);
  const unserved = queues?.find(({ workers, waiting }) => waiting > 0 && workers.length === 0);
  return (
    <Page title="Queues">
      <PageHeader title="Queues" description="Jobs for your own programs, and the workers that do them." />
      {!queues ? (
        <Pending query={list} />
      ) : queues.length === 0 ? (
        <EmptyState icon={HardHat} title="No queues yet">
          A queue appears when a Worker Job node puts a job on it, or when a worker asks for one. To make any program a
          worker, run <Mono>signalbox work QUEUE -- PROGRAM</Mono>.
        </EmptyState>
      ) : (
        <div className="min-h-0 flex-1 overflow-auto">
          {unserved && <NoWorker queue={unserved.name} />}
          <Table aria-label="Queues" className="min-w-4xl">
            <HeadRow>
              <Th className="w-1/5">Queue</Th>
              <Th>Workers</Th>
              <Th className="w-28 text-right">Longest wait</Th>
              {COUNTS.map(({ count, label, help }) => (
                <Th key={count} className="w-24 text-right" title={help}>
                  {label}
                </Th>
              ))}
            </HeadRow>
            <tbody>
              {queues.map((queue) => (
                <Tr key={queue.name}>
                  <Td className="font-medium" title={queue.name}>
                    {queue.name}
                  </Td>
                  <Td>
                    <Workers queue={queue} />
                  </Td>
                  <Td className="text-right text-muted tabular-nums">
                    {queue.waitingSince && <Elapsed from={queue.waitingSince} to={null} />}
                  </Td>
                  {COUNTS.map(({ count }) => (
                    <Td key={count} className={cn("text-right tabular-nums", queue[count] === 0 && "text-faint")}>
                      {formatCount(queue[count])}
                    </Td>
                  ))}
                </Tr>
              ))}
            </tbody>
          </Table>
          <LoadMore query={list} />
        </div>
      )}
    </Page>
  );
}

function NoWorker({ queue }: { queue: string }) {
  return (
    <Callout tone="warning" className="m-4">
      Jobs wait on <b className="font-medium">{queue}</b>, and no worker has asked for one in the last minute. To start
      a worker, run <Mono>{`signalbox work ${queue} -- PROGRAM`}</Mono> with a token that has the scope{" "}
      <Mono>work</Mono>.
    </Callout>
  );
}

function Workers({ queue: { workers, waiting } }: { queue: QueueSummary }) {
  if (workers.length === 0)
    return waiting > 0 ? (
      <Badge tone="warning" icon={TriangleAlert}>
        No worker
      </Badge>
    ) : (
      <span className="text-faint">None</span>
    );
  const more = workers.length - WORKERS_NAMED;
  const all = workers.map(({ name, seenAt }) => `${name}, last heard ${formatDateTime(seenAt)}`).join("\n");
  return (
    <span className="flex items-center gap-1.5" title={all}>
      {workers.slice(0, WORKERS_NAMED).map(({ name }) => (
        <Badge key={name} className="min-w-0 shrink">
          <span className="truncate">{name}</span>
        </Badge>
      ))}
      {more > 0 && <span className="text-muted text-xs">and {formatCount(more)} more</span>}
    </span>
  );
}
