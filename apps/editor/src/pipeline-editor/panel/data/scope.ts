import { inferType } from "@signalbox/expressions";
import {
  asObject,
  type Declarations,
  ENV,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  METADATA_MODEL,
  ownField,
  type PipelineFile,
  type PipelineNode,
  setField,
} from "@signalbox/model";
import { outputType, triggerKind, upstreamOf } from "@signalbox/nodes";
import { type DataScope, type Datum, datumAt } from "../../../expressions/data-tree.ts";
import { previewOf } from "../../../expressions/preview.ts";
import { registry } from "../../../graph/registry.ts";
import { nodesById } from "../../../graph/wiring.ts";

export interface Surroundings {
  file: PipelineFile;
  declarations: Declarations;
  samples: Record<string, JsonObject>;
  secretNames: readonly string[];
  env: JsonObject;
}

const TEXT = { type: "string" };
const objectOf = (fields: [string, JsonSchema][]): JsonSchema => ({
  type: "object",
  properties: Object.fromEntries(fields),
});

function typeOfValue(value: Json, scope: DataScope): JsonSchema {
  if (typeof value === "string") return inferType(value, (name) => datumAt(scope.roots, [name])?.type);
  if (isJsonObject(value))
    return objectOf(Object.entries(value).map(([name, part]) => [name, typeOfValue(part, scope)]));
  return value === null ? {} : { type: Array.isArray(value) ? "array" : typeof value };
}

/** The type and, as far as the samples go, the result of a value as it is written in a config. */
export function datumOfValue(value: Json, scope: DataScope): Pick<Datum, "type" | "sample"> {
  const preview = previewOf(value, scope);
  const sample = preview?.state === "result" || preview?.state === "constant" ? preview.value : undefined;
  return { type: typeOfValue(value, scope), sample };
}

/** What the Set Variables nodes write, the earliest first. */
function variablesOf(setters: PipelineNode[], scope: DataScope): Datum {
  const properties: JsonObject = {};
  const sample: JsonObject = {};
  const vars: Datum = { path: ["vars"], origin: "Variables", type: { type: "object", properties }, sample };
  const soFar = { ...scope, roots: [vars, ...scope.roots] };
  for (const { config } of setters) {
    const written = Object.entries(asObject(config?.values)).map(([name, value]) => ({
      name,
      ...datumOfValue(value, soFar),
    }));
    for (const { name, type, sample: value } of written) {
      // A variable may be set to `vars` itself, which is still being filled.
      setField<Json>(properties, name, structuredClone(type));
      if (value === undefined) delete sample[name];
      else setField(sample, name, structuredClone(value));
    }
  }
  return vars;
}

/** Unless a node's Error pin is wired, its error ends the run, and nothing ever reads it. */
function withoutError(type: JsonSchema): JsonSchema {
  const { error, ...properties } = asObject(type.properties);
  return { ...type, properties };
}

/** The node itself, and what follows its `each` pin. */
function bodyOf({ edges }: PipelineFile, nodeId: string): string[] {
  const reversed = edges
    .filter(({ from, pin }) => from !== nodeId || pin === "each" || pin === "notify")
    .map(({ from, to }) => ({ from: to, to: from }));
  return [nodeId, ...upstreamOf({ edges: reversed }, nodeId)];
}

/** All that a node's expressions can read, the nearest node first. A `deferred` field reads the node's own outputs too. */
export function scopeAt(
  nodeId: string,
  { file, declarations, samples, secretNames, env }: Surroundings,
  deferred = false,
): DataScope {
  const nodes = nodesById(file);
  const ids = new Set([...(deferred ? bodyOf(file, nodeId) : []), ...upstreamOf(file, nodeId)]);
  const caught = new Set(file.edges.flatMap(({ from, pin }) => (pin === "error" ? from : [])));
  const rootOf = (node: PipelineNode): Datum => ({
    path: [node.id],
    origin: registry.get(node.type)?.title ?? node.type,
    type: caught.has(node.id)
      ? outputType(node, declarations, registry)
      : withoutError(outputType(node, declarations, registry)),
    sample: ownField(samples, node.id),
  });
  const visible = [...ids].flatMap((id) => nodes.get(id) ?? []);
  const outputs = visible.map(rootOf);
  const metadata = declarations.models.get(METADATA_MODEL)?.schema ?? { type: "object" };
  const run: Datum = {
    path: ["run"],
    origin: "This run",
    type: objectOf([
      ["id", TEXT],
      ["pipeline", TEXT],
      ["key", TEXT],
      ["metadata", metadata],
    ]),
  };
  const nodeIds = new Set(nodes.keys());
  // A handler runs beside the main branch, whose variables it shares.
  const beside = visible.some((node) => triggerKind(node, registry) === "handler")
    ? file.nodes.filter(({ id }) => !ids.has(id) && id !== nodeId)
    : [];
  const setters = [...beside, ...visible.toReversed()].filter(({ type }) => registry.get(type)?.variablesField);
  const environment: Datum[] = nodeIds.has(ENV) ? [] : [{ path: [ENV], origin: "Environment", type: {}, sample: env }];
  const vars = variablesOf(setters, {
    roots: [...outputs, run, ...environment],
    nodeIds,
  });
  const secrets: Datum[] = registry.get(nodes.get(nodeId)?.type ?? "")?.readsSecrets
    ? [{ path: ["secrets"], origin: "Secrets", type: objectOf(secretNames.map((name) => [name, TEXT])) }]
    : [];
  return { roots: [...outputs, vars, run, ...environment, ...secrets], nodeIds };
}

/** What is known before a run begins: all that a node would see if it stood right behind every trigger. */
export function scopeAtStart(surroundings: Surroundings): DataScope {
  const { file } = surroundings;
  const triggers = file.nodes.filter((node) => (triggerKind(node, registry) ?? "handler") !== "handler");
  const edges = triggers.map(({ id }) => ({ from: id, to: "" }));
  const { roots, nodeIds } = scopeAt("", { ...surroundings, file: { ...file, edges } });
  return { roots: roots.filter(({ path }) => path[0] !== "vars"), nodeIds };
}
