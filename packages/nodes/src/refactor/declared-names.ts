import { isJsonObject, type Json, type JsonObject, ownField, type PipelineFile } from "@signalbox/model";
import type { Fields, NodeRegistry } from "../definition.ts";
import { withField } from "../parts/edits.ts";
import { labelFieldIn } from "./declaring.ts";

export interface DeclarationRename {
  kind: "signal" | "model";
  from: string;
  to: string;
}

export const retyped = <Typed extends { type?: Json }>(param: Typed, { kind, from, to }: DeclarationRename): Typed =>
  kind === "model" && param.type === from ? { ...param, type: to } : param;

function renamedConfig(config: JsonObject, fields: Fields, rename: DeclarationRename): JsonObject {
  const isNamed = (value: Json | undefined) => rename.kind === "signal" && value === rename.from;
  const renamed = (value: Json, name: string): Json => {
    const control = ownField(fields, name)?.control;
    if (Array.isArray(value)) return value.map((row) => renamed(row, name));
    if (control?.kind === "signal") return isNamed(value) ? rename.to : value;
    if (!control || !isJsonObject(value)) return value;
    if (control.kind === "params") return retyped(value, rename);
    return "fields" in control ? renamedConfig(value, control.fields, rename) : value;
  };
  const entries = Object.entries(config).map(([name, value]) => [name, renamed(value, name)]);
  // A row that had no label was read by its signal's name, and goes on being read by that.
  const label = labelFieldIn(fields);
  if (label !== undefined && config[label] === undefined && isNamed(config.signal)) entries.push([label, rename.from]);
  return Object.fromEntries(entries);
}

/** The file with each mention of a signal or Model under its new name. */
export function withDeclarationRenamed(file: PipelineFile, rename: DeclarationRename, registry: NodeRegistry) {
  const nameOf = (kind: DeclarationRename["kind"], name: string) =>
    kind === rename.kind && name === rename.from ? rename.to : name;
  const nodes = file.nodes.map((node) => {
    const config = node.config && renamedConfig(node.config, registry.get(node.type)?.fields ?? {}, rename);
    return JSON.stringify(config) === JSON.stringify(node.config) ? node : withField(node, "config", config);
  });
  const signals = Object.entries(file.signals ?? {}).map(([name, signal]) => [
    nameOf("signal", name),
    { ...signal, params: signal.params.map((param) => retyped(param, rename)) },
  ]);
  const models = Object.entries(file.models ?? {}).map(([name, model]) => [nameOf("model", name), model]);
  return {
    ...file,
    nodes,
    ...(file.signals && { signals: Object.fromEntries(signals) }),
    ...(file.models && { models: Object.fromEntries(models) }),
  } as PipelineFile;
}
