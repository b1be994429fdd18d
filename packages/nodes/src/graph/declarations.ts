import {
  BUILT_IN_SIGNALS,
  type Declarations,
  isJsonObject,
  type Json,
  type JsonObject,
  overlaid,
  ownField,
  type PipelineFile,
  type PublishedPipeline,
  paramsSchema,
  pipelineFileSchema,
} from "@signalbox/model";
import type { Control, Fields, NodeRegistry } from "../definition.ts";
import { paramLists, signalUses, signatureOf } from "./facts.ts";
import { operationsFor } from "./operations.ts";

const completed = <Value>(declared: ReadonlyMap<string, Value>, fallbacks: [string, Value][]) =>
  overlaid(declared, new Map(fallbacks.filter(([name]) => !declared.has(name))));

/** The signals and Models as they will be once the file is published: its own count where none is declared. */
export function fileDeclarations(
  file: Pick<PipelineFile, "signals" | "models" | "operations">,
  declarations: Declarations,
): Declarations {
  return {
    published: declarations.published,
    connectors: declarations.connectors,
    operations: operationsFor(file, declarations),
    signals: completed(declarations.signals, [...Object.entries(file.signals ?? {}), ...BUILT_IN_SIGNALS]),
    models: completed(declarations.models, Object.entries(file.models ?? {})),
  };
}

/** The declarations as they will be once these files are published together, each under its id. */
export function declarationsWith(
  declarations: Declarations,
  files: Iterable<readonly [id: string, file: PipelineFile]>,
  registry: NodeRegistry,
): Declarations {
  const added = new Map<string, PublishedPipeline>();
  let known = declarations;
  for (const [id, file] of files) {
    known = fileDeclarations(file, known);
    added.set(id, { signature: signatureOf(file, registry), uses: signalUses(file, registry) });
  }
  const published = overlaid(declarations.published ?? new Map(), added);
  // The operations that a file carries count for that file alone.
  const { connectors, operations } = declarations;
  return { signals: known.signals, models: known.models, published, connectors, operations };
}

function picked<Declaration>(all: ReadonlyMap<string, Declaration>, names: string[]) {
  const entries = [...new Set(names)].sort().flatMap((name) => {
    const declaration = all.get(name);
    return declaration ? [[name, declaration] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A config with its fields in the side panel's order, in its groups, rows and durations too. */
function inPanelOrder(written: JsonObject, fields: Fields): JsonObject {
  const ordered = (value: Json, control: Control | undefined): Json => {
    if (Array.isArray(value) && control?.kind === "list") return value.map((row) => ordered(row, control));
    if (control?.kind === "params") return paramsSchema.safeParse(value).data ?? value;
    if (!isJsonObject(value) || !control) return value;
    if ("fields" in control) return inPanelOrder(value, control.fields);
    return control.kind === "duration" && value.value !== undefined ? { value: value.value, ...value } : value;
  };
  const names = new Set([...Object.keys(fields).filter((name) => name in written), ...Object.keys(written).sort()]);
  return Object.fromEntries(
    [...names].map((name) => [name, ordered(written[name] ?? null, ownField(fields, name)?.control)]),
  );
}

/**
 * The file for export. It carries just the signals and Models that it uses, and its fields stand in a fixed order,
 * whatever the order of the edits, so that it diffs well. The order within users' own values is theirs.
 */
export function withDeclarations(file: PipelineFile, declarations: Declarations, registry: NodeRegistry): PipelineFile {
  const known = fileDeclarations(file, declarations);
  const names = signalUses(file, registry).map((use) => use.signal);
  const signals = picked(
    known.signals,
    names.filter((name) => !BUILT_IN_SIGNALS.has(name)),
  );
  const own = file.nodes.flatMap((node) => paramLists(node, registry).flatMap(([, list]) => list));
  const params = [...Object.values(signals ?? {}).flatMap((signal) => signal.params), ...own];
  const models = picked(
    known.models,
    params.map((param) => param.type),
  );
  const nodes = file.nodes.map((node) =>
    node.config ? { ...node, config: inPanelOrder(node.config, registry.get(node.type)?.fields ?? {}) } : node,
  );
  const { signals: _signals, models: _models, ...rest } = file;
  // The schema writes every other object's fields in its own order.
  return pipelineFileSchema.parse({ ...rest, nodes, ...(signals && { signals }), ...(models && { models }) });
}
