import type { Declarations, JsonSchema, PipelineFile, Problem } from "@signalbox/model";
import { outputType } from "../graph/types.ts";
import { closestName } from "../parts/spelling.ts";
import { factsOf, type NodeFacts } from "./node-facts.ts";

/** A guess looks at every name, so past this many the check would no longer be linear. */
const MOST_GUESSES = 50;

/** A file under check, with what the checks look up in it. */
export class Graph {
  readonly nodes: NodeFacts[];
  readonly problems: Problem[] = [];
  /** Ids that several nodes have. Nothing more is said of what refers to them. */
  readonly ambiguous = new Set<string>();
  readonly #byId = new Map<string, NodeFacts>();
  readonly #types = new Map<string, JsonSchema>();
  readonly #guesses = new Map<string, string | undefined>();

  constructor(
    readonly file: PipelineFile,
    readonly declarations: Declarations,
  ) {
    this.nodes = factsOf(file.nodes);
    for (const facts of this.nodes) {
      if (this.#byId.has(facts.node.id)) this.ambiguous.add(facts.node.id);
      this.#byId.set(facts.node.id, facts);
    }
  }

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  /** The node, if there is just one of that id and its type is known. */
  sound(id: string): NodeFacts | undefined {
    const facts = this.#byId.get(id);
    return facts?.definition && !this.ambiguous.has(id) ? facts : undefined;
  }

  readonly typeOf = (id: string): JsonSchema | undefined => {
    const facts = this.sound(id);
    if (facts && !this.#types.has(id)) this.#types.set(id, outputType(facts.node, this.declarations));
    return this.#types.get(id);
  };

  /** The node that a misspelt name most likely meant. */
  guess(name: string): string | undefined {
    if (!this.#guesses.has(name) && this.#guesses.size < MOST_GUESSES)
      this.#guesses.set(name, closestName(name, this.#byId.keys()));
    return this.#guesses.get(name);
  }

  report(code: string, node: string | null, message: string, field?: string): void {
    this.problems.push({ code, node, message, ...(field !== undefined && { field }) });
  }
}
