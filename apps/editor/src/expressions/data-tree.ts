import { asObject, isJsonObject, type Json, type JsonSchema, ownField } from "@signalbox/model";
import { plural } from "../ui/format.ts";

export type DataPath = (string | number)[];

/** Something that an expression can read: a node's outputs, `vars`, or any field inside them. */
export interface Datum {
  path: DataPath;
  type: JsonSchema;
  sample?: Json;
  /** What a top-level name is, such as the title of its node. */
  origin?: string;
}

/** What a field's expressions may read. */
export interface DataScope {
  roots: Datum[];
  /** Every node's id, upstream or not: it shadows a global of the same name. */
  nodeIds: ReadonlySet<string>;
}

/** The declared type, or the sample's where none is declared. */
export function typeOf({ type, sample }: Datum): JsonSchema {
  if (type.type !== undefined || sample === undefined || sample === null) return type;
  return { ...type, type: Array.isArray(sample) ? "array" : typeof sample };
}

function childOf({ path, type, sample }: Datum, step: string | number): Datum {
  const isIndex = typeof step === "number";
  return {
    path: [...path, step],
    type: asObject(isIndex ? type.items : ownField(asObject(type.properties), step)),
    sample: isIndex && Array.isArray(sample) ? sample[step] : ownField(asObject(sample), String(step)),
  };
}

/** The declared fields, then those that only the sample has. A list's first item stands for all. */
export function childrenOf(datum: Datum): Datum[] {
  if (typeOf(datum).type === "array") {
    const first = childOf(datum, 0);
    return first.sample !== undefined || first.type.type !== undefined ? [first] : [];
  }
  const names = new Set([datum.type.properties, datum.sample].flatMap((fields) => Object.keys(asObject(fields))));
  return [...names].map((name) => childOf(datum, name));
}

const indexes = new WeakMap<Datum[], Map<unknown, Datum>>();

/** Of two roots with one name, the first counts. */
export function datumAt(roots: Datum[], [name, ...steps]: DataPath): Datum | undefined {
  const index = indexes.get(roots) ?? new Map(roots.toReversed().map((root) => [root.path[0], root]));
  indexes.set(roots, index);
  const root = index.get(name);
  return root && steps.reduce(childOf, root);
}

/** Everything under the roots, level by level, so that the limit cuts off the deepest fields. */
export function flatten(roots: Datum[], limit: number): Datum[] {
  const found = roots.slice(0, limit);
  for (const datum of found) {
    if (found.length >= limit) break;
    found.push(...childrenOf(datum).slice(0, limit - found.length));
  }
  return found;
}

/** A few words for a sample, however large it is. */
export function describeSample(sample: Json): string {
  if (Array.isArray(sample)) return plural(sample.length, "item");
  if (isJsonObject(sample)) return plural(Object.keys(sample).length, "field");
  return JSON.stringify(typeof sample === "string" && sample.length > 60 ? `${sample.slice(0, 60)}…` : sample);
}
