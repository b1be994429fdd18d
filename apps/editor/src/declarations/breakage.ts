import type { Declarations, PipelineFile, Problem } from "@signalbox/model";
import { checkPipeline } from "@signalbox/nodes";
import type { DeclarationChange } from "./queries.ts";

function withEntry<Value>(map: ReadonlyMap<string, Value>, name: string, value: Value | undefined) {
  const changed = new Map(map);
  if (value) changed.set(name, value);
  else changed.delete(name);
  return changed;
}

/** The problems that a pipeline would have after a change, and does not have now. */
export function breakage(file: PipelineFile, before: Declarations, change: DeclarationChange): Problem[] {
  const after =
    change.kind === "signal"
      ? { ...before, signals: withEntry(before.signals, change.name, change.declaration) }
      : { ...before, models: withEntry(before.models, change.name, change.declaration) };
  const known = new Set(checkPipeline(file, before).map((problem) => JSON.stringify(problem)));
  return checkPipeline(file, after).filter((problem) => !known.has(JSON.stringify(problem)));
}
