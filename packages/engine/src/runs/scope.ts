import type { Scope } from "@signalbox/expressions";
import { type Json, type JsonObject, ownField } from "@signalbox/model";
import type { Packed } from "../batch/values.ts";
import type { LoadedRun } from "./loaded-run.ts";
import type { Frame, LoopPark } from "./state.ts";

/** What a name stands for in these frames (innermost first), as it is stored. */
export function storedValue(run: LoadedRun, frames: Frame[], name: string): Packed | undefined {
  if (name === "vars") return run.state.vars ?? [{}];
  if (name === "run") {
    const { key = null, metadata = {} } = run.body;
    return [{ id: run.id, pipeline: run.row.pipeline, key, metadata }];
  }
  for (const [depth, { outputs, loop }] of frames.entries()) {
    const found = ownField(outputs, name);
    if (found || !loop) return found;
    // A node inside a For Each that has not run in this iteration must not show another iteration's outputs.
    if (name !== loop.node && run.version.graph.bodyOf(loop.node).nodes.has(name)) {
      return ownField((frames[depth + 1]?.parks[loop.park] as LoopPark | undefined)?.before, name);
    }
  }
  return undefined;
}

/** A scope with all of `names` loaded. */
export function scopeOf(run: LoadedRun, frames: Frame[], names: readonly string[]): Scope {
  const values: (JsonObject | undefined)[] = names.map((name) => {
    const stored = storedValue(run, frames, name);
    return stored && run.values.unpack(stored);
  });
  const read = (name: string): Json | undefined => values[names.indexOf(name)];
  return { read, now: run.batch.now, random: run.batch.services.random };
}
