import type { Declarations, JsonSchema, PipelineFile, Problem } from "@signalbox/model";
import type { NodeRegistry } from "../definition.ts";
import { outputType } from "../graph/types.ts";
import { closestName } from "../parts/spelling.ts";
import { factsOf, type NodeFacts } from "./node-facts.ts";

/** A guess looks at every name, so past this many the check would no longer be linear. */
const MOST_GUESSES = 50;

const sameEntries = (left: ReadonlyMap<string, unknown>, right: ReadonlyMap<string, unknown>): boolean =>
  left.size === right.size && [...left].every(([name, declaration]) => right.get(name) === declaration);

/** What is known of nodes' types under one set of declarations. */
interface Typing {
  declarations: Declarations;
  outputs: WeakMap<NodeFacts, JsonSchema>;
  /** A node's type problems, which hold while the nodes that it reads have these types. */
  verdicts: WeakMap<NodeFacts, { sources: [id: string, type: JsonSchema | undefined][]; problems: Problem[] }>;
}

let lastTyping: Typing | undefined;

/** Declarations seldom change between two checks. */
function typingFor(declarations: Declarations): Typing {
  const last = lastTyping?.declarations;
  if (
    !lastTyping ||
    !last ||
    !sameEntries(last.signals, declarations.signals) ||
    !sameEntries(last.models, declarations.models)
  ) {
    lastTyping = { declarations, outputs: new WeakMap(), verdicts: new WeakMap() };
  }
  return lastTyping;
}

/** A file under check, with what the checks look up in it. */
export class Graph {
  readonly nodes: NodeFacts[];
  readonly problems: Problem[] = [];
  readonly typing: Typing;
  /** Ids that several nodes have. Nothing more is said of what refers to them. */
  readonly ambiguous = new Set<string>();
  readonly #byId = new Map<string, NodeFacts>();
  readonly #guesses = new Map<string, string | undefined>();

  constructor(
    readonly file: PipelineFile,
    readonly declarations: Declarations,
    readonly registry: NodeRegistry,
  ) {
    this.typing = typingFor(declarations);
    this.nodes = factsOf(file.nodes, registry);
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
    const { outputs } = this.typing;
    if (facts && !outputs.has(facts)) outputs.set(facts, outputType(facts.node, this.declarations, this.registry));
    return facts && outputs.get(facts);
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
