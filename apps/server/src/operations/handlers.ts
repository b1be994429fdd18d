import { isOwnId, ownerOf, waitView } from "@signalbox/engine";
import { type EmitResult, Fault, notFound } from "@signalbox/model";
import { MOST_RUNS_COUNTED } from "@signalbox/model/api";
import { asText } from "@signalbox/nodes";
import { findRunIds, INBOX_CURSOR, listInbox, readRows } from "@signalbox/store";
import type { Handlers } from "../http/handler.ts";
import { checkedCursor } from "../http/page.ts";
import type { Services } from "../services.ts";
import { readFiring } from "../signals/read-firing.ts";
import { changeRuns } from "./bulk.ts";
import { explain } from "./explanation/explain.ts";
import { missedSignals } from "./explanation/missed-signals.ts";
import { readNodeLabels } from "./node-labels.ts";
import { readOverview } from "./overview.ts";
import { countParked } from "./parked.ts";
import { RETENTION_ID, readRetention } from "./retention/settings.ts";
import { MOST_RUNS_PLANNED, planRetries } from "./retry-plan.ts";
import { toRunFilter } from "./run-filter.ts";
import { mapSignals } from "./signal-map.ts";
import { similarKeys } from "./similar-keys.ts";

export function operationHandlers(services: Services) {
  const { engine, store, documents, log } = services;

  return {
    "GET /api/run-count": async ({ query }) => {
      const { rows, next } = await findRunIds(store, toRunFilter(query, query.action), { limit: MOST_RUNS_COUNTED });
      return { count: rows.length, capped: next !== null };
    },
    "POST /api/bulk/cancel": ({ body, actor }) => changeRuns(services, "cancel", body, actor),
    "POST /api/bulk/retry": ({ body, actor }) => changeRuns(services, "retry", body, actor),

    "GET /api/runs/:id/retry-plan": ({ params, query }) =>
      planRetries(services, [params.id], { ...query, mayBeForced: true }),
    "GET /api/bulk/retry-plan": async ({ query }) => {
      const { rows, next } = await findRunIds(store, toRunFilter(query, "retry"), { limit: MOST_RUNS_PLANNED });
      const plan = await planRetries(services, rows, query);
      return { ...plan, complete: plan.complete && next === null };
    },

    "GET /api/inbox": async ({ query }) => {
      checkedCursor(query.cursor, INBOX_CURSOR);
      const { rows, next } = await listInbox(store, query, query);
      const items = rows.map((row) => ({
        runId: ownerOf(row.id),
        pipeline: row.pipeline,
        test: row.test,
        title: row.title === null ? undefined : (JSON.parse(row.title) as string),
        wait: waitView(row),
      }));
      const labelOf = await readNodeLabels(
        services,
        items.map(({ runId }) => runId),
      );
      return { items: items.map((item) => ({ ...item, label: labelOf(item.runId, item.wait.node) })), next };
    },

    "GET /api/runs/:id/waits/:wait": async ({ params }) => {
      const open = await engine.read.wait(params.wait);
      if (open?.runId !== params.id) throw notFound("open wait", params.wait);
      const { title = null, message = null } = open.input;
      return { ...open.wait, title: asText(title), message: asText(message), runTimesOutAt: open.runTimesOutAt };
    },

    "GET /api/similar-keys": async ({ query }) => ({ keys: await similarKeys(services, query.q) }),

    "GET /api/firings/:id/explanation": async ({ params }) => ({
      reasons: await explain(services, await readFiring(engine, params.id)),
    }),

    "GET /api/runs/:id/missed-signals": async ({ params }) => {
      // As a list shows it: of a wait with 10,000 keys, only the first are wanted.
      const [run] = await engine.read.runs(await readRows(store, "runs", [params.id].filter(isOwnId)));
      if (!run) throw notFound("run", params.id);
      return { missed: await missedSignals(services, run) };
    },

    "POST /api/firings/:id/resend": async ({ params, body, actor, act }) => {
      const firing = await readFiring(engine, params.id);
      if (firing.test && firing.by.kind === "run") {
        throw new Fault("test-firing", "A test run emitted this. Sent again, it would reach real runs.");
      }
      if (body.signal !== undefined || body.key !== undefined)
        return engine.recording(act).mend(params.id, body, actor);
      const { signal, key, payload, metadata, pipeline, node, runId } = { ...firing, ...body };
      const [result] = await engine
        .recording(act)
        .emit([{ signal, key: key ?? undefined, payload, metadata, pipeline, node, runId }], actor);
      return result as EmitResult;
    },

    "GET /api/signal-map": async () => ({ signals: await mapSignals(services) }),
    "GET /api/overview": ({ query }) => readOverview(services, query),
    "GET /api/pipelines/:id/parked": async ({ params }) => ({ nodes: await countParked(services, params.id) }),

    "GET /api/settings/retention": async () => (await readRetention(documents)).value,
    "PUT /api/settings/retention": async ({ body, actor, act }) => {
      act.details = body;
      await documents.recording(act).write([{ id: RETENTION_ID, value: body }]);
      log.info({ ...body, by: actor.name }, "Retention was changed");
      return body;
    },
  } satisfies Handlers;
}
