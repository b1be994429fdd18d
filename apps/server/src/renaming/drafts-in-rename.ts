import { setImmediate as nextTurn } from "node:timers/promises";
import type { PipelineFile } from "@signalbox/model";
import type { Rename } from "@signalbox/model/api";
import type { Scenario } from "@signalbox/rehearsal/scenario-file";
import type { Documents } from "../documents.ts";
import { draftId, listSummaries, scenariosId, summaryId } from "../pipelines/drafts.ts";

const PIPELINES_AT_ONCE = 50;

/** A pipeline's draft and saved tests, as of one moment. */
export interface StoredPipeline {
  id: string;
  file: PipelineFile;
  revision: number;
  tests: Scenario[];
  testsRevision: number;
}

/** The pipelines that spell out the old name or what it belongs to. No other can be affected. */
export async function* pipelinesInReach(documents: Documents, rename: Rename): AsyncGenerator<StoredPipeline> {
  const home = "pipeline" in rename ? rename.pipeline : undefined;
  const word = rename.kind === "field" ? rename.signal : rename.kind === "node" ? rename.from : (home ?? rename.from);
  const spelled = JSON.stringify(word).slice(1, -1);
  const isPrivate = rename.kind === "variable" || rename.kind === "label";
  const ids = isPrivate ? [rename.pipeline] : (await listSummaries(documents)).map(({ value }) => value.id);
  for (let first = 0; first < ids.length; first += PIPELINES_AT_ONCE) {
    const page = ids.slice(first, first + PIPELINES_AT_ONCE);
    const stored = await documents.getAll(...page.flatMap((id) => [summaryId(id), draftId(id), scenariosId(id)]));
    for (const [index, id] of page.entries()) {
      const [summary, draft, tests] = stored.slice(3 * index, 3 * index + 3);
      if (!summary || !draft) continue;
      if (id !== home && !JSON.stringify([draft.value, tests?.value]).includes(spelled)) continue;
      yield {
        id,
        file: draft.value as PipelineFile,
        revision: summary.revision,
        tests: (tests?.value ?? []) as Scenario[],
        testsRevision: tests?.revision ?? 0,
      };
      await nextTurn();
    }
    await nextTurn();
  }
}
