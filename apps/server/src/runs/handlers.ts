import { ownerOf } from "@signalbox/engine";
import { Fault, isLive, LIMITS, notFound, type Run } from "@signalbox/model";
import { LONGEST_PAGE } from "@signalbox/model/api";
import { toPipelineFile } from "@signalbox/model/file";
import { instantOf } from "@signalbox/model/time";
import { listRunsAs } from "@signalbox/store";
import { answerDetails } from "../audit/acts.ts";
import { whenGone } from "../http/exchange.ts";
import type { ApiRequest, Handlers } from "../http/handler.ts";
import { validTraceparent } from "../http/headers.ts";
import { outputSize, readWithRoom } from "../http/large-replies.ts";
import { numberCursor, pageById } from "../http/page.ts";
import { POOLS } from "../http/pools.ts";
import { McpServers } from "../mcp-servers/mcp-servers.ts";
import { withRecordedAnswer } from "../operations/lost-answer.ts";
import { toRunFilter } from "../operations/run-filter.ts";
import { readDraft, summaryId } from "../pipelines/drafts.ts";
import { hideInJournal } from "../secrets/hide-in-journal.ts";
import { Vault } from "../secrets/vault.ts";
import type { Services } from "../services.ts";
import { SharedReads } from "./shared-reads.ts";

type Start = ApiRequest<"POST /api/pipelines/:id/runs">;

function startRequest({ params, body, header, actor }: Start) {
  const idempotencyKey = header("idempotency-key");
  if (idempotencyKey === "" || (idempotencyKey?.length ?? 0) > LIMITS.nameLength) {
    throw new Fault(
      "invalid-field",
      `The Idempotency-Key header must be 1 to ${LIMITS.nameLength} characters long.`,
      400,
    );
  }
  const traceparent = validTraceparent(header("traceparent"));
  return {
    pipeline: params.id,
    by: actor,
    payload: body.payload,
    metadata: body.metadata,
    idempotencyKey,
    traceparent,
  };
}

export function runHandlers(services: Services) {
  const { engine, store, documents, connectors, secretKey } = services;
  const mcpServers = new McpServers(services);
  const vault = new Vault({ documents, secretKey });
  const shared = new SharedReads(engine);
  const readRun = async (id: string): Promise<Run> => {
    const run = await shared.run(id);
    if (!run) throw notFound("run", id);
    return run;
  };

  /** A run that has already ended, as most have, costs neither a timer nor an abort signal. */
  const held = (run: Run, { query: { wait }, exchange }: Pick<Start, "query" | "exchange">): Run | Promise<Run> =>
    wait && isLive(run.status) ? shared.ended(run.runId, wait, whenGone(exchange)).then((later) => later ?? run) : run;

  /** If no room comes for its output, the reply leaves that out: the run has been made, so it cannot be refused. */
  async function started(request: Pick<Start, "query" | "exchange">, start: () => Promise<Run>): Promise<Run> {
    let brief: Run | undefined;
    const read = async () => {
      const run = await (brief ? readRun(brief.runId) : held(await start(), request));
      brief = { ...run, output: undefined };
      return run;
    };
    return (await readWithRoom(request.exchange, POOLS.withToken, read, outputSize)) ?? (brief as Run);
  }

  return {
    "POST /api/pipelines/:id/runs": async (request) => {
      try {
        return await started(request, () => engine.recording(request.act).startRun(startRequest(request)));
      } catch (error) {
        const { id } = request.params;
        // The engine knows no drafts.
        if (!(error instanceof Fault) || error.status !== 404 || !(await documents.get(summaryId(id)))) throw error;
        throw new Fault("not-published", `The pipeline "${id}" has only a draft. Publish it first.`);
      }
    },

    "POST /api/pipelines/:id/test-runs": async (request) => {
      const { draft: given, trigger, memoryOf } = request.body;
      const { id } = request.params;
      const sound = await connectors.soundFile(
        id,
        given ? toPipelineFile(given) : (await readDraft(documents, id)).file,
      );
      const draft = await mcpServers.fix(id, sound);
      return started(request, () =>
        engine.recording(request.act).startRun({ ...startRequest(request), trigger, draft, memoryOf }),
      );
    },

    "GET /api/runs": async ({ query }) => {
      const { rows, next } = await listRunsAs(store, toRunFilter(query), pageById(query), (some) =>
        engine.read.runs(some),
      );
      return { runs: rows, next };
    },

    "GET /api/runs/:id": async (request) => held(await readRun(request.params.id), request),

    "GET /api/runs/:id/file": async ({ params: { id } }) => {
      const file = await engine.read.fileOfRun(id);
      if (!file) throw notFound("run", id);
      return file;
    },

    "GET /api/runs/:id/journal": async ({ params: { id }, query }) => {
      const { values = true, after = 0 } = query;
      const limit = values ? Math.min(query.limit, LONGEST_PAGE) : query.limit;
      const { entries, more } = await engine.read.journal(id, {
        after: numberCursor(query) ?? after,
        limit,
        values,
        nodes: query.nodes?.split(","),
      });
      if (entries.length === 0) await readRun(id);
      const shown = await hideInJournal(entries, { runId: id, read: engine.read, vault });
      return { entries: shown, next: more ? `${entries.at(-1)?.seq}` : null };
    },

    "POST /api/runs/:id/signal": async ({ params, body, actor, act }) => {
      act.details = answerDetails(body);
      return withRecordedAnswer(engine.read, body, await engine.recording(act).answer(params.id, body, actor));
    },
    "POST /api/runs/:id/cancel": ({ params, body, actor, act }) => engine.recording(act).cancel(params.id, actor, body),
    "POST /api/runs/:id/undo": ({ params, actor, act }) => engine.recording(act).undo(params.id, actor),
    "GET /api/runs/:id/undo-plan": ({ params }) => engine.planUndo(params.id),

    "POST /api/runs/:id/waits/:wait/deadline": ({ params: { id, wait }, body: { deadline }, actor, act }) => {
      if (ownerOf(wait) !== id) throw notFound("wait of this run", wait);
      return engine.recording(act).setDeadline(wait, deadline === "now" ? deadline : instantOf(deadline), actor);
    },
  } satisfies Handlers;
}
