import type { JournalEntry } from "@signalbox/model";
import type { Packed } from "../batch/values.ts";
import { sortable } from "../storage/keys.ts";
import type { BodyRow } from "../storage/tables.ts";

export type StoredEntry = Omit<JournalEntry, "seq" | "at" | "node" | "startedAt" | "deadline" | "input" | "output"> & {
  node?: string;
  startedAt?: number;
  deadline?: number;
  input?: Packed;
  output?: Packed;
};

/** One commit's entries share a time, and a row. */
export type JournalChunk = [at: number, entries: StoredEntry[]];

const ENTRIES_IN_A_ROW = 256;

export const journalRowId = (runId: string, lastSeq: number): string => `${runId}-${sortable(lastSeq)}`;

export function journalRows(runId: string, lastSeq: number, at: number, entries: StoredEntry[]): BodyRow[] {
  const rows: BodyRow[] = [];
  for (let from = 0; from < entries.length; from += ENTRIES_IN_A_ROW) {
    const chunk: JournalChunk = [at, entries.slice(from, from + ENTRIES_IN_A_ROW)];
    const last = lastSeq - entries.length + from + chunk[1].length;
    rows.push({ id: journalRowId(runId, last), body: JSON.stringify(chunk) });
  }
  return rows;
}
