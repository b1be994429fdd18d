/* Idempotency keys and emit ids that have been used. A mark is the id of one in `seen`. */
import { hashOf, indexKey } from "../storage/keys.ts";
import type { Reading, Writing } from "./run.ts";

export const startMark = (pipeline: string, key: string): string => `start ${pipeline} ${indexKey(key)}`;

export const emitMark = (signal: string, id: string, testRunId?: string | null): string =>
  `emit ${testRunId ?? ""}${indexKey(signal)}${indexKey(id)}`;

const erasedMark = (mark: string) => `erased ${hashOf(mark)}`;

export function wantMark(read: Reading, mark: string): void {
  if (!read.loader.immediate) for (const id of [mark, erasedMark(mark)]) read.table("seen").want(id, mark);
}

/** Whether what this mark named has been erased. */
export const wasErased = (read: Reading, mark: string): boolean =>
  read.table("seen").get(erasedMark(mark), mark) !== undefined;

/** After this, the key can be used anew. */
export function forgetMark(write: Writing, mark: string): void {
  write.table("seen").remove(mark);
}

/** The key may itself name a person, so only its hash stays to refuse a repeat. */
export function eraseMark(write: Writing, mark: string): void {
  forgetMark(write, mark);
  write.table("seen").insert({ id: erasedMark(mark), owner: "" });
}
