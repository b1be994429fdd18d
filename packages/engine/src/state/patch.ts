import { isJsonObject, type Json, type JsonObject, ownField, setField } from "@signalbox/model";

/** How to make a value from the one before it. This is a stored format. */
export type Patch =
  | [kind: "put", value: Json]
  /** Of a list or a text: keep `[from, to)`, add `added`, and keep the last `tail`. */
  | [kind: "splice", from: number, to: number, added: Json[] | string, tail: number]
  | [kind: "fields", changed: Record<string, Patch>, dropped: string[]];

/** As JSON text, so the order of fields counts. */
export function isSame(one: Json | undefined, other: Json | undefined): boolean {
  if (one === other) return true;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  if (Array.isArray(one) || Array.isArray(other)) {
    const both = Array.isArray(one) && Array.isArray(other) && one.length === other.length;
    return both && one.every((item, index) => isSame(item, other[index]));
  }
  const [names, otherNames] = [Object.keys(one), Object.keys(other)];
  const isSameField = (name: string, index: number) => name === otherNames[index] && isSame(one[name], other[name]);
  return names.length === otherNames.length && names.every(isSameField);
}

/** Enough of a text's start to find where it stood in the text before. */
const LANDMARK = 64;

function splice(before: Json[] | string, after: Json[] | string): Patch {
  const isText = typeof before === "string";
  // A window that slides drops from the front.
  const from = Math.max(
    isText ? before.indexOf((after as string).slice(0, LANDMARK)) : before.indexOf(after[0] as Json),
    0,
  );
  const most = Math.min(before.length - from, after.length);
  let head = isText && after.slice(0, most) === before.slice(from, from + most) ? most : 0;
  while (head < most && isSame(before[from + head], after[head])) head++;
  let tail = 0;
  while (head + tail < most && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  return ["splice", from, from + head, after.slice(head, after.length - tail), tail];
}

function fields(before: JsonObject, after: JsonObject): Patch {
  const names = Object.keys(after);
  const kept = Object.keys(before).filter((name) => Object.hasOwn(after, name));
  const added = names.filter((name) => !Object.hasOwn(before, name));
  // The fields must come out in their order. Those named by numbers find their own place.
  const order = (all: string[]) => all.filter((name) => !/^(0|[1-9]\d{0,8})$/.test(name));
  if (!isSame(order([...kept, ...added]), order(names))) return ["put", after];
  const changed: Record<string, Patch> = {};
  for (const name of names) {
    const [old, value] = [ownField(before, name), after[name] as Json];
    if (!isSame(old, value)) setField(changed, name, patchBetween(old, value));
  }
  return ["fields", changed, Object.keys(before).filter((name) => !Object.hasOwn(after, name))];
}

export function patchBetween(before: Json | undefined, after: Json): Patch {
  if (typeof before === "string" && typeof after === "string" && after.length > LANDMARK) return splice(before, after);
  if (Array.isArray(before) && Array.isArray(after)) return splice(before, after);
  return isJsonObject(before) && isJsonObject(after) ? fields(before, after) : ["put", after];
}

/** Changes `value` in place, so that a long row of patches costs what they hold. */
export function applyPatch(value: Json | undefined, patch: Patch): Json {
  if (patch[0] === "put") return patch[1];
  if (patch[0] === "fields") {
    const object = value as JsonObject;
    for (const name of patch[2]) delete object[name];
    for (const [name, own] of Object.entries(patch[1])) setField(object, name, applyPatch(ownField(object, name), own));
    return object;
  }
  const [, from, to, added, tail] = patch;
  if (typeof value === "string") return value.slice(from, to) + added + value.slice(value.length - tail);
  const list = value as Json[];
  const end = list.slice(list.length - tail);
  list.length = to;
  list.splice(0, from);
  for (const items of [added as Json[], end]) for (const item of items) list.push(item);
  return list;
}
