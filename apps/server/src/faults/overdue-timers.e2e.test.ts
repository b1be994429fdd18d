import { setTimeout as sleep } from "node:timers/promises";
import { echoing, graph, ONE_DAY } from "@signalbox/testing";
import { journalOf } from "@signalbox/testing/attempt";
import { clockAhead } from "@signalbox/testing/clock";
import { expect, test } from "vitest";
import { LONG, report, sized } from "./testing/sizes.ts";
import { onEachStore } from "./testing/stores.ts";
import { HAS_PROC, heapOf, peakMebibytes } from "./testing/usage.ts";

const TWO_DAYS = 2 * 86_400_000;
const TIMERS = sized(1000, 100_000);

const timingOut = graph(
  {
    order: { type: "receive-signal", signal: "Ordered" },
    hold: { type: "long-wait", signal: "Paid", key: "{{ order.key }}", timeout: ONE_DAY },
    late: { type: "finish", output: "late" },
    paid: { type: "fail", message: "Nobody paid in time, yet this ran." },
  },
  "order -> hold -> paid",
  "hold:timeout -> late",
);

await onEachStore(({ name, serve, execute, postgres }) => {
  test("after a restart every overdue timer fires once, and others are served meanwhile", LONG, async () => {
    const server = await serve({ env: heapOf(192) });
    const { client } = server;
    const [pipeline, echo] = [await server.publish(timingOut), await server.publish(echoing())];
    const anyRun = async (status) => {
      const { runs, next } = await client.request("GET /api/runs", { query: { pipeline, status, limit: 1 } });
      return runs.length > 0 || next !== null;
    };
    for (let first = 0; first < TIMERS; first += 500) {
      await client.emitAll(Array.from({ length: 500 }, (_, n) => ({ signal: "Ordered", key: first + n })));
      while (await anyRun("running")) await sleep(10);
    }
    await server.kill();
    // On PostgreSQL the time is the database's, which a test cannot move.
    if (postgres) await execute(server, `update waits set due_at = due_at - ${TWO_DAYS}`);
    else server.options.env.NODE_OPTIONS += ` ${clockAhead(TWO_DAYS)}`;

    await server.start();
    const began = Date.now();
    let slowestReplyMs = 0;
    do {
      const sent = Date.now();
      expect((await client.start(echo, { payload: sent, wait: 60_000 })).output).toBe(sent);
      slowestReplyMs = Math.max(slowestReplyMs, Date.now() - sent);
      await sleep(50);
    } while ((await anyRun("waiting")) || (await anyRun("running")));
    const figures = { seconds: (Date.now() - began) / 1000, peakMebibytes: HAS_PROC && peakMebibytes(server) };

    const runs = await client.list("GET /api/runs", { query: { pipeline, status: "completed" } });
    expect(new Set(runs.map(({ key }) => key)).size).toBe(TIMERS);
    expect(runs).toHaveLength(TIMERS);
    for (const { runId } of runs.filter((_, index) => index % 100 === 0)) {
      const timeouts = (await journalOf(server, runId)).filter(({ kind }) => kind === "timeout");
      expect([timeouts.length, await server.output(runId)]).toEqual([1, "late"]);
    }
    report({ store: name, timers: TIMERS, ...figures, slowestReplyMs });
  });
});
