/**
 * "Extract to a pipeline": some nodes become a pipeline of their own, and one call takes their place. What they read
 * from outside becomes its parameters, and what the rest reads from them becomes what it returns.
 */
import { pathExpression, replaceReferences, soleType, typeAtPath } from "@signalbox/expressions";
import {
  asObject,
  BUILT_IN_TYPES,
  type Declarations,
  type Edge,
  type Json,
  type JsonObject,
  type JsonSchema,
  type Param,
  type PipelineFile,
  type PipelineNode,
  type Signature,
} from "@signalbox/model";
import { checkPipeline } from "../check/check-pipeline.ts";
import { Graph } from "../check/graph.ts";
import type { NodeFacts } from "../check/node-facts.ts";
import type { NodeDefinition, NodeRegistry } from "../definition.ts";
import { declarationsWith, fileDeclarations, withDeclarations } from "../graph/declarations.ts";
import { callNodeIn, manualStartIn, variablesOf } from "../graph/facts.ts";
import { withValueAt } from "../parts/edits.ts";
import type { Path } from "../parts/written.ts";
import { cannotExtract, extractableFlow } from "./extractable.ts";
import { nameSource } from "./names.ts";
import { withRenamedReferences } from "./node-names.ts";

export interface Extraction {
  /** The file, with the call in place of the nodes. */
  caller: PipelineFile;
  /** The id of that call. */
  call: string;
  callee: PipelineFile;
  signature: Signature;
}

const COLUMN = 272;
/** Stands for a new node until references get its real name, which no function's parameter may then capture. */
const NEW_NODE = "$extracted";

function paramOf(name: string, type: JsonSchema): Param {
  const list = soleType(type) === "array";
  const item = list ? typeAtPath(type, [0]) : type;
  const builtIn = BUILT_IN_TYPES.find((known) => known === soleType(item));
  return { name, type: typeof item.title === "string" ? item.title : (builtIn ?? "any"), ...(list && { list }) };
}

/** The values that cross the border one way, each under a name of its own. */
class Crossing {
  readonly fields = new Map<string, { param: Param; path: Path }>();
  readonly #freeName = nameSource([]);

  constructor(private readonly graph: Graph) {}

  /** The node, reading whatever crosses from `output` of the node `source`. */
  rewire({ node, templates }: NodeFacts, crosses: (path: Path) => boolean, source: string, output: string) {
    let config: Json | undefined = node.config;
    for (const { path, text } of templates.values()) {
      const rewired = replaceReferences(text, (read) =>
        crosses(read) ? [NEW_NODE, output, ...this.#add(read)] : null,
      );
      config = withValueAt(config, path, rewired);
    }
    if (config === node.config) return node;
    const named = new Map([[NEW_NODE, source]]);
    return withRenamedReferences({ ...node, config: asObject(config) }, named, this.graph.registry);
  }

  get params(): Param[] {
    return [...this.fields.values()].map(({ param }) => param);
  }

  get values(): JsonObject {
    return Object.fromEntries([...this.fields].map(([written, { param }]) => [param.name, `{{ ${written} }}`]));
  }

  /** A list crosses whole, though only an item or its length is read. */
  #add(read: Path): Path {
    const cut = read.findIndex((step, index) => index > 1 && (typeof step === "number" || step === "length"));
    const path = cut < 0 ? read : read.slice(0, cut);
    const written = pathExpression([...path]);
    const field = this.fields.get(written) ?? { path, param: this.#paramAt(path) };
    this.fields.set(written, field);
    return [field.param.name, ...read.slice(path.length)];
  }

  #paramAt(path: Path): Param {
    const root = String(path[0]);
    const type = typeAtPath(this.graph.typing.typeOf(root) ?? {}, path.slice(1));
    const param = paramOf(this.#freeName(String(path.at(-1))), type);
    // The checker takes a computed number for a whole one.
    return root === "vars" && param.type === "integer" ? { ...param, type: "number" } : param;
  }
}

/** Whether a start has been checked to hold this value, so that the new pipeline can insist on it too. */
function isCertain(graph: Graph, [root, output, name, ...rest]: Path): boolean {
  const start = graph.sound(String(root));
  const isChecked = start?.definition?.trigger?.kind === "manual" && start.node.config?.strict !== false;
  const param = graph.signature?.params.find((one) => one.name === name);
  return isChecked && output === "payload" && rest.length === 0 && param !== undefined && !param.optional;
}

/** Throws a Fault that says why, if a call could not do what the nodes do. */
export function extractPipeline(
  file: PipelineFile,
  ids: ReadonlySet<string>,
  pipelines: { caller: string; callee: string; name: string },
  declarations: Declarations,
  registry: NodeRegistry,
): Extraction {
  const known = declarationsWith(declarations, [[pipelines.caller, file]], registry);
  const graph = new Graph(file, fileDeclarations(file, known), registry);
  const { entry, exits, next } = extractableFlow(graph, ids, pipelines.caller);
  const inside = graph.nodes.filter(({ node }) => ids.has(node.id));
  const [manual, calling] = [manualStartIn(registry), callNodeIn(registry)];
  const finish = [...registry.values()].find(({ completesRun }) => completesRun) as NodeDefinition;
  const innerName = nameSource(ids);
  const [start, done] = [innerName(manual.initial.id), innerName(finish.initial.id)];
  const call = nameSource(file.nodes.map(({ id }) => id))(calling.initial.id);

  const ownVariables = new Set(inside.flatMap(({ node }) => Object.keys(variablesOf(node, registry))));
  const comesIn = ([root, name]: Path) =>
    root === "vars" ? !ownVariables.has(String(name)) : root === "run" || (graph.has(`${root}`) && !ids.has(`${root}`));
  const [taken, given] = [new Crossing(graph), new Crossing(graph)];
  const moved = inside.map((facts) => taken.rewire(facts, comesIn, start, "payload"));
  const kept = graph.nodes.map((facts) =>
    ids.has(facts.node.id) ? facts.node : given.rewire(facts, ([root]) => ids.has(String(root)), call, "output"),
  );
  const signature = { params: taken.params, returns: given.params };
  if (exits.length === 0 && signature.returns.length > 0)
    throw cannotExtract(`Another node reads ${[...given.fields.keys()][0]}, but does not come after the selection.`);

  const origin = graph.sound(entry)?.node.position;
  const xs = moved.flatMap(({ position }) => position?.x ?? []);
  const at = (x: number) => origin && { position: { x, y: origin.y } };
  const declared: JsonObject = {
    ...(signature.params.length > 0 && { params: signature.params }),
    ...(signature.returns.length > 0 && { returns: signature.returns }),
    ...([...taken.fields.values()].some(({ path }) => !isCertain(graph, path)) && { strict: false }),
  };
  const output = signature.returns.length > 0 && { config: { output: given.values } };
  const ending: PipelineNode = { id: done, type: finish.type, ...at(Math.max(...xs) + COLUMN), ...output };
  const callee: PipelineFile = {
    format: 1,
    name: pipelines.name,
    nodes: [
      { id: start, type: manual.type, ...at(Math.min(...xs) - COLUMN), config: declared },
      ...moved,
      ...(exits.length > 0 ? [ending] : []),
    ],
    edges: [
      { from: start, to: entry },
      ...file.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
      ...exits.map((edge) => ({ ...edge, to: done })),
    ],
  };

  const config = { pipeline: pipelines.callee, ...(signature.params.length > 0 && { payload: taken.values }) };
  const callNode = { id: call, type: calling.type, label: pipelines.name, ...(origin && { position: origin }), config };
  const edges = file.edges.flatMap((edge): Edge[] =>
    ids.has(edge.from) ? [] : [ids.has(edge.to) ? { ...edge, to: call } : edge],
  );
  const caller = {
    ...file,
    nodes: kept.flatMap((node) => (node.id === entry ? [callNode] : ids.has(node.id) ? [] : [node])),
    edges: [...edges, ...next.map((to) => ({ from: call, to }))],
  };

  const [problem] = checkPipeline(callee, declarationsWith(known, [[pipelines.callee, callee]], registry), registry);
  if (problem) throw cannotExtract(`The new pipeline would have a problem at "${problem.node}": ${problem.message}`);
  return { caller, call, callee: withDeclarations(callee, known, registry), signature };
}
