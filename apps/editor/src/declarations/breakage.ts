import { analyzeTemplate, pathExpression, typeAtPath } from "@signalbox/expressions";
import {
  type Declarations,
  isJsonObject,
  type Json,
  type JsonSchema,
  type PipelineFile,
  type Problem,
  payloadType,
} from "@signalbox/model";
import { checkPipeline, fileDeclarations, NODE_DEFINITIONS, outputType, templatesIn } from "@signalbox/nodes";
import type { DataPath } from "../expressions/data-tree.ts";
import { nodesById } from "../graph/wiring.ts";
import type { DeclarationChange } from "./queries.ts";

function withEntry<Value>(map: ReadonlyMap<string, Value>, name: string, value: Value | undefined) {
  const changed = new Map(map);
  if (value) changed.set(name, value);
  else changed.delete(name);
  return changed;
}

/** How many steps of a path the type declares. */
function declaredSteps(type: JsonSchema, path: DataPath): number {
  const unknownAt = path.findIndex((step, index) => {
    const { properties, items } = typeAtPath(type, path.slice(0, index));
    return typeof step === "number" ? !items : !Object.hasOwn(Object(properties), step);
  });
  return unknownAt < 0 ? path.length : unknownAt;
}

/** The checks let these pass where nothing is declared any more. They will most likely read null. */
function lostFields(file: PipelineFile, before: Declarations, after: Declarations): Problem[] {
  const [old, changed] = [fileDeclarations(file, before), fileDeclarations(file, after)];
  const isLost = ([id, ...path]: DataPath) => {
    const source = nodesById(file).get(String(id));
    return (
      source &&
      declaredSteps(outputType(source, changed, NODE_DEFINITIONS), path) <
        declaredSteps(outputType(source, old, NODE_DEFINITIONS), path)
    );
  };
  return file.nodes.flatMap(({ id, type, config = {} }) => {
    const paths = templatesIn(NODE_DEFINITIONS.get(type)?.fields ?? {}, config)
      .flatMap(({ text }) => analyzeTemplate(text).references.map(({ path }) => path))
      .filter(isLost);
    return [...new Set(paths.map(pathExpression))].map((path) => ({
      code: "lost-field",
      node: id,
      message: `It reads ${path}, which would no longer be declared.`,
    }));
  });
}

/** The outermost paths in a written value that `isLost` picks. */
function lostWithin(value: Json | undefined, path: DataPath, isLost: (path: DataPath) => boolean): DataPath[] {
  if (isLost(path)) return [path];
  const parts = Array.isArray(value) ? [...value.entries()] : isJsonObject(value) ? Object.entries(value) : [];
  return parts.flatMap(([step, part]) => lostWithin(part, [...path, step], isLost));
}

/** These pass the checks too, but whoever receives the signal will no longer look for them. */
function lostEmits(file: PipelineFile, before: Declarations, after: Declarations): Problem[] {
  const [old, changed] = [fileDeclarations(file, before), fileDeclarations(file, after)];
  return file.nodes.flatMap(({ id, type, config: { signal, payload } = {} }) => {
    if (NODE_DEFINITIONS.get(type)?.does !== "emit" || typeof signal !== "string") return [];
    const typeIn = ({ signals, models }: Declarations) => payloadType(signals.get(signal)?.params ?? [], models);
    const [was, is] = [typeIn(old), typeIn(changed)];
    return lostWithin(payload, [], (path) => declaredSteps(is, path) < declaredSteps(was, path)).map((path) => ({
      code: "lost-field",
      node: id,
      message: `It sends ${pathExpression(["payload", ...path])}, which would no longer be declared.`,
    }));
  });
}

/** A problem without its advice, which changes with what is declared. */
const causeOf = ({ code, node, field, message }: Problem) =>
  JSON.stringify([code, node, field, message.split(". ")[0]]);

/** The problems that a pipeline would have after a change, and does not have now. */
export function breakage(file: PipelineFile, before: Declarations, change: DeclarationChange): Problem[] {
  const after =
    change.kind === "signal"
      ? { ...before, signals: withEntry(before.signals, change.name, change.declaration) }
      : { ...before, models: withEntry(before.models, change.name, change.declaration) };
  const known = new Set(checkPipeline(file, before, NODE_DEFINITIONS).map(causeOf));
  const problems = checkPipeline(file, after, NODE_DEFINITIONS).filter((problem) => !known.has(causeOf(problem)));
  const reported = new Set(problems.map(({ node }) => node));
  const lost = [...lostFields(file, before, after), ...lostEmits(file, before, after)];
  return [...problems, ...lost.filter(({ node }) => !reported.has(node))];
}
