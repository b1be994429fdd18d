import { closure } from "@signalbox/engine";
import { analyzeTemplate } from "@signalbox/expressions";
import type { Edge, PipelineFile, PipelineNode } from "@signalbox/model";
import { isTrigger, NODE_DEFINITIONS, type NodeDefinition, templatesIn } from "@signalbox/nodes";

export const definitionOf = ({ type }: PipelineNode) => NODE_DEFINITIONS.get(type) as NodeDefinition;

/** The names of a node's outputs. Only the fields of a payload depend on declarations. */
export function outputNames(node: PipelineNode): string[] {
  const pins = definitionOf(node).outputs(node.config ?? {}, { signals: new Map(), models: new Map() });
  return [...new Set(pins.flatMap(({ path }) => path[0] ?? []))];
}

/** A path that an expression reads, and the text that follows it. */
export interface Read {
  path: string[];
  rest: string;
}

/** What can be told of a sound pipeline without running it. */
export class Outline {
  readonly nodes: ReadonlyMap<string, PipelineNode>;
  /** Triggers and handlers. */
  readonly entries: PipelineNode[];
  private readonly leaving = new Map<string, Edge[]>();
  private readonly readsByNode = new Map<string, Read[]>();

  constructor(readonly file: PipelineFile) {
    this.nodes = new Map(file.nodes.map((node) => [node.id, node]));
    this.entries = file.nodes.filter((node) => isTrigger(definitionOf(node)));
    const names = new Set(this.nodes.keys());
    for (const node of file.nodes) {
      this.leaving.set(node.id, []);
      const reads = templatesIn(definitionOf(node).fields, node.config ?? {}).flatMap(({ text }) =>
        analyzeTemplate(text, { names }).references.map(({ path, to }) => ({
          path: path.map(String),
          rest: text.slice(to),
        })),
      );
      this.readsByNode.set(node.id, reads);
    }
    for (const edge of file.edges) this.leaving.get(edge.from)?.push(edge);
  }

  node(id: string): PipelineNode {
    return this.nodes.get(id) as PipelineNode;
  }

  readsOf(node: string): Read[] {
    return this.readsByNode.get(node) ?? [];
  }

  /** Whether some node reads this field of a name in scope, or the whole of it. */
  reads(root: string, field: string): boolean {
    return [...this.readsByNode.values()].flat().some(({ path }) => path[0] === root && (path[1] ?? field) === field);
  }

  targets(node: string, follows: (pin: string) => boolean = () => true): string[] {
    return (this.leaving.get(node) ?? []).flatMap(({ pin = "out", to }) => (follows(pin) ? to : []));
  }

  /** These nodes and all that their edges lead to. */
  from(nodes: Iterable<string>): Set<string> {
    return closure(nodes, (node) => this.targets(node));
  }

  isOnCycle(node: string): boolean {
    return this.from(this.targets(node)).has(node);
  }
}
