import { tallyIds } from "@signalbox/engine";
import { EMIT_OUTCOMES, END_STATUSES, JOB_STATES } from "@signalbox/model";
import { giveWay } from "@signalbox/nodes/server";
import { listJobCounts } from "@signalbox/store";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { Services } from "../services.ts";
import { readTallies } from "../tallies.ts";
import type { RequestCounts } from "./request-counts.ts";

interface Series {
  labels: Record<string, string | number>;
  /** A number, or the id of a tally. */
  value: number | string;
}

const MOST_QUEUES = 1000;

const processMetrics = new Registry();
collectDefaultMetrics({ register: processMetrics });

/** Counts of runs and signals come from the database, so every instance of a cluster reports the same. */
export async function metricsReply({ engine, store }: Services, counts: RequestCounts): Promise<Response> {
  const catalog = await engine.catalog();
  const [pipelines, signals] = [[...catalog.pipelines.keys()], [...catalog.signals.keys()]];
  const ofPipelines = (id: (pipeline: string) => string) =>
    pipelines.map((pipeline) => ({ labels: { pipeline }, value: id(pipeline) }));
  const queues = [...(await listJobCounts(store, { limit: MOST_QUEUES }))];
  const ofQueues = (label: string, measures: readonly string[]) =>
    queues.flatMap(([queue, jobs]) =>
      measures.map((one) => ({ labels: { queue, [label]: one }, value: jobs[one] ?? 0 })),
    );
  const ofRequests = (pick: (count: RequestCounts["all"][number]) => number) =>
    counts.all.map((count) => ({ labels: { route: count.route, status: count.status }, value: pick(count) }));

  const metrics: [name: string, help: string, series: Series[]][] = [
    ["runs_active", "Runs that are running or waiting.", ofPipelines(tallyIds.active)],
    ["runs_queued", "Runs that are queued behind a concurrency limit.", ofPipelines(tallyIds.queued)],
    ["runs_started_total", "Runs that were started.", ofPipelines((pipeline) => tallyIds.total(pipeline, "started"))],
    [
      "runs_ended_total",
      "Runs that ended, by status.",
      pipelines.flatMap((pipeline) =>
        END_STATUSES.map((status) => ({ labels: { pipeline, status }, value: tallyIds.total(pipeline, status) })),
      ),
    ],
    [
      "tokens_total",
      "Tokens that Agents have used, by direction.",
      pipelines.flatMap((pipeline) =>
        (["input", "output"] as const).map((direction) => ({
          labels: { pipeline, direction },
          value: tallyIds.total(pipeline, `tokens-${direction}`),
        })),
      ),
    ],
    [
      "emits_total",
      "Emits, by outcome.",
      signals.flatMap((signal) =>
        EMIT_OUTCOMES.map((outcome) => ({ labels: { signal, outcome }, value: tallyIds.fired(signal, outcome) })),
      ),
    ],
    [
      "saved_signals",
      "Signals that are kept for a later wait.",
      signals.map((signal) => ({ labels: { signal }, value: tallyIds.saved(signal) })),
    ],
    ["jobs", "Jobs that are not done, by state.", ofQueues("state", JOB_STATES)],
    ["jobs_ended_total", "Jobs that ended, by status.", ofQueues("status", ["completed", "failed"])],
    ["backlog", "Commands waiting for a commit on this instance.", [{ labels: {}, value: engine.backlog }]],
    ["http_requests_total", "API requests to this instance.", ofRequests((count) => count.requests)],
    ["http_request_seconds_total", "The time that they took.", ofRequests((count) => count.ms / 1000)],
  ];

  const values = metrics.flatMap(([, , series]) => series.map(({ value }) => value));
  const tally = await readTallies(
    store,
    values.filter((value) => typeof value === "string"),
  );
  const texts = [await processMetrics.metrics()];
  for (const [name, help, series] of metrics) {
    // Each has a series or several for every pipeline.
    await giveWay();
    const registry = new Registry();
    const settings = {
      name: `signalbox_${name}`,
      help,
      labelNames: Object.keys(series[0]?.labels ?? {}),
      registers: [registry],
    };
    const metric = name.endsWith("_total") ? new Counter(settings) : new Gauge(settings);
    for (const { labels, value } of series) metric.inc(labels, typeof value === "string" ? tally(value) : value);
    texts.push(await registry.metrics());
  }
  return new Response(texts.join("\n"), { headers: { "content-type": processMetrics.contentType } });
}
