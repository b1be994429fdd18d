/**
 * Follows a renamed field through a file. The file is typed twice, with the old declaration and with the new one.
 * Wherever a value had the old name and now has the new one, it is the renamed field, however it got there: through a
 * variable, a loop's item or a function's parameter. A field of another value that has the same name is left alone.
 */
import { type FieldRead, pathExpression, typeAtPath, typedTemplate, withReadsRenamed } from "@signalbox/expressions";
import {
  asObject,
  type Declarations,
  isJsonObject,
  type Json,
  type JsonSchema,
  type PipelineFile,
  type PipelineNode,
  type RecordedRename,
  withKeyRenamed,
} from "@signalbox/model";
import { Graph } from "../check/graph.ts";
import type { CheckedTemplate, NodeFacts } from "../check/node-facts.ts";
import type { NodeRegistry } from "../definition.ts";
import { fileDeclarations } from "../graph/declarations.ts";
import { withField, withValueAt } from "../parts/edits.ts";
import { withKeyRewritten } from "./concurrency-key.ts";

export interface Followed {
  file: PipelineFile;
  /** What the rename affects, but cannot rewrite. */
  toCheck: { node: string; message: string }[];
  /** Where the field lies in the data of a run. */
  places: RecordedRename[];
}

interface Side {
  file: PipelineFile;
  declarations: Declarations;
}

interface Names {
  from: string;
  to: string;
  /** The path of the value that has the field, for when its type does not list its fields. */
  owner?: string[];
}

const has = (type: JsonSchema, name: string) => Object.hasOwn(asObject(type.properties), name);

class FieldFollower {
  readonly toCheck: Followed["toCheck"] = [];

  constructor(
    private readonly before: Graph,
    private readonly after: Graph,
    private readonly names: Names,
  ) {}

  /** The paths within a value at which the field was renamed. Null stands for any key. */
  placesIn(old: JsonSchema, current: JsonSchema): (string | null)[][] {
    if (old === current || old.title !== undefined) return [];
    if (this.isRenamedIn(old, current)) return [[]];
    const within = (one: Json | undefined, other: Json | undefined, ...steps: (string | null)[]) =>
      isJsonObject(one) && isJsonObject(other) ? this.placesIn(one, other).map((path) => [...steps, ...path]) : [];
    return [
      ...within(old.items, current.items),
      ...within(old.additionalProperties, current.additionalProperties, null),
      ...Object.entries(asObject(old.properties)).flatMap(([name, type]) =>
        within(type, asObject(current.properties)[name], name),
      ),
    ];
  }

  follow(old: NodeFacts, facts: NodeFacts): PipelineNode {
    let config: Json | undefined = facts.node.config;
    const handedOver = this.renamedHandover(old, facts);
    for (const template of facts.templates.values()) {
      config = withValueAt(config, template.path, this.withReadsFollowed(facts, template));
      if (template.field !== handedOver) this.noteWholeUses(facts, template);
    }
    if (handedOver !== undefined) {
      const { from, to } = this.names;
      if (!facts.templates.has(handedOver)) config = withKeyRenamed(config ?? {}, { in: [handedOver], from, to });
      else if (!has(this.after.typing.givenAt(facts, [handedOver]), to))
        this.note(facts, `What it sends is one expression, which must now give "${to}" in place of "${from}".`);
    }
    const isSame = JSON.stringify(config ?? {}) === JSON.stringify(facts.node.config ?? {});
    return isSame ? facts.node : { ...facts.node, config: asObject(config) };
  }

  private isRenamedIn(old: JsonSchema, current: JsonSchema): boolean {
    return has(old, this.names.from) && has(current, this.names.to) && !has(current, this.names.from);
  }

  /** The field of a node whose value goes to whoever declares the renamed field. */
  private renamedHandover(old: NodeFacts, facts: NodeFacts): string | undefined {
    const takerOf = ({ declarations, signature }: Graph, { definition, node }: NodeFacts) => {
      const handover = definition?.handsOver?.(node.config ?? {}, declarations, signature);
      return handover?.params.some(({ name }) => name === this.names.from) ? handover.field : undefined;
    };
    return takerOf(this.after, facts) === undefined ? takerOf(this.before, old) : undefined;
  }

  withReadsFollowed(facts: NodeFacts | undefined, { typed, text }: Pick<CheckedTemplate, "typed" | "text">): string {
    const { from, to, owner } = this.names;
    const earlier = typed.reads(this.before.typing.typeOf);
    const isRenamed = (read: FieldRead, index: number) => {
      if (read.name !== from) return false;
      if (owner && JSON.stringify(read.ownerPath) === JSON.stringify(owner)) return true;
      const old = earlier[index]?.owner ?? {};
      if (facts && has(read.owner, from) && has(read.owner, to) && !has(old, to))
        this.note(facts, `It reads "${from}" of ${read.ownerText}, which can now be "${from}" or "${to}".`);
      return this.isRenamedIn(old, read.owner);
    };
    const renamed = withReadsRenamed(text, typed.reads(this.after.typing.typeOf).filter(isRenamed), to);
    if (facts && renamed === text && ['"', "'"].some((quote) => text.includes(quote + from + quote)))
      this.note(facts, `It has the text "${from}" in an expression, which may mean the old name.`);
    return renamed;
  }

  private noteWholeUses(facts: NodeFacts, { references, path: [field], wire }: CheckedTemplate): void {
    const { definition } = facts;
    // Types follow a wire into a variable or a loop, and so does the rename.
    const isFollowed = field === definition?.variablesField || (definition?.does === "loop" && field === "items");
    if (wire && isFollowed) return;
    for (const { path } of references) {
      const typeIn = ({ typing }: Graph) => typeAtPath(typing.typeOf(String(path[0])) ?? {}, path.slice(1));
      if (this.placesIn(typeIn(this.before), typeIn(this.after)).length === 0) continue;
      const { from, to } = this.names;
      this.note(facts, `It uses all of ${pathExpression(path)}, which will have "${to}" in place of "${from}".`);
    }
  }

  private note({ node }: NodeFacts, message: string): void {
    if (!this.toCheck.some((noted) => noted.node === node.id && noted.message === message))
      this.toCheck.push({ node: node.id, message });
  }
}

/** `after` is `before` with the field renamed where it is declared, and nowhere else yet. */
export function followField(before: Side, after: Side, names: Names, registry: NodeRegistry): Followed {
  const graphOf = ({ file, declarations }: Side) => new Graph(file, fileDeclarations(file, declarations), registry);
  const [old, current] = [graphOf(before), graphOf(after)];
  const follower = new FieldFollower(old, current, names);
  const { from, to, owner } = names;
  const placesAt = (root: string): RecordedRename[] => {
    const typed = follower.placesIn(old.typing.typeOf(root) ?? {}, current.typing.typeOf(root) ?? {});
    return (owner?.[0] === root ? [owner.slice(1)] : typed).map((path) => ({ in: [root, ...path], from, to }));
  };
  const places = placesAt("vars");
  const nodes = current.nodes.map((facts, index) => {
    let node = follower.follow(old.nodes[index] as NodeFacts, facts);
    for (const place of placesAt(node.id)) {
      places.push(place);
      const pinned = node.pinned && asObject(withKeyRenamed(node.pinned, { ...place, in: place.in?.slice(1) }));
      if (JSON.stringify(pinned) !== JSON.stringify(node.pinned)) node = withField(node, "pinned", pinned);
    }
    return node;
  });
  const file = withKeyRewritten({ ...after.file, nodes }, (text) =>
    follower.withReadsFollowed(undefined, {
      text,
      typed: typedTemplate(text, { names: new Set(nodes.map(({ id }) => id)) }),
    }),
  );
  return { file, toCheck: follower.toCheck, places };
}
