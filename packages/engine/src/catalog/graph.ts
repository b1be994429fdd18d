/** For each node, the nodes that each of its execution pins leads to, in the order of the file's edges. */
type Wiring = ReadonlyMap<
  string,
  {
    targets: ReadonlyMap<string, readonly string[]>;
    definition: { iterationPin?: string; waitsFor?: string };
    config: { roots: readonly string[] };
  }
>;

/** The starts, and all that `next` leads to from them. */
export function closure<Item>(starts: Iterable<Item>, next: (node: Item) => Iterable<Item>): Set<Item> {
  const found = new Set(starts);
  for (const node of found) for (const other of next(node)) found.add(other);
  return found;
}

function remembered<Answer>(answers: Map<string, Answer>, node: string, work: () => Answer): Answer {
  if (!answers.has(node)) answers.set(node, work());
  return answers.get(node) as Answer;
}

interface Body {
  nodes: ReadonlySet<string>;
  shared: string[];
}

/** Questions about a version's paths. Each is worked out on first use, since most versions ask none. */
export class Graph {
  private readonly bodies = new Map<string, Body>();
  private readonly foreseeableWaits = new Map<string, string[]>();
  private readonly feeders = new Map<string, Set<string>>();
  private readonly cycles = new Map<string, boolean>();
  private sources: Map<string, string[]> | undefined;
  private ranks: Map<string, number> | undefined;

  constructor(
    private readonly wiring: Wiring,
    private readonly triggers: readonly string[],
  ) {}

  /** The nodes at which each iteration of this node begins. */
  iterationTargets(node: string): readonly string[] {
    return this.wiring.get(node)?.targets.get(this.iterationPin(node)) ?? [];
  }

  /** Whether a branch runs beside this wait, and closes with it. */
  hasSideBranch(wait: string): boolean {
    return !!this.wiring.get(wait)?.targets.has("waiting") || this.iterationTargets(wait).length > 0;
  }

  /** The nodes that an iteration of this For Each can run, and those of them that can also run before it. */
  bodyOf(loop: string): Body {
    return remembered(this.bodies, loop, () => {
      const upToLoop = (node: string) => (node === loop ? [] : this.targets(node, []));
      const nodes = closure(this.iterationTargets(loop), upToLoop);
      return {
        nodes,
        shared: [...closure(this.triggers, upToLoop)].filter((node) => node !== loop && nodes.has(node)),
      };
    });
  }

  /** The waits in this For Each that read nothing of what an iteration does, and so are known before it begins. */
  foreseeableWaitsIn(loop: string): readonly string[] {
    return remembered(this.foreseeableWaits, loop, () => {
      const { nodes } = this.bodyOf(loop);
      return [...nodes].filter((id) => {
        const node = this.wiring.get(id);
        return node?.definition.waitsFor && !node.config.roots.some((root) => nodes.has(root));
      });
    });
  }

  /**
   * The nodes from which a branch can come to a Join that stands in the side branch of these waits. A way that opens
   * one of them again does not count: it would start another side branch.
   */
  feedersOf(join: string, waits: string[]): ReadonlySet<string> {
    const goesOn = (source: string, target: string) =>
      !waits.includes(source) || this.targets(source, ["waiting"]).includes(target);
    return remembered(this.feeders, [join, ...waits].join(), () =>
      closure([join], (node) => this.sourcesOf(node).filter((source) => goesOn(source, node))),
    );
  }

  /** Whether a branch that leaves this node, other than into its iterations, can come back to it. */
  isOnCycle(node: string): boolean {
    return remembered(this.cycles, node, () =>
      closure(this.targets(node, [this.iterationPin(node)]), (other) => this.targets(other, [])).has(node),
    );
  }

  /** Whether a branch that is parked at `node` goes on to any of these. */
  leadsTo(node: string, nodes: ReadonlySet<string>): boolean {
    // Its side branch and its iterations have already started, and answer for themselves.
    return this.targets(node, ["undo", "waiting", this.iterationPin(node)]).some((target) => nodes.has(target));
  }

  /** A node's place along the flow from the triggers, with cycles cut where they turn back. */
  rank(node: string): number {
    if (!this.ranks) {
      const finished: string[] = [];
      const seen = new Set<string>();
      const path = [{ node: "", next: [...this.triggers] }];
      for (let top = path.at(-1); top; top = path.at(-1)) {
        const next = top.next.pop();
        if (next === undefined) finished.push((path.pop() as typeof top).node);
        else if (!seen.has(next)) {
          seen.add(next);
          path.push({ node: next, next: this.targets(next, []) });
        }
      }
      this.ranks = new Map(finished.reverse().map((id, rank) => [id, rank]));
    }
    return this.ranks.get(node) ?? 0;
  }

  private iterationPin(node: string): string {
    return this.wiring.get(node)?.definition.iterationPin ?? "";
  }

  private targets(node: string, exceptPins: string[]): string[] {
    return [...(this.wiring.get(node)?.targets ?? [])].flatMap(([pin, to]) => (exceptPins.includes(pin) ? [] : to));
  }

  private sourcesOf(node: string): string[] {
    if (!this.sources) {
      this.sources = new Map([...this.wiring.keys()].map((id) => [id, []]));
      for (const from of this.wiring.keys()) {
        for (const to of this.targets(from, [this.iterationPin(from)])) this.sources.get(to)?.push(from);
      }
    }
    return this.sources.get(node) ?? [];
  }
}
