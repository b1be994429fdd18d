import { LIMITS } from "./limits.ts";
import { textSize } from "./text-size.ts";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [field: string]: Json;
}

/** A JSON Schema. It is also the type of a data pin; `{}` means any value. */
export type JsonSchema = JsonObject;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** For reading what should be an object but, in a draft or a schema, may be anything. */
export const asObject = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

/** Assigns a field whose name a user chose: `__proto__` stays an ordinary field. */
export function setField<Value>(target: Record<string, Value>, name: string, value: Value): void {
  if (name !== "__proto__") target[name] = value;
  else Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
}

/** Reads a field whose name a user chose, never one that objects inherit. */
export function ownField<Value>(source: Record<string, Value> | undefined, name: string): Value | undefined {
  return source !== undefined && Object.hasOwn(source, name) ? source[name] : undefined;
}

export interface JsonExtent {
  /** About the length of the value as JSON text. */
  size: number;
  depth: number;
}

const WORTH_REMEMBERING = 2048;
// Values are never changed in place, so a large one that passes from node to node is walked once.
const knownExtents = new WeakMap<object, JsonExtent>();

const knownTexts = new WeakMap<object, string>();

/** For a large value that was measured and written out bit by bit as it was read. */
export function rememberJson(value: Json[] | JsonObject, extent: JsonExtent, text: string): void {
  knownExtents.set(value, extent);
  knownTexts.set(value, text);
}

/** How many levels, and how many members at each, may stand around a body that came in. */
const WRAPPER = { levels: 4, members: 32 };

function knownText(value: Json | undefined, levels: number): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const known = knownTexts.get(value);
  if (known !== undefined || levels === 0 || !knownExtents.has(value)) return known;
  const isList = Array.isArray(value);
  if ((isList ? value : Object.keys(value)).length > WRAPPER.members) return undefined;
  const members = Object.entries(value).filter(([, member]) => isList || member !== undefined);
  const texts = members.map(([, member]) => knownText(member, levels - 1));
  if (texts.every((text) => text === undefined)) return undefined;
  const written = members.map(
    ([name, member], i) => (isList ? "" : `${JSON.stringify(name)}:`) + (texts[i] ?? JSON.stringify(member ?? null)),
  );
  return isList ? `[${written}]` : `{${written}}`;
}

/** A measured value as JSON text. What `readJsonInSlices` has read is not written out a second time. */
export const jsonText = (value: Json): string => knownText(value, WRAPPER.levels) ?? JSON.stringify(value);

/** Measures a value. It stops early, with an extent past the limit, once it is too large or too deep. */
export function measureJson(value: Json): JsonExtent {
  let deepest = 0;
  const walk = (part: Json | undefined, level: number): number => {
    if (typeof part === "string") return textSize(part) + 2;
    if (typeof part === "number") return part >= 0 && part < 10 ? 1 : 4;
    if (typeof part !== "object" || part === null) return 4;
    const known = knownExtents.get(part);
    if (known) {
      deepest = Math.max(deepest, level + known.depth);
      return known.size;
    }
    const deepestOutside = deepest;
    deepest = level + 1;
    let size = 2;
    if (level <= LIMITS.jsonDepth) {
      if (Array.isArray(part)) {
        for (let i = 0; i < part.length && size <= LIMITS.valueBytes; i++) size += walk(part[i], level + 1) + 1;
      } else {
        for (const name in part) {
          size += textSize(name) + 4 + walk(part[name], level + 1);
          if (size > LIMITS.valueBytes) break;
        }
      }
    }
    if (size > WORTH_REMEMBERING && deepest <= LIMITS.jsonDepth)
      knownExtents.set(part, { size, depth: deepest - level });
    deepest = Math.max(deepest, deepestOutside);
    return size;
  };
  return { size: walk(value, 0), depth: deepest };
}

/** Says which limit a value is past, as the end of a sentence about it. */
export function jsonLimitFault(value: Json): string | undefined {
  const { size, depth } = measureJson(value);
  if (depth > LIMITS.jsonDepth) return `is nested more than ${LIMITS.jsonDepth} levels deep`;
  return size > LIMITS.valueBytes ? "is larger than 16 MiB" : undefined;
}

/** Whether both are written alike, so the order of fields counts. */
export const isSameJson = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

/** Text as it is, and anything else as JSON. */
export const plainText = (value: Json): string => (typeof value === "string" ? value : JSON.stringify(value));
