// What a file's nodes say of themselves, through their definitions.

import {
  asObject,
  type JsonObject,
  type Param,
  type PipelineFile,
  type PipelineNode,
  type Signature,
} from "@signalbox/model";
import type { NodeDefinition, NodeRegistry, PipelineCall, SignalUse, Trigger } from "../definition.ts";
import { paramsIn } from "../parts/written.ts";

type Nodes = Pick<PipelineFile, "nodes">;

export const triggerKind = (
  { type }: Pick<PipelineNode, "type">,
  registry: NodeRegistry,
): Trigger["kind"] | undefined => registry.get(type)?.trigger?.kind;

/** The file's triggers of one kind, each with what its definition says of it. */
export function triggersOf<Kind extends Trigger["kind"]>({ nodes }: Nodes, kind: Kind, registry: NodeRegistry) {
  return nodes.flatMap((node) => {
    const trigger = registry.get(node.type)?.trigger;
    return trigger?.kind === kind ? { node, trigger: trigger as Trigger & { kind: Kind } } : [];
  });
}

/** What the pipeline takes and gives. Null if it cannot be started by hand, and so not be called. */
export function signatureOf(file: Nodes, registry: NodeRegistry): Signature | null {
  const [start] = triggersOf(file, "manual", registry);
  return start?.trigger.signature(start.node.config ?? {}) ?? null;
}

/** The parameters that a trigger declares itself for its payload. */
export function ownParams({ type, config }: PipelineNode, registry: NodeRegistry): Param[] {
  const field = registry.get(type)?.trigger?.paramsField;
  return field === undefined ? [] : paramsIn(config?.[field]);
}

/** Every list of parameters in a node's config, by its field. */
export const paramLists = ({ type, config }: PipelineNode, registry: NodeRegistry): [string, Param[]][] =>
  Object.entries(registry.get(type)?.fields ?? {}).flatMap(([name, { control }]) =>
    control.kind === "params" ? [[name, paramsIn(config?.[name])]] : [],
  );

export const signalUses = ({ nodes }: Nodes, registry: NodeRegistry): (SignalUse & { node: string })[] =>
  nodes.flatMap(
    ({ id, type, config = {} }) =>
      registry
        .get(type)
        ?.signals?.(config)
        .map((use) => ({ ...use, node: id })) ?? [],
  );

export const pipelineCalls = ({ nodes }: Nodes, registry: NodeRegistry): (PipelineCall & { node: string })[] =>
  nodes.flatMap(
    ({ id, type, config = {} }) =>
      registry
        .get(type)
        ?.calledPipelines?.(config)
        .map((call) => ({ ...call, node: id })) ?? [],
  );

/** The variables that a node sets, with their values as written. */
export function variablesOf({ type, config }: PipelineNode, registry: NodeRegistry): JsonObject {
  const field = registry.get(type)?.variablesField;
  return field === undefined ? {} : asObject(config?.[field]);
}

/** The first type of node that starts a run by hand, which is what a new pipeline begins with. */
export const manualStartIn = (registry: NodeRegistry): NodeDefinition =>
  [...registry.values()].find(({ trigger }) => trigger?.kind === "manual") as NodeDefinition;

/** The first type of node that is there to call another pipeline. */
export const callNodeIn = (registry: NodeRegistry): NodeDefinition =>
  [...registry.values()].find(({ calledPipelines, fields }) => calledPipelines && fields.pipeline) as NodeDefinition;
