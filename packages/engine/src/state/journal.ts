import type { JournalEntry } from "@signalbox/model";
import { fromSortable, sortable } from "../storage/keys.ts";
import type { BodyRow } from "../storage/tables.ts";
import type { Packed } from "./formats.ts";

export type StoredEntry = Omit<
  JournalEntry,
  "seq" | "at" | "node" | "startedAt" | "deadline" | "input" | "output" | "iteration" | "logs"
> & {
  iteration?: readonly number[];
  logs?: readonly string[];
  node?: string;
  startedAt?: number;
  deadline?: number;
  input?: Packed;
  output?: Packed;
};

/**
 * An entry is stored as a list of its fields in this order, the usual ones first, with 0 for one that is not set.
 * This is a stored format: fields may be added at the end only.
 */
const FIELDS = [
  "kind",
  "node",
  "park",
  "input",
  "output",
  "pin",
  "startedAt",
  "deadline",
  "status",
  "by",
  "signal",
  "key",
  "signalId",
  "iteration",
  "message",
  "logs",
  "version",
] as const satisfies (keyof StoredEntry)[];

/** One commit's entries share a time, and a row. */
type Chunk = [at: number, entries: unknown[][]];

const PLACES = new Map<string, number>(FIELDS.map((field, place) => [field, place]));

function encode(entry: StoredEntry): unknown[] {
  const values: unknown[] = [];
  for (const field in entry) {
    const value = entry[field as keyof StoredEntry];
    const place = (value ?? 0) === 0 ? undefined : PLACES.get(field);
    if (place === undefined) continue;
    while (values.length < place) values.push(0);
    values[place] = value;
  }
  return values;
}

function decode(values: unknown[]): StoredEntry {
  const entry: Record<string, unknown> = {};
  for (const [index, field] of FIELDS.entries()) if ((values[index] ?? 0) !== 0) entry[field] = values[index];
  return entry as StoredEntry;
}

export function readJournalRow({ id, body }: BodyRow): { at: number; firstSeq: number; entries: StoredEntry[] } {
  const [at, entries]: Chunk = JSON.parse(body);
  return { at, firstSeq: lastSeqOf(id) - entries.length + 1, entries: entries.map(decode) };
}

export const lastSeqOf = (rowId: string): number => fromSortable(rowId.slice(rowId.indexOf("-") + 1));

const ENTRIES_IN_A_ROW = 256;

export const journalRowId = (runId: string, lastSeq: number): string => `${runId}-${sortable(lastSeq)}`;

export function journalRows(runId: string, lastSeq: number, at: number, entries: StoredEntry[]): BodyRow[] {
  const rows: BodyRow[] = [];
  for (let from = 0; from < entries.length; from += ENTRIES_IN_A_ROW) {
    const chunk: Chunk = [at, entries.slice(from, from + ENTRIES_IN_A_ROW).map(encode)];
    const last = lastSeq - entries.length + from + chunk[1].length;
    rows.push({ id: journalRowId(runId, last), body: JSON.stringify(chunk) });
  }
  return rows;
}
