import { eitherType } from "@signalbox/expressions";
import {
  asObject,
  type Declarations,
  isJsonObject,
  type Json,
  type JsonSchema,
  METADATA_MODEL,
} from "@signalbox/model";
import type { NodeRegistry } from "../definition.ts";
import { outputType } from "../graph/types.ts";
import { listOf, objectOf, TEXT, withFurtherFields } from "../parts/pins.ts";
import { type Path, valueAt } from "../parts/written.ts";
import type { CheckedTemplate, NodeFacts } from "./node-facts.ts";

/** How many nodes a type is followed through, as from a loop's list to the list in its item. */
const DEEPEST = 20;

interface TypedFile {
  nodes: NodeFacts[];
  declarations: Declarations;
  registry: NodeRegistry;
  sound(id: string): NodeFacts | undefined;
}

/** A computed number may well be whole, and a whole number fits wherever a number does. */
function loosened(type: JsonSchema): JsonSchema {
  if (type.title !== undefined) return type;
  if (type.type === "number") return { type: "integer" };
  if (isJsonObject(type.items)) return { ...type, items: loosened(type.items) };
  if (!isJsonObject(type.properties)) return type;
  const fields = Object.entries(type.properties).map(([name, field]) => [name, loosened(asObject(field))]);
  return { ...type, properties: Object.fromEntries(fields) };
}

/** Like `eitherType`, but two objects that were written alike keep their fields. */
const merged = (one: JsonSchema, other: JsonSchema): JsonSchema =>
  one === other || JSON.stringify(one) === JSON.stringify(other) ? one : eitherType(one, other);

/** The types of all that a file's expressions can read, and of the values in its configs. `{}` is any value. */
export class Typing {
  readonly #known = new Map<string, JsonSchema | undefined>();
  #depth = 0;

  private constructor(
    private readonly file: TypedFile,
    variables: JsonSchema,
  ) {
    this.#known.set("vars", variables);
    const metadata = file.declarations.models.get(METADATA_MODEL)?.schema;
    // An emit need not give metadata, and what it gives may hold more.
    this.#known.set(
      "run",
      objectOf({ id: TEXT, pipeline: TEXT, key: TEXT, metadata: metadata ? withFurtherFields(metadata) : {} }),
    );
  }

  /** Variables are typed first, by what is written to them, with whatever that reads from `vars` left unknown. */
  static of(file: TypedFile): Typing {
    return new Typing(file, new Typing(file, {}).#variables());
  }

  readonly typeOf = (id: string): JsonSchema | undefined => {
    if (this.#known.has(id)) return this.#known.get(id);
    const facts = this.file.sound(id);
    if (!facts) return undefined;
    // This is what a node finds that, through others, reads itself.
    this.#known.set(id, undefined);
    const typeOfField = ++this.#depth > DEEPEST ? undefined : (field: string) => this.givenAt(facts, [field]);
    const isDoubtful = facts.faulty.has(facts.definition?.trigger?.paramsField ?? "");
    const type = outputType(facts.node, this.file.declarations, this.file.registry, typeOfField);
    this.#depth--;
    // Parameters that are not complete yet are reported once, and not again by all their readers.
    this.#known.set(id, isDoubtful ? objectOf({ ...asObject(type.properties), payload: {} }) : type);
    return this.#known.get(id);
  };

  resultOf({ typed, wire }: CheckedTemplate): JsonSchema {
    const type = typed.type(this.typeOf);
    return wire ? type : loosened(type);
  }

  /** The type of the value that is written at a path of a node's config. */
  givenAt(facts: NodeFacts, path: Path, value: Json | undefined = valueAt(facts.node.config ?? {}, path)): JsonSchema {
    if (value === undefined || value === null) return {};
    const template = typeof value === "string" && facts.templates.get(path.join("."));
    if (template) return this.resultOf(template);
    if (Array.isArray(value)) {
      const items = value.map((item, index) => this.givenAt(facts, [...path, index], item));
      return listOf(items.reduce(merged, items[0] ?? {}));
    }
    if (!isJsonObject(value)) return { type: Number.isInteger(value) ? "integer" : typeof value };
    const fields = Object.entries(value).map(([name, part]) => [name, this.givenAt(facts, [...path, name], part)]);
    return objectOf(Object.fromEntries(fields));
  }

  #variables(): JsonSchema {
    const types = new Map<string, JsonSchema>();
    let isOpen = false;
    for (const facts of this.file.nodes) {
      const field = facts.definition?.variablesField;
      // A node of an unknown type may be one that sets them, misspelt.
      isOpen ||= !facts.definition;
      if (field === undefined) continue;
      const { properties, additionalProperties, title } = this.givenAt(facts, [field]);
      const isWritten = isJsonObject(facts.node.config?.[field]);
      isOpen ||= !isWritten && (!properties || Boolean(additionalProperties) || title !== undefined);
      for (const [name, type] of Object.entries(asObject(properties))) {
        types.set(name, merged(types.get(name) ?? asObject(type), asObject(type)));
      }
    }
    return isOpen ? {} : { ...objectOf(Object.fromEntries(types)), additionalProperties: false };
  }
}
