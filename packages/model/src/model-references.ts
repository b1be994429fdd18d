import { dereference, type Schema, schemaArrayKeyword, schemaKeyword, schemaMapKeyword } from "@cfworker/json-schema";
import { isJsonObject, type Json, type JsonObject, type JsonSchema } from "./json.ts";

export type Lookup = Record<string, Schema | boolean>;

/** Keywords whose schemas apply to the very value that their owner applies to. */
const IN_PLACE = /^(allOf|anyOf|oneOf|not|if|then|else|dependentSchemas|dependencies)$/;
const isMap = (keyword: string) => schemaMapKeyword[keyword] === true;

// The validator checks `dependencies`, but would take the names in it for keywords.
schemaMapKeyword.dependencies = true;

function childrenOf(schema: Schema, keywords = /./): Schema[] {
  return Object.entries(schema).flatMap(([keyword, value]) => {
    if (!keywords.test(keyword)) return [];
    if (isMap(keyword)) return Object.values(value ?? {}).filter(isJsonObject);
    const holdsSchemas = schemaKeyword[keyword] === true || schemaArrayKeyword[keyword] === true;
    return holdsSchemas ? [value].flat().filter(isJsonObject) : [];
  }) as Schema[];
}

/** The validator takes any object under any keyword for a schema, and its `id` for that schema's name. */
function forgetIds(data: Json | undefined): void {
  if (!isJsonObject(data)) return;
  if (typeof data.id === "string") delete data.id;
  for (const [keyword, value] of Object.entries(data)) {
    if (keyword === "example") delete data.example;
    else if (keyword !== "const")
      for (const part of isMap(keyword) ? Object.values(value ?? {}) : [value].flat()) forgetIds(part);
  }
}

/** Data holds a whole number past 2^53 as text. */
const asData = (value: Json): Json => (Number.isInteger(value) && !Number.isSafeInteger(value) ? String(value) : value);

function adapt(schema: Schema): void {
  for (const child of childrenOf(schema)) adapt(child);
  delete schema.example;
  for (const [keyword, value] of Object.entries(schema as JsonObject)) {
    if (keyword !== "const" && !isMap(keyword) && !schemaKeyword[keyword] && !schemaArrayKeyword[keyword])
      forgetIds(value);
  }
  if (Array.isArray(schema.enum)) schema.enum = schema.enum.map(asData);
  if (schema.const !== undefined) schema.const = asData(schema.const);
  // It resolves as a `$ref` does, and `dynamicTarget` then has the last word.
  if (schema.$dynamicRef) schema.allOf = [...(schema.allOf ?? []), { $ref: schema.$dynamicRef, isDynamic: true }];
}

const resourceOf = (schema: Schema) => schema.__absolute_uri__?.split("#", 1)[0];
const dynamicAnchors = new WeakMap<Schema, { name: string; lookup: Lookup }>();

/** For a `$dynamicRef`, the anchor of its name in the outermost resource that has one. */
export function dynamicTarget(schema: Schema, scope: Schema[]): Schema | undefined {
  const anchor = dynamicAnchors.get(schema);
  if (!anchor) return undefined;
  return scope
    .map((outer) => anchor.lookup[`${resourceOf(outer)}#${anchor.name}`] as Schema | undefined)
    .find((target) => target?.$dynamicAnchor === anchor.name);
}

/** A copy of a Model's schema in the form that the validator runs, with its references resolved. */
export class LinkedSchema {
  readonly root: Schema;
  readonly lookup: Lookup;
  /** Every part that is a schema, by its place or because a reference leads to it. */
  readonly parts: Set<Schema>;

  constructor(written: JsonSchema) {
    this.root = structuredClone(written);
    adapt(this.root);
    const lookup = dereference(this.root);
    this.lookup = lookup;
    for (const part of Object.values(lookup)) {
      if (typeof part === "object" && part.$dynamicAnchor) lookup[`${resourceOf(part)}#${part.$dynamicAnchor}`] = part;
    }
    this.parts = new Set([this.root]);
    for (const part of this.parts) {
      const targets = this.targetsOf(part);
      for (const next of [...childrenOf(part), ...targets]) this.parts.add(next);
      const name = targets[0]?.$dynamicAnchor;
      if (part.isDynamic && name && part.$ref?.endsWith(`#${name}`)) dynamicAnchors.set(part, { name, lookup });
    }
  }

  private resolve({ $ref, __absolute_ref__ = $ref }: Schema): Schema | boolean | undefined {
    return __absolute_ref__ === undefined ? true : this.lookup[__absolute_ref__];
  }

  private targetsOf(part: Schema): Schema[] {
    const target = this.resolve(part);
    return typeof target === "object" ? [target] : [];
  }

  /** A reference that comes back to itself without going into the value, so that a check would never end. */
  private endlessReference(): string | undefined {
    const [begun, ended] = [new Set<Schema>(), new Set<Schema>()];
    const follow = (part: Schema, lastRef?: string): string | undefined => {
      if (begun.has(part)) return ended.has(part) ? undefined : lastRef;
      begun.add(part);
      const targets = dynamicAnchors.has(part) ? [] : this.targetsOf(part);
      for (const next of [...childrenOf(part, IN_PLACE), ...targets]) {
        const endless = follow(next, part.$ref ?? lastRef);
        if (endless !== undefined) return endless;
      }
      return void ended.add(part);
    };
    return [...this.parts].map((part) => follow(part)).find((ref) => ref !== undefined);
  }

  /** What is wrong with its references, as the end of a sentence about the Model. */
  referenceFault(): string | undefined {
    const lost = [...this.parts].find((part) => this.resolve(part) === undefined)?.$ref;
    if (lost !== undefined) {
      const advice = lost.startsWith("#") ? "" : ". Nothing is fetched, so copy that schema into its `$defs`";
      return `refers to ${JSON.stringify(lost)}, which is not in it${advice}`;
    }
    const endless = this.endlessReference();
    return endless && `refers to ${JSON.stringify(endless)} in a circle, which would never end`;
  }
}
