import { type Engine, type PendingAct, tallyIds } from "@signalbox/engine";
import { notFound } from "@signalbox/model";
import { NODE_DEFINITIONS, withDeclarations } from "@signalbox/nodes";
import { pageGauge } from "@signalbox/store";
import type { Handlers } from "../http/handler.ts";
import { numberCursor, pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";
import { readTallies } from "../tallies.ts";
import { listSummaries, readDraft, readSummary } from "./drafts.ts";
import { draftState, stateOf } from "./state.ts";

export function pipelineHandlers({ engine, documents, connectors, store }: Services) {
  const switching =
    (change: (engine: Engine, id: string) => Promise<void>) =>
    async ({ params: { id }, act }: { params: { id: string }; act: PendingAct }) => {
      await readSummary(documents, id);
      await change(engine.recording(act), id);
      return stateOf(await engine.catalog(), id);
    };

  const readVersion = async (id: string, version: number) => {
    const published = await engine.read.version(id, version);
    if (!published) throw notFound(`version ${version} of the pipeline`, id);
    return { version, ...published };
  };

  return {
    "GET /api/pipelines": async ({ query: { archived, limit, cursor } }) => {
      // With a filter there is no telling how many summaries make a page.
      const range = { after: cursor, limit: archived === undefined ? limit + 1 : undefined };
      const [summaries, catalog] = await Promise.all([listSummaries(documents, range), engine.catalog()]);
      const matching = summaries.filter(
        ({ value }) => archived === undefined || stateOf(catalog, value.id).archived === archived,
      );
      const page = matching.slice(0, limit);
      const tally = await readTallies(
        store,
        page.flatMap(({ value: { id } }) => [tallyIds.active(id), tallyIds.queued(id)]),
      );
      const pipelines = [];
      const isFullWith = pageGauge();
      for (const { value: summary, revision } of page) {
        const { id, name, description } = summary;
        const counts = { active: tally(tallyIds.active(id)), queued: tally(tallyIds.queued(id)) };
        const draft = await draftState({ engine, connectors }, catalog, summary, revision);
        pipelines.push({ ...stateOf(catalog, id), name, description, ...draft, ...counts });
        if (isFullWith(description)) break;
      }
      return { pipelines, next: matching.length > pipelines.length ? (pipelines.at(-1)?.id ?? null) : null };
    },

    "GET /api/published": async ({ query }) => {
      const published = [...(await engine.catalog()).pipelines.values()].filter(({ version }) => version > 0);
      const { items, next } = pageByName(
        published,
        query,
        ({ id }) => id,
        ({ signature, uses }) => [signature, uses],
      );
      const pipelines = items.map(({ id, name, version, archived, signature, uses }) => ({
        ...{ id, name, version, archived, signature },
        uses: uses.map(({ signal, role, node }) => ({ signal, role, node })),
      }));
      return { pipelines, next };
    },

    "POST /api/pipelines/:id/halt": switching((engine, id) => engine.setHalted(id, true)),
    "POST /api/pipelines/:id/unhalt": switching((engine, id) => engine.setHalted(id, false)),
    "POST /api/pipelines/:id/archive": switching((engine, id) => engine.setArchived(id, true)),
    "POST /api/pipelines/:id/unarchive": switching((engine, id) => engine.setArchived(id, false)),

    "GET /api/pipelines/:id/versions": async ({ params: { id }, query }) => {
      await readSummary(documents, id);
      const newest = Math.min(stateOf(await engine.catalog(), id).version ?? 0, (numberCursor(query) ?? Infinity) - 1);
      const numbers = Array.from({ length: Math.min(newest, query.limit) }, (_, index) => newest - index);
      const tally = await readTallies(
        store,
        numbers.map((version) => tallyIds.live(id, version)),
      );
      const versions = [];
      // One at a time, since each comes with its file.
      for (const version of numbers) {
        const { publishedAt, by } = await readVersion(id, version);
        versions.push({ version, publishedAt, by, liveRuns: tally(tallyIds.live(id, version)) });
      }
      return { versions, next: newest > query.limit ? `${numbers.at(-1)}` : null };
    },

    "GET /api/pipelines/:id/versions/:version": async ({ params: { id, version } }) => {
      const live = tallyIds.live(id, version);
      return { ...(await readVersion(id, version)), liveRuns: (await readTallies(store, [live]))(live) };
    },

    "GET /api/pipelines/:id/export": async ({ params: { id }, query: { version } }) => {
      const { file } = await (version ? readVersion(id, version) : readDraft(documents, id));
      return withDeclarations(version ? file : await connectors.fix(file), await engine.catalog(), NODE_DEFINITIONS);
    },
  } satisfies Handlers;
}
