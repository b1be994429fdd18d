import { analyzeTemplate, type CompiledValue, compileValue } from "@signalbox/expressions";
import type { Declarations, Json, JsonObject, PipelineFile, PipelineNode, PipelineSettings } from "@signalbox/model";
import {
  type CompiledConfig,
  compileConfig,
  definitionFor,
  type NodeDefinition,
  type NodeRegistry,
  signalUses,
  triggersOf,
} from "@signalbox/nodes";
import { closure, Graph } from "./graph.ts";

export interface CompiledNode {
  id: string;
  definition: NodeDefinition;
  /** The nodes that each wired execution pin leads to. */
  targets: Map<string, string[]>;
  written: JsonObject;
  config: CompiledConfig;
  /** The fields that read secrets. They stay as written until the call is made, so that no row holds a secret. */
  withheld?: { written: JsonObject; config: CompiledConfig; compile(part: JsonObject): CompiledConfig };
  /** Whether any expression reads its outputs, and its `url` among them. The rest only go to the journal. */
  read: boolean;
  urlRead: boolean;
  /** All that its expressions read, each from a node's name or `vars` on: as it runs, and in its deferred fields. */
  paths: Path[];
  deferredPaths: Path[];
  pinned: JsonObject | undefined;
}

export type Path = readonly (string | number)[];

/** Changes how a node evaluates or decides, as its version is compiled. */
export type NodeAdapter = (node: CompiledNode, written: PipelineNode, nodeIds: ReadonlySet<string>) => CompiledNode;

function compileNode(
  { id, type, config: written = {}, pinned }: PipelineNode,
  ids: Set<string>,
  definition: NodeDefinition | undefined,
): CompiledNode {
  if (!definition) throw new Error(`The node type "${type}" is unknown.`);
  const compile = (fields: [string, Json][]) => compileConfig(definition, Object.fromEntries(fields), ids);
  const fields = Object.entries(written);
  const secret = definition.readsSecrets ? fields.filter((field) => compile([field]).roots.includes("secrets")) : [];
  const config = compile(fields.filter((field) => !secret.includes(field)));
  const pathsIn = (deferred: boolean) =>
    [...textsIn(fields.flatMap(([name, value]) => (name in config.deferred === deferred ? [value] : [])))].flatMap(
      (text) => analyzeTemplate(text, { names: ids }).references.map(({ path }) => path),
    );
  const reads = { read: false, urlRead: false, paths: pathsIn(false), deferredPaths: pathsIn(true) };
  const node: CompiledNode = { id, definition, targets: new Map(), written, config, ...reads, pinned };
  if (secret.length > 0)
    node.withheld = {
      written: Object.fromEntries(secret),
      config: compile(secret),
      compile: (part) => compileConfig(definition, part, ids),
    };
  return node;
}

export function* textsIn(value: Json): Generator<string> {
  if (typeof value === "string") yield value;
  else if (typeof value === "object" && value !== null) for (const part of Object.values(value)) yield* textsIn(part);
}

/** A version made ready to run, once. */
export class CompiledVersion {
  readonly nodes = new Map<string, CompiledNode>();
  readonly settings: PipelineSettings;
  readonly graph: Graph;
  /** The nodes that can start a run. */
  readonly triggers: string[];
  readonly manual: string | undefined;
  /** Throws a Fault with the code `payload-mismatch` if its Manual Start refuses this payload. */
  readonly checkPayload: (payload: Json, models: Declarations["models"]) => void;
  readonly hasJoins: boolean;
  /** Whether it can wait for any run whose id it comes to know. */
  readonly awaitsRunsById: boolean;
  /** By signal, the On Signal nodes. */
  readonly handlers = new Map<string, string[]>();
  /** The signals that its session triggers name, and those that it has a catching wait for. */
  readonly sessionSignals = new Set<string>();
  readonly caught = new Set<string>();
  readonly startsOn = new Set<string>();
  /** The keys that its waits are on. */
  readonly awaitedKeys: CompiledValue[] = [];

  constructor(
    readonly file: PipelineFile,
    registry: NodeRegistry,
    adapt: NodeAdapter = (node) => node,
  ) {
    const ids = new Set(file.nodes.map(({ id }) => id));
    for (const node of file.nodes)
      this.nodes.set(node.id, adapt(compileNode(node, ids, definitionFor(node, file, registry)), node, ids));
    for (const { from, pin = "out", to } of file.edges) {
      const { targets } = this.node(from);
      if (!targets.has(pin)) targets.set(pin, []);
      // An edge that is written twice is one wire on the canvas, and so one branch.
      if (!targets.get(pin)?.includes(to)) targets.get(pin)?.push(to);
    }
    for (const { paths, deferredPaths } of this.nodes.values()) this.noteReads([...paths, ...deferredPaths]);
    for (const { signal, role, node, key } of signalUses(file, registry)) {
      if ((role === "wait" || role === "catch") && key !== undefined)
        this.awaitedKeys.push(compileValue(key, { names: ids }));
      if (role === "handle") this.handlers.set(signal, [...(this.handlers.get(signal) ?? []), node]);
      if (role === "catch") this.caught.add(signal);
      if (role === "session") this.sessionSignals.add(signal);
      if (role === "session" || role === "start") this.startsOn.add(signal);
    }
    const handlerNodes = new Set([...this.handlers.values()].flat());
    const entries = [...this.nodes.values()].filter(({ definition }) => !definition.run).map(({ id }) => id);
    this.triggers = entries.filter((id) => !handlerNodes.has(id));
    const [start] = triggersOf(file, "manual", registry);
    this.manual = start?.node.id;
    this.checkPayload = (payload, models) => {
      const trigger = start && this.node(start.node.id).definition.trigger;
      if (trigger?.kind === "manual") trigger.checkPayload(start?.node.config ?? {}, payload, models);
    };
    this.hasJoins = [...this.nodes.values()].some(({ definition }) => definition.does === "join");
    this.awaitsRunsById = file.nodes.some(({ id, config = {} }) => this.node(id).definition.awaitsRunById?.(config));
    this.settings = file.settings ?? {};
    this.graph = new Graph(this.nodes, entries);
  }

  node(id: string): CompiledNode {
    const node = this.nodes.get(id);
    if (!node) throw new Error(`The node "${id}" is not in this version.`);
    return node;
  }

  /** These nodes, and all that follow them other than by way of `stops`. */
  onwardFrom(first: Iterable<string>, stops: string[] = []): Set<string> {
    return closure(first, (id) => (stops.includes(id) ? [] : [...this.node(id).targets.values()].flat()));
  }

  /** Whether a run cannot come to `node` without having passed one of the `earlier` ones. */
  followsOneOf(earlier: string[], node: string): boolean {
    return !this.onwardFrom([...this.triggers, ...[...this.handlers.values()].flat()], earlier).has(node);
  }

  /** The nodes whose outputs these read. */
  readBy(readers: Iterable<string>): Set<string> {
    const paths = [...readers].flatMap((id) => [...this.node(id).paths, ...this.node(id).deferredPaths]);
    return new Set(paths.map(([name]) => String(name)).filter((name) => this.nodes.has(name)));
  }

  private noteReads(paths: Path[]): void {
    for (const path of paths) {
      const node = this.nodes.get(String(path[0]));
      if (!node) continue;
      node.read = true;
      node.urlRead ||= path.length === 1 || path[1] === "url";
    }
  }
}
