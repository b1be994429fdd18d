import { Fault } from "@signalbox/model";
import type { Batch } from "./batch/batch.ts";

export interface DocumentWrite {
  id: string;
  /** Null deletes. */
  body: string | null;
  /** The revision that it must have now; 0 if it must not exist. */
  ifRevision?: number;
}

/** Writes what the server keeps beside the runs, all or nothing. Gives the new revisions. */
export function writeDocuments(batch: Batch, writes: DocumentWrite[]): number[] {
  const documents = batch.table("documents");
  for (const { id } of writes) documents.want(id, id);
  const revisions = writes.map(({ id, ifRevision }) => {
    const revision = documents.get(id, id)?.revision ?? 0;
    if ((ifRevision ?? revision) !== revision)
      throw new Fault("stale", "Someone else has changed it since it was read.", 412);
    return revision + 1;
  });
  for (const [index, { id, body }] of writes.entries()) {
    if (body === null) documents.remove(id);
    else documents.put({ id, revision: revisions[index] as number, body });
  }
  return revisions;
}
