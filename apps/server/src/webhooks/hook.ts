import { createHash } from "node:crypto";
import type { Reader, WebhookTarget } from "@signalbox/engine";
import type { Scope } from "@signalbox/expressions";
import type { Json, JsonObject, PipelineFile, PipelineNode } from "@signalbox/model";
import {
  asText,
  type CompiledConfig,
  checkedConfig,
  compileConfig,
  NODE_DEFINITIONS,
  type NodeDefinition,
  upstreamOf,
  type WebhookConfig,
} from "@signalbox/nodes";

const definitionOf = ({ type }: PipelineNode) => NODE_DEFINITIONS.get(type) as NodeDefinition;

/** A Webhook node of one pipeline file, ready for requests. */
class Hook {
  /** Whether a Respond can follow it or a handler. If none can, the caller need not be kept waiting. */
  readonly responds: boolean;
  private readonly compiled: CompiledConfig;

  constructor(
    file: PipelineFile,
    private readonly node: PipelineNode,
  ) {
    this.compiled = compileConfig(definitionOf(node), node.config ?? {}, new Set(file.nodes.map(({ id }) => id)));
    const beginnings = file.nodes.filter((other) => other === node || definitionOf(other).trigger?.kind === "handler");
    const upstream = file.nodes
      .filter((other) => definitionOf(other).does === "respond")
      .map(({ id }) => upstreamOf(file, id));
    this.responds = upstream.some((before) => beginnings.some(({ id }) => before.has(id)));
  }

  config(secrets: Record<string, string>): WebhookConfig {
    return checkedConfig(definitionOf(this.node), this.compiled.evaluate(this.scope(secrets))) as WebhookConfig;
  }

  /** Undefined if `dedupe` is not set or comes out empty: requests that lack an id are not copies of each other. */
  dedupeKey(outputs: JsonObject, secrets: Record<string, string>): string | undefined {
    const value = asText(this.compiled.deferred.dedupe?.evaluate(this.scope(secrets, outputs)) ?? null);
    if (value === "") return undefined;
    return `webhook:${createHash("sha256")
      .update(JSON.stringify([this.node.config?.path, value]))
      .digest("base64url")}`;
  }

  private scope(secrets: Record<string, string>, outputs?: JsonObject): Scope {
    const read = (name: string): Json | undefined =>
      name === "secrets" ? secrets : name === this.node.id ? outputs : undefined;
    return { read, now: Date.now(), random: Math.random };
  }
}

/** The published Webhook nodes that have had a request, each compiled once for its version. */
export class Hooks {
  private readonly known = new Map<string, { version: number; hook: Hook }>();

  constructor(private readonly read: Reader) {}

  async get({ pipeline, version, node }: WebhookTarget): Promise<Hook> {
    const key = `${pipeline} ${node}`;
    const known = this.known.get(key);
    if (known?.version === version) return known.hook;
    const file = (await this.read.version(pipeline, version))?.file;
    const written = file?.nodes.find(({ id }) => id === node);
    if (!file || !written) throw new Error(`Version ${version} of "${pipeline}" is missing from the database.`);
    const hook = new Hook(file, written);
    this.known.set(key, { version, hook });
    return hook;
  }
}
