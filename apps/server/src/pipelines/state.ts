import type { Catalog, Engine } from "@signalbox/engine";
import type { PipelineState } from "@signalbox/model/api";
import type { DraftSummary } from "./drafts.ts";
import { publishedFacts } from "./file-facts.ts";

export function stateOf(catalog: Catalog, id: string): PipelineState {
  const entry = catalog.pipelines.get(id);
  return { id, version: entry?.version || null, halted: entry?.halted ?? false, archived: entry?.archived ?? false };
}

/** How a draft stands to what is published. */
export async function draftState(engine: Engine, catalog: Catalog, summary: DraftSummary, revision: number) {
  const published = await publishedFacts(engine, catalog.pipelines.get(summary.id));
  return { revision, unpublishedChanges: published?.digest !== summary.digest, updatedAt: summary.updatedAt };
}
