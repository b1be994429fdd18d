import type { Scope } from "@signalbox/expressions";
import { ENV, Fault, type Json, type JsonObject, ownField, setField } from "@signalbox/model";
import { evaluateWithEnv, readsEnv } from "@signalbox/nodes";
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
function scopeOf(read: Reading, run: Run, frame: Frame, names: readonly string[], paths: Path[]): Scope {
  const values: (JsonObject | undefined)[] = names.map((name) => {
    const stored = neededValue(run, frame, name, paths);
    return stored && read.values.unpack(stored);
  });
  return {
    read: (name): Json | undefined => values[names.indexOf(name)],
    now: read.now,
    random: read.random,
    calendars: read.catalog.calendars,
  };
}

/** Evaluates a config, or a deferred field, that reads these paths. */
export function evaluateIn<Value>(
  read: Reading,
  { run, frame }: { run: Run; frame: Frame },
  compiled: { roots: readonly string[]; evaluate(scope: Scope): Value },
  paths: Path[],
): Value {
  const scope = scopeOf(read, run, frame, compiled.roots, paths);
  return readsEnv(compiled.roots, run.version.nodes)
    ? evaluateWithEnv(compiled, scope, read.catalog.envValues)
    : compiled.evaluate(scope);
}

/** The environment values to which these paths lead, to be kept for later. */
export function neededEnv({ catalog: { envValues } }: Reading, paths: Path[]): Packed {
  const names = paths.flatMap(([root, name]) => (root === ENV ? [name?.toString()] : []));
  if (names.includes(undefined)) return [envValues];
  return [Object.fromEntries(Object.entries(envValues).filter(([name]) => names.includes(name)))];
}

/** What these nodes, and all that follow them, can read of other nodes' outputs as they are now in a frame. */
export function valuesReadFrom(run: Run, frame: Frame, first: readonly string[]): Record<string, Packed> {
  const { version } = run;
  const values: Record<string, Packed> = {};
  for (const name of version.readBy(version.onwardFrom(first))) {
    const value = storedValue(run, frame, name);
    if (value) setField(values, name, value);
  }
  return values;
}

export function unlessFault<Result>(workOut: () => Result): Result | undefined {
  try {
    return workOut();
  } catch (thrown) {
    if (thrown instanceof Fault) return undefined;
    throw thrown;
  }
}
