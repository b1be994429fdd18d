/* What a run remembers of the changes that were made to its variables by hand, so that a retry can tell what they mend. */
import { type JsonObject, ownField } from "@signalbox/model";
import type { EditedRun, Reading, Run } from "./run.ts";
import { mergePacked } from "./values.ts";

/** Beyond these, the oldest two count as one. */
const EDITS_KEPT = 16;

export const lastEditOf = ({ state }: Run): number | undefined => state.edits?.at(-1)?.number;

/** For a step that begins now, and keeps this number. */
export function seeEdits({ state }: EditedRun): number | undefined {
  const last = state.edits?.at(-1);
  if (last) last.isSeen = true;
  return last?.number;
}

/** Edits with no step between them count as one. */
export function noteEdit(run: EditedRun, names: string[], variables: JsonObject): void {
  const before = run.pack(Object.fromEntries(names.map((name) => [name, ownField(variables, name) ?? null])));
  const edits = [...(run.state.edits ?? []), { number: (lastEditOf(run) ?? 0) + 1, before }];
  const place = edits.at(-2)?.isSeen ? (edits.length > EDITS_KEPT ? 0 : -1) : edits.length - 2;
  const [older, newer] = [edits[place], edits[place + 1]];
  if (older && newer) edits.splice(place, 2, { ...newer, before: mergePacked(newer.before, older.before) });
  run.state.edits = edits;
}

/** The variables that have been set by hand since an edit, with the values that they had before. */
export function valuesBeforeEdits(read: Reading, { state }: Run, editsSeen = 0): JsonObject {
  const since = state.edits?.filter(({ number }) => number > editsSeen) ?? [];
  return read.values.unpack(since.map(({ before }) => before).reduceRight(mergePacked, [{}]));
}
