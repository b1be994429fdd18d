import { createHash } from "node:crypto";
import type { Reader, WebhookTarget } from "@signalbox/engine";
import type { Scope } from "@signalbox/expressions";
import { ENV, type Json, type JsonObject, type PipelineFile, type PipelineNode } from "@signalbox/model";
import {
  asText,
  type CompiledConfig,
  checkedConfig,
  compileConfig,
  evaluateWithEnv,
  NODE_DEFINITIONS,
  type NodeDefinition,
  upstreamOf,
  type WebhookConfig,
} from "@signalbox/nodes";
import { nodesHeard } from "../streams/run-streams.ts";
import { CALLER } from "./streaming.ts";

const definitionOf = ({ type }: PipelineNode) => NODE_DEFINITIONS.get(type) as NodeDefinition;

/** What a Webhook node can read from the server. */
export interface ServerValues {
  secrets: Record<string, string>;
  env: JsonObject;
}

/** A Webhook node of one pipeline file, ready for requests. */
class Hook {
  /** Whether a Respond can follow it or a handler. If none can, the caller need not be kept waiting. */
  readonly responds: boolean;
  /** Whether a caller may ask for the text of an Agent as it comes. */
  readonly streams: boolean;
  private readonly compiled: CompiledConfig;
  private readonly hasNodeNamedEnv: boolean;

  constructor(
    file: PipelineFile,
    private readonly node: PipelineNode,
  ) {
    this.compiled = compileConfig(definitionOf(node), node.config ?? {}, new Set(file.nodes.map(({ id }) => id)));
    this.hasNodeNamedEnv = file.nodes.some(({ id }) => id === ENV);
    const beginnings = file.nodes.filter((other) => other === node || definitionOf(other).trigger?.kind === "handler");
    const upstream = file.nodes
      .filter((other) => definitionOf(other).does === "respond")
      .map(({ id }) => upstreamOf(file, id));
    this.responds = upstream.some((before) => beginnings.some(({ id }) => before.has(id)));
    this.streams = nodesHeard(file, CALLER).length > 0;
  }

  config(values: ServerValues): WebhookConfig {
    return checkedConfig(definitionOf(this.node), this.evaluate(this.compiled, values)) as WebhookConfig;
  }

  /** Anything but `true` refuses, so that a slip in the condition lets nobody in. */
  accepts(outputs: JsonObject, values: ServerValues): boolean {
    const { acceptIf } = this.compiled.deferred;
    return !acceptIf || this.evaluate(acceptIf, values, outputs) === true;
  }

  /** Undefined if `dedupe` is not set or comes out empty: requests that lack an id are not copies of each other. */
  dedupeKey(outputs: JsonObject, values: ServerValues): string | undefined {
    const { dedupe } = this.compiled.deferred;
    const value = asText(dedupe ? this.evaluate(dedupe, values, outputs) : null);
    if (value === "") return undefined;
    return `webhook:${createHash("sha256")
      .update(JSON.stringify([this.node.config?.path, value]))
      .digest("base64url")}`;
  }

  private evaluate<Value>(
    compiled: { evaluate(scope: Scope): Value },
    { secrets, env }: ServerValues,
    outputs?: JsonObject,
  ): Value {
    const read = (name: string): Json | undefined =>
      name === "secrets" ? secrets : name === this.node.id ? outputs : undefined;
    const scope = { read, now: Date.now(), random: Math.random };
    return this.hasNodeNamedEnv ? compiled.evaluate(scope) : evaluateWithEnv(compiled, scope, env);
  }
}

/** The published Webhook nodes that have had a request, each compiled once for its version. */
export class Hooks {
  private readonly known = new Map<string, { version: number; hook: Promise<Hook> }>();

  constructor(private readonly read: Reader) {}

  /** The requests that come while it is being read share that read. */
  get(target: WebhookTarget): Promise<Hook> {
    const { pipeline, version, node } = target;
    const key = `${pipeline} ${node}`;
    const known = this.known.get(key);
    if (known?.version === version) return known.hook;
    const hook = this.compile(target);
    this.known.set(key, { version, hook });
    hook.catch(() => this.known.delete(key));
    return hook;
  }

  private async compile({ pipeline, version, node }: WebhookTarget): Promise<Hook> {
    const file = (await this.read.version(pipeline, version))?.file;
    const written = file?.nodes.find(({ id }) => id === node);
    if (!file || !written) throw new Error(`Version ${version} of "${pipeline}" is missing from the database.`);
    return new Hook(file, written);
  }
}
