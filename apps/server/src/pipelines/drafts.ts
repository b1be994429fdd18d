import { indexKey } from "@signalbox/engine";
import { Fault, notFound, type PipelineFile } from "@signalbox/model";
import type { Documents, DocumentWrite } from "../documents.ts";
import { type FileFacts, factsOf } from "./file-facts.ts";

/** Written with each save of a draft, so the two have the same revision. Lists read it in place of the file. */
export interface DraftSummary extends FileFacts {
  id: string;
  name: string;
  description: string;
  updatedAt: string;
}

const SUMMARIES = "pipeline/";
export const summaryId = (pipeline: string): string => SUMMARIES + indexKey(pipeline);
export const draftId = (pipeline: string): string => `draft/${indexKey(pipeline)}`;
export const scenariosId = (pipeline: string): string => `scenarios/${indexKey(pipeline)}`;

export const summaryOf = (id: string, file: PipelineFile): DraftSummary => ({
  id,
  name: file.name,
  description: file.description ?? "",
  updatedAt: new Date().toISOString(),
  ...factsOf(file),
});

export const draftWrites = (summary: DraftSummary, file: PipelineFile, ifRevision?: number): DocumentWrite[] => [
  { id: summaryId(summary.id), value: summary, ifRevision },
  { id: draftId(summary.id), value: file },
];

export const staleDraft = (id: string) =>
  new Fault("stale", `The draft of "${id}" has changed since it was read. Read it again, and repeat the change.`, 412);

export async function readDraft(documents: Documents, id: string) {
  const [summary, draft] = await documents.getAll<[DraftSummary, PipelineFile]>(summaryId(id), draftId(id));
  if (!summary || !draft) throw notFound("pipeline", id);
  return { file: draft.value, summary: summary.value, revision: summary.revision };
}

export async function readSummary(documents: Documents, id: string) {
  const summary = await documents.get<DraftSummary>(summaryId(id));
  if (!summary) throw notFound("pipeline", id);
  return summary;
}

/** In order of id. `after` is a pipeline's id. */
export const listSummaries = (documents: Documents, { after, limit }: { after?: string; limit?: number } = {}) =>
  documents.list<DraftSummary>(SUMMARIES, { after: after && summaryId(after), limit });
