import { closure } from "@signalbox/engine";
import { analyzeTemplate } from "@signalbox/expressions";
import type { Edge, PipelineFile, PipelineNode } from "@signalbox/model";
import { isTrigger, NODE_DEFINITIONS, type NodeDefinition, templatesIn } from "@signalbox/nodes";

export const definitionOf = ({ type }: PipelineNode) => NODE_DEFINITIONS.get(type) as NodeDefinition;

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
  private readonly reads = new Map<string, Read[]>();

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
      this.reads.set(node.id, reads);
    }
    for (const edge of file.edges) this.leaving.get(edge.from)?.push(edge);
  }

  node(id: string): PipelineNode {
    return this.nodes.get(id) as PipelineNode;
  }

  readsOf(node: string): Read[] {
    return this.reads.get(node) ?? [];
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
