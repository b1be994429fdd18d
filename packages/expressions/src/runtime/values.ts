import { LIMITS, setField } from "@signalbox/model";
import { allocate, fail, makeList, makeText, scan, spend, touch } from "./budget.ts";
import { Pattern } from "./pattern.ts";

export type Primitive = undefined | null | boolean | number | string;
/** JSON, and what else can stand in the middle of an expression. */
export type Value = Primitive | Value[] | Fields | Callable | Pattern;
export interface Fields {
  [field: string]: Value;
}
export type Callable = (args: Value[]) => Value;

export const isMissing = (value: unknown): value is null | undefined => value === null || value === undefined;

export function isFields(value: Value): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Pattern);
}

/** Names a value's kind for a message. Never its content, which may be a secret. */
export function kindOf(value: Value): string {
  if (isMissing(value)) return "null";
  if (Array.isArray(value)) return "a list";
  if (value instanceof Pattern) return "a regular expression";
  if (typeof value === "object") return "an object";
  return typeof value === "string" ? "text" : `a ${typeof value}`;
}

export function checkDepth(depth: number): void {
  if (depth > LIMITS.jsonDepth) fail(`The value is nested more than ${LIMITS.jsonDepth} levels deep.`);
}

// JavaScript's conversions are spelt out here, since the host's own would walk lists free of charge.

export function toPrimitive(value: Value): Primitive {
  if (typeof value === "function") fail("A function cannot be used as text or as a number.");
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return joinItems(value, ",");
  return value instanceof Pattern ? value.toString() : "[object Object]";
}

export function toText(value: Value): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") {
    spend(Number.isSafeInteger(value) ? 50 : 120);
    allocate(24);
  }
  return String(toPrimitive(value));
}

export function toNumber(value: Value): number {
  if (typeof value === "number") return value;
  const primitive = toPrimitive(value);
  if (typeof primitive !== "string") return Number(primitive);
  spend(25);
  return Number(scan(primitive, 4));
}

export const toInteger = (value: Value): number => Math.trunc(toNumber(value)) || 0;

export const optionalNumber = (value: Value): number | undefined => (value === undefined ? value : toNumber(value));

/** V8 hashes only the length of a longer text, so many such keys would all collide. */
const LONGEST_HASHED = 16_383;

export function toFieldName(value: Value): string {
  const name = toText(value);
  spend(20);
  return scan(name, name.length > LONGEST_HASHED ? 100 : 2);
}

export function toCallable(value: Value): Callable {
  return typeof value === "function"
    ? value
    : fail(`Expected a function such as item => item.id, not ${kindOf(value)}.`);
}

export function joinItems(items: readonly Value[], separator: string, depth = 1): string {
  checkDepth(depth);
  makeList(items.length);
  spend(30 + items.length * 10);
  let length = separator.length * Math.max(items.length - 1, 0);
  const texts = items.map((item) => {
    const text = Array.isArray(item) ? joinItems(item, ",", depth + 1) : isMissing(item) ? "" : toText(item);
    length += text.length;
    return text;
  });
  makeText(length);
  return texts.join(separator);
}

/** What `...value` goes through. The caller must not change it. */
export function toItems(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (typeof value !== "string") fail(`Expected a list, not ${kindOf(value)}. For one that may be missing, add ?? [].`);
  makeList(value.length * 2);
  return [...scan(value, 8)];
}

export function fieldNames(value: Value): string[] {
  if (typeof value === "string" || Array.isArray(value)) {
    makeList(value.length * 3);
    spend(value.length * 60);
  }
  const names = Object.keys(value ?? {});
  // A large object is a hash table, whose names have to be sorted.
  spend(10 + names.length * (names.length > 100 ? 450 : 12));
  return names;
}

/** Reads an own field, an item, a character or a length. Nothing that a value inherits can be reached. */
export function readMember(owner: Value, name: string | number): Value {
  if (typeof owner === "object") {
    return owner !== null && Object.hasOwn(owner, name) ? (owner as Fields)[name] : undefined;
  }
  if (typeof owner !== "string") return undefined;
  if (name === "length") return owner.length;
  return Object.hasOwn(Object(touch(owner)), name) ? owner[Number(name)] : undefined;
}

const FAR_INDEX = 2 ** 32 - 2;

/** Writes to an object that the expression is building. */
export function writeField(target: Fields, name: string, value: Value): void {
  const first = name.charCodeAt(0);
  if (first >= 48 && first <= 57) {
    spend(500);
    allocate(240);
    // V8 gives `{ 1000: x }` over a thousand slots, unless the object has once held an index too far for that.
    if (!Object.hasOwn(target, FAR_INDEX)) {
      target[FAR_INDEX] = null;
      delete target[FAR_INDEX];
    }
  }
  setField(target, name, value);
}
