/* What a run remembers of the changes that were made to its variables by hand, so that a retry can tell what they mend. */
import { type JsonObject, ownField } from "@signalbox/model";
import type { EditedRun, Reading, Run } from "./run.ts";
import { mergePacked } from "./values.ts";

/** Beyond these, the oldest two count as one. */
const EDITS_KEPT = 16;

export const lastEditOf = ({ state }: Run): number | undefined => state.edits?.at(-1)?.number;

export function noteEdit(run: EditedRun, names: string[], variables: JsonObject): void {
  const before = run.pack(Object.fromEntries(names.map((name) => [name, ownField(variables, name) ?? null])));
  const edits = [...(run.state.edits ?? []), { number: (lastEditOf(run) ?? 0) + 1, before }];
  const [oldest, next] = edits;
  if (oldest && next && edits.length > EDITS_KEPT)
    edits.splice(0, 2, { number: next.number, before: mergePacked(next.before, oldest.before) });
  run.state.edits = edits;
}

/** The variables that have been set by hand since an edit, with the values that they had before. */
export function valuesBeforeEdits(read: Reading, { state }: Run, editsSeen = 0): JsonObject {
  const since = state.edits?.filter(({ number }) => number > editsSeen) ?? [];
  return read.values.unpack(since.map(({ before }) => before).reduceRight(mergePacked, [{}]));
}
