import { isJsonObject, type Json, type JsonObject, ownField, type PipelineFile } from "@signalbox/model";
import { type Fields, NODE_DEFINITIONS } from "@signalbox/nodes";
import type { DeclarationChange } from "./queries.ts";

export interface Renaming {
  kind: DeclarationChange["kind"];
  from: string;
  to: string;
}

export const retyped = <Typed extends { type?: Json }>(param: Typed, { kind, from, to }: Renaming): Typed =>
  kind === "model" && param.type === from ? { ...param, type: to } : param;

function renamedConfig(config: JsonObject, fields: Fields, renaming: Renaming): JsonObject {
  const isNamed = (value: Json | undefined) => renaming.kind === "signal" && value === renaming.from;
  const renamed = (value: Json, name: string): Json => {
    const control = ownField(fields, name)?.control;
    if (Array.isArray(value)) return value.map((row) => renamed(row, name));
    if (control?.kind === "signal") return isNamed(value) ? renaming.to : value;
    if (!control || !isJsonObject(value)) return value;
    if (control.kind === "params") return retyped(value, renaming);
    return "fields" in control ? renamedConfig(value, control.fields, renaming) : value;
  };
  const entries = Object.entries(config).map(([name, value]) => [name, renamed(value, name)]);
  // An entry of a Wait for Multiple is read by its label, which is the signal's name unless it has another.
  const label = "as" in fields && config.as === undefined && isNamed(config.signal) && { as: renaming.from };
  return { ...Object.fromEntries(entries), ...label };
}

/** The file with each mention of a signal or Model under its new name. */
export function withRenamed(file: PipelineFile, renaming: Renaming): PipelineFile {
  const nameOf = (kind: Renaming["kind"], name: string) =>
    kind === renaming.kind && name === renaming.from ? renaming.to : name;
  const nodes = file.nodes.map((node) => {
    const fields = NODE_DEFINITIONS.get(node.type)?.fields;
    return node.config && fields ? { ...node, config: renamedConfig(node.config, fields, renaming) } : node;
  });
  const signals = Object.entries(file.signals ?? {}).map(([name, signal]) => [
    nameOf("signal", name),
    { ...signal, params: signal.params.map((param) => retyped(param, renaming)) },
  ]);
  const models = Object.entries(file.models ?? {}).map(([name, model]) => [nameOf("model", name), model]);
  return {
    ...file,
    nodes,
    ...(file.signals && { signals: Object.fromEntries(signals) }),
    ...(file.models && { models: Object.fromEntries(models) }),
  };
}
