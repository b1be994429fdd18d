import { Fault } from "@signalbox/model";
import type { Reading } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";

export interface DocumentCondition {
  id: string;
  /** The revision that it must have now; 0 if it must not exist. */
  ifRevision?: number;
}

export interface DocumentWrite extends DocumentCondition {
  /** Null deletes. */
  body: string | null;
}

/** A document's revision, under its lock. */
export function requireRevision(read: Reading, { id, ifRevision }: DocumentCondition): number {
  const revision = read.table("documents").get(id, id)?.revision ?? 0;
  if ((ifRevision ?? revision) !== revision)
    throw new Fault("stale", "Someone else has changed it since it was read.", 412);
  return revision;
}

/** Writes what the server keeps beside the runs, all or nothing. Gives the new revisions. */
export const writeDocuments =
  (writes: DocumentWrite[]): Command<number[]> =>
  (read) => {
    for (const { id } of writes) read.table("documents").want(id, id);
    const revisions = writes.map((one) => requireRevision(read, one) + 1);
    return (write) => {
      for (const [index, { id, body }] of writes.entries()) {
        const revision = revisions[index] as number;
        if (body === null) write.table("documents").remove(id);
        else write.table("documents")[revision > 1 ? "update" : "insert"]({ id, revision, body });
      }
      return revisions;
    };
  };
