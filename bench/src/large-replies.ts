import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { isLive, type Run } from "@signalbox/model";
import { graph } from "@signalbox/testing/pipelines";
import { finish, start } from "./features/feature.ts";
import { check } from "./measure.ts";
import { startSignalbox } from "./signalbox.ts";
import { beside } from "./strain.ts";
import { table } from "./table.ts";

const ROWS = 130_000;

async function fetchAtOnce(url: string, count: number, databaseUrl: string | undefined) {
  const box = await startSignalbox(databaseUrl);
  try {
    const nodes = {
      start,
      each: { type: "for-each", items: "{{ start.payload }}", concurrency: count, result: "{{ get.body.length }}" },
      get: { type: "http-request", url },
      done: finish("{{ each.results }}"),
    };
    const pipeline = await box.server.publish(graph(nodes, "start -> each -> done", "each:each -> get"));
    const [seconds = 0, p99 = 0, , megabytes = 0] = await beside(box, async () => {
      const { runId } = await box.start(pipeline, Array(count).fill(0));
      while (isLive((await box.http.get<Run>(`/api/runs/${runId}`)).status)) await sleep(200);
      const lengths = await box.output<number[]>(runId);
      check(lengths.length === count && lengths.every((length) => length === ROWS), lengths);
    });
    return [box.name, seconds, p99, megabytes] as const;
  } finally {
    await box.stop();
  }
}

/** One For Each fetches `count` replies of 8 MB at once, while other runs are started. */
export async function measureLargeReplies(count: number, databaseUrl?: string): Promise<void> {
  const api = new Worker(new URL("./rows-api.js", import.meta.url), { workerData: ROWS });
  const [url] = await once(api, "message");
  try {
    const row = table(
      `${count} replies of 8 MB at once`,
      "store",
      "seconds",
      "other requests' p99, ms",
      "most memory, MB",
    );
    row(...(await fetchAtOnce(url, count, undefined)));
    if (databaseUrl) row(...(await fetchAtOnce(url, count, databaseUrl)));
  } finally {
    await api.terminate();
  }
}
