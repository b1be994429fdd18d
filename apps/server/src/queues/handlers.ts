import { Fault } from "@signalbox/model";
import { type JobReport, ROUTES } from "@signalbox/model/api";
import { listJobCounts } from "@signalbox/store";
import pLimit from "p-limit";
import type { Gate } from "../access/gate.ts";
import { whenGone } from "../http/exchange.ts";
import type { Handlers } from "../http/handler.ts";
import { JSON_HEADERS } from "../http/headers.ts";
import { replyWith } from "../http/large-replies.ts";
import { checkedCursor } from "../http/page.ts";
import { POOLS } from "../http/pools.ts";
import type { Services } from "../services.ts";
import { RollCall } from "./roll-call.ts";

const NO_JOBS = { waiting: 0, working: 0, paused: 0, completed: 0, failed: 0 };
/** Of all lists together. A few full ones would otherwise fill the backlog, and have everyone else refused. */
const REPORTS_AT_ONCE = 1024;

export function queueHandlers(services: Services, gate: Gate) {
  const { engine, store } = services;
  const rollCall = new RollCall(services);
  const inTurn = pLimit(REPORTS_AT_ONCE);

  async function refusalOf(report: JobReport): Promise<Fault | undefined> {
    const outcome = await engine.reportOnJob(report);
    if (outcome instanceof Fault) return outcome;
    rollCall.note(outcome.queue, outcome.worker);
  }

  async function accept(report: JobReport) {
    const refusal = await refusalOf(report);
    if (refusal) throw refusal;
    return {};
  }

  return {
    "GET /api/queues": async ({ query: { limit, cursor } }) => {
      const after = checkedCursor(cursor, /^[\w.-]+$/) ?? "";
      const [counts, workers] = await Promise.all([
        listJobCounts(store, { limit: limit + 1, after }),
        rollCall.workers(),
      ]);
      const all = [...new Set([...counts.keys(), ...workers.keys()])].filter((name) => name > after).sort();
      const names = all.slice(0, limit);
      const since = await engine.read.waitingSince(names.filter((name) => counts.get(name)?.waiting));
      const queues = names.map((name) => ({
        name,
        ...NO_JOBS,
        ...counts.get(name),
        waitingSince: since.get(name) ?? null,
        workers: workers.get(name) ?? [],
      }));
      return { queues, next: all.length > limit ? (names.at(-1) ?? null) : null };
    },
    "POST /api/queues/:queue/take": async ({ params: { queue }, body, actor, exchange }) => {
      const worker = body.worker ?? actor.name;
      const jobs = await rollCall.during(
        queue,
        worker,
        engine.takeJobs(queue, { ...body, worker }, whenGone(exchange)),
      );
      try {
        // Its token may have been revoked while it waited.
        if (body.waitMs > 0 && jobs.length > 0) await gate.admit(exchange, ROUTES["POST /api/queues/:queue/take"]);
      } catch (refusal) {
        await Promise.all(jobs.map(({ id, lease }) => engine.reportOnJob({ action: "release", id, lease })));
        throw refusal;
      }
      // Nothing is hidden from a worker: if its input holds a wait's link, the pipeline's author put it there for it.
      const bytes = Buffer.from(JSON.stringify({ jobs }));
      return replyWith(bytes, { status: 200, headers: JSON_HEADERS }, exchange, POOLS.withToken);
    },
    "POST /api/jobs/:id/complete": ({ params, body }) => accept({ ...params, ...body, action: "complete" }),
    "POST /api/jobs/:id/fail": ({ params, body }) => accept({ ...params, ...body, action: "fail" }),
    "POST /api/jobs/:id/heartbeat": ({ params, body }) => accept({ ...params, ...body, action: "heartbeat" }),
    "POST /api/jobs/:id/release": ({ params, body }) => accept({ ...params, ...body, action: "release" }),
    "POST /api/job-reports": async ({ body: { reports } }) => {
      const refusals = await Promise.all(reports.map((report) => inTurn(refusalOf, report)));
      const refused = reports.flatMap(({ id, lease }, index) => {
        const refusal = refusals[index];
        return refusal ? { id, lease, code: refusal.code, detail: refusal.message } : [];
      });
      return { refused };
    },
  } satisfies Handlers;
}
