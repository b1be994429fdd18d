import { hasExpression } from "@signalbox/expressions";
import type { PipelineFile } from "@signalbox/model";
import { signalUses, webhookAddress } from "@signalbox/nodes";
import type { Catalog, PipelineEntry } from "./catalog.ts";

export function entryOf({ pipelines }: Catalog, id: string): PipelineEntry {
  const lists = { uses: [], calls: [], webhooks: [], caught: [], sessionSignals: [] };
  return pipelines.get(id) ?? { id, name: id, version: 0, halted: false, archived: false, settings: {}, ...lists };
}

export function nextEntry(before: PipelineEntry, file: PipelineFile): PipelineEntry {
  const version = before.version + 1;
  const uses = signalUses(file);
  const signalsWith = (...roles: string[]) =>
    uses.filter(({ role }) => roles.includes(role)).map(({ signal }) => signal);
  const fresh = new Set(signalsWith("catch"));
  const caught = before.caught.map((span) =>
    span.to === before.version && fresh.delete(span.signal) ? { ...span, to: version } : span,
  );
  const ofType = (type: string) => file.nodes.filter((node) => node.type === type);
  const called = ofType("call-pipeline").map(({ config }) => config?.pipeline);
  const bySessionKey = signalsWith("session").length > 0 ? signalsWith("session", "handle") : [];
  return {
    ...before,
    name: file.name,
    version,
    archived: false,
    settings: file.settings ?? {},
    uses,
    calls: [...new Set(called.filter((id): id is string => typeof id === "string" && !hasExpression(id)))],
    webhooks: ofType("webhook").map(({ id, config }) => ({ node: id, ...webhookAddress(config) })),
    caught: [...caught, ...[...fresh].map((signal) => ({ signal, from: version, to: version }))],
    sessionSignals: [...new Set([...before.sessionSignals, ...bySessionKey])],
  };
}
