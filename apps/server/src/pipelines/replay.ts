import { setImmediate as letOthersIn } from "node:timers/promises";
import type { Reader } from "@signalbox/engine";
import { type JournalEntry, notFound, type PipelineFile, type Run } from "@signalbox/model";
import type { ReplayResult } from "@signalbox/model/api";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { listRuns } from "@signalbox/store";
import { whenGone } from "../http/exchange.ts";
import type { Handlers } from "../http/handler.ts";
import { shuttingDown } from "../http/problem.ts";
import type { Services } from "../services.ts";
import { readDraft } from "./drafts.ts";

/** A run that was turned away took no step. */
const PLAYED = ["completed", "failed", "timed-out", "cancelled"] as const;
const RUNS_IN_A_PAGE = 100;
const READ_AT_ONCE = 4;
const ENTRIES_IN_A_PAGE = 1000;
/** A journal is played from memory. A page that is short holds about 16 MiB of values. */
const LONGEST_JOURNAL = { pages: 100, shortPages: 2 };
const TOO_LONG = { node: null, label: "the whole run", seq: 1, reason: "Its journal is too large to replay." };
const MILLISECONDS_IN_A_TURN = 5;

async function* newestEnded({ engine, store }: Services, pipeline: string, limit: number): AsyncGenerator<Run[]> {
  for (let left = limit, before: string | null | undefined; left > 0 && before !== null; await letOthersIn()) {
    const page = await listRuns(store, { pipeline, statuses: PLAYED }, { limit: RUNS_IN_A_PAGE, before });
    const runs = await engine.read.runs(page.rows.filter(({ testRunId }) => testRunId === null).slice(0, left));
    for (let from = 0; from < runs.length; from += READ_AT_ONCE) yield runs.slice(from, from + READ_AT_ONCE);
    left -= runs.length;
    before = page.next;
  }
}

async function readJournal(read: Reader, runId: string): Promise<JournalEntry[] | undefined> {
  const journal: JournalEntry[] = [];
  for (let pages = 0, short = 0; pages < LONGEST_JOURNAL.pages && short < LONGEST_JOURNAL.shortPages; pages++) {
    const { entries, more } = await read.journal(runId, { after: journal.at(-1)?.seq, limit: ENTRIES_IN_A_PAGE });
    journal.push(...entries);
    if (!more) return journal;
    if (entries.length < ENTRIES_IN_A_PAGE) short++;
    await letOthersIn();
  }
  return undefined;
}

function takingTurns() {
  let since = performance.now();
  const yieldTurn = () => letOthersIn().then(() => (since = performance.now()));
  return () => (performance.now() - since > MILLISECONDS_IN_A_TURN ? yieldTurn() : undefined);
}

async function replayRuns(services: Services, id: string, file: PipelineFile, limit: number, gone: AbortSignal) {
  const { engine, stopping } = services;
  const registry = NODE_DEFINITIONS;
  const catalog = await engine.catalog();
  const draft = await services.connectors.soundFile(id, file);
  const { Replay } = await import("@signalbox/rehearsal/replay");
  const fileOf = async (version: number) => {
    const published = await engine.read.version(id, version);
    if (!published) throw notFound("version", `${version}`);
    return published.file;
  };
  const replay = new Replay({
    draft,
    registry,
    models: catalog.models,
    env: catalog.envValues,
    calendars: catalog.calendars,
    fileOf,
    pause: takingTurns(),
  });

  const result: ReplayResult = { same: 0, different: [], unknown: 0, unknownRuns: [], otherOutput: [] };
  for await (const runs of newestEnded(services, id, limit)) {
    if (stopping.aborted) throw shuttingDown();
    if (gone.aborted) break;
    const journals = await Promise.all(runs.map(({ runId }) => readJournal(engine.read, runId)));
    for (const [index, run] of runs.entries()) {
      const journal = journals[index];
      // It has been deleted or retried since it was listed.
      if (journal && (journal[0]?.seq !== 1 || journal.at(-1)?.at !== run.endedAt)) continue;
      const verdict = journal ? await replay.play(run, journal) : { kind: "unknown" as const, ...TOO_LONG };
      if (verdict.kind === "same") {
        result.same++;
        if (verdict.otherOutput) result.otherOutput.push(run.runId);
        continue;
      }
      const { kind, ...parting } = verdict;
      result[kind === "unknown" ? "unknownRuns" : kind].push({ runId: run.runId, ...parting });
    }
  }
  return { ...result, unknown: result.unknownRuns.length };
}

export const replayHandlers = (services: Services) =>
  ({
    "POST /api/pipelines/:id/replay": async ({ params: { id }, body, exchange }) => {
      // Read in any case, so that a slip in the id does not pass for a pipeline that has no runs.
      const saved = await readDraft(services.documents, id);
      return replayRuns(services, id, body.draft ?? saved.file, body.limit, whenGone(exchange));
    },
  }) satisfies Handlers;
