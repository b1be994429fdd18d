import { analyzeTemplate, compileValue, inferType, provideFormats } from "@signalbox/expressions";
import { FORMATS } from "@signalbox/expressions/formats";
import { ENV, Fault, type Json, type JsonSchema } from "@signalbox/model";
import { type DataScope, type Datum, datumAt } from "./data-tree.ts";

provideFormats(FORMATS);

export type Preview =
  | { state: "result"; value: Json }
  | { state: "constant"; value: Json }
  /** It cannot be read at all. */
  | { state: "invalid"; message: string }
  /** It fails on the samples. */
  | { state: "failed"; message: string }
  /** It reads a node that has no wire leading here. */
  | { state: "elsewhere"; node: string }
  | { state: "no-sample"; type: JsonSchema; secret: boolean };

/** `vars` has samples only for the variables whose own expressions had, and `env` only for what is set. */
function readsUnsampledVariable(value: Json, roots: Datum[]): boolean {
  if (typeof value !== "string") return Object.values(value ?? {}).some((part) => readsUnsampledVariable(part, roots));
  return analyzeTemplate(value).references.some(
    ({ path }) => (path[0] === "vars" || path[0] === ENV) && datumAt(roots, path.slice(0, 2))?.sample === undefined,
  );
}

/** What a value comes to with the samples. Nothing if it reads an unknown name, which the checks report. */
export function previewOf(value: Json, { roots, nodeIds }: DataScope): Preview | undefined {
  const root = (name: string) => datumAt(roots, [name]);
  try {
    const compiled = compileValue(value, { names: nodeIds });
    if (compiled.constant) return { state: "constant", value };
    const absent = compiled.roots.find((name) => !root(name));
    if (absent !== undefined) return nodeIds.has(absent) ? { state: "elsewhere", node: absent } : undefined;
    if (compiled.roots.some((name) => root(name)?.sample === undefined) || readsUnsampledVariable(value, roots)) {
      const type = typeof value === "string" ? inferType(value, (name) => root(name)?.type) : {};
      return { state: "no-sample", type, secret: compiled.roots.includes("secrets") };
    }
    const scope = { read: (name: string) => root(name)?.sample, now: Date.now(), random: Math.random };
    return { state: "result", value: compiled.evaluate(scope) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // A preview has no calendars, which is no mistake in the expression.
    if (error.code === "unknown-calendar") return { state: "no-sample", type: {}, secret: false };
    return { state: error.code === "invalid-expression" ? "invalid" : "failed", message: error.message };
  }
}
