import { hasExpression } from "@signalbox/expressions";
import type { PipelineFile } from "@signalbox/model";
import { type NodeRegistry, pipelineCalls, signalUses, signatureOf, triggersOf } from "@signalbox/nodes";
import type { Catalog, PipelineEntry } from "./catalog.ts";

export function entryOf({ pipelines }: Catalog, id: string): PipelineEntry {
  const lists = { uses: [], calls: [], webhooks: [], caught: [], sessionSignals: [] };
  return pipelines.get(id) ?? { id, name: id, version: 0, halted: false, archived: false, settings: {}, ...lists };
}

export function nextEntry(before: PipelineEntry, file: PipelineFile, registry: NodeRegistry): PipelineEntry {
  const version = before.version + 1;
  const uses = signalUses(file, registry);
  const signalsWith = (...roles: string[]) =>
    uses.filter(({ role }) => roles.includes(role)).map(({ signal }) => signal);
  const fresh = new Set(signalsWith("catch"));
  const caught = before.caught.map((span) =>
    span.to === before.version && fresh.delete(span.signal) ? { ...span, to: version } : span,
  );
  const called = pipelineCalls(file, registry).map(({ pipeline }) => pipeline);
  const bySessionKey = signalsWith("session").length > 0 ? signalsWith("session", "handle") : [];
  const forms = triggersOf(file, "form", registry).map(({ node, trigger }) => ({
    node: node.id,
    ...trigger.form(node.config ?? {}),
  }));
  const callers = new Set(file.nodes.flatMap(({ type }) => (registry.get(type)?.callsOutside ? type : [])));
  return {
    ...before,
    name: file.name,
    description: file.description,
    version,
    archived: false,
    settings: file.settings ?? {},
    uses,
    calls: [...new Set(called.filter((id) => !hasExpression(id)))],
    signature: signatureOf(file, registry),
    webhooks: triggersOf(file, "webhook", registry).map(({ node, trigger }) => ({
      node: node.id,
      ...trigger.address(node.config ?? {}),
    })),
    forms: forms.length > 0 ? forms : undefined,
    callers: callers.size > 0 ? [...callers] : undefined,
    caught: [...caught, ...[...fresh].map((signal) => ({ signal, from: version, to: version }))],
    sessionSignals: [...new Set([...before.sessionSignals, ...bySessionKey])],
  };
}
