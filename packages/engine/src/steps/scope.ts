import type { Scope } from "@signalbox/expressions";
import { type Json, type JsonObject, ownField } from "@signalbox/model";
import type { Path } from "../catalog/compiled-version.ts";
import type { Packed } from "../state/formats.ts";
import type { Frame, Reading, Run } from "../state/run.ts";
import { narrowed } from "../state/values.ts";

/** What a name stands for in a frame, as it is stored. */
export function storedValue(run: Run, innermost: Frame, name: string): Packed | undefined {
  if (name === "vars") return run.state.vars ?? [{}];
  if (name === "run") {
    const { key = null, metadata = {} } = run.body;
    return [{ id: run.id, pipeline: run.row.pipeline, key, metadata }];
  }
  for (let frame: Frame | undefined = innermost; frame; frame = frame.outer) {
    const { outputs, loop } = frame;
    const found = ownField(outputs, name);
    if (found || !loop) return found;
    // A node inside a For Each that has not run in this iteration must not show another iteration's outputs.
    if (name !== loop.node && run.version.graph.bodyOf(loop.node).nodes.has(name)) {
      const park = frame.outer?.parks[loop.park];
      return park?.kind === "loop" ? ownField(park.before, name) : undefined;
    }
  }
  return undefined;
}

/** The same, with only the large values to which these paths lead. */
export function neededValue(run: Run, frame: Frame, name: string, paths: Path[]): Packed | undefined {
  const stored = storedValue(run, frame, name);
  if (!stored?.[1]) return stored;
  const into = paths.filter(([root]) => root === name);
  return into.length > 0 ? narrowed(stored, into, 1) : stored;
}

/** A scope in which all that the paths can read of these names is loaded. */
export function scopeOf(read: Reading, run: Run, frame: Frame, names: readonly string[], paths: Path[]): Scope {
  const values: (JsonObject | undefined)[] = names.map((name) => {
    const stored = neededValue(run, frame, name, paths);
    return stored && read.values.unpack(stored);
  });
  return { read: (name): Json | undefined => values[names.indexOf(name)], now: read.now, random: read.random };
}
