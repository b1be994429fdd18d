import { ownField } from "@signalbox/model";
import { fail, makeFields, makeList, spend } from "../runtime/budget.ts";
import { strictlyEqual } from "../runtime/operators.ts";
import {
  type Fields,
  fieldNames,
  isMissing,
  kindOf,
  readMember,
  toCallable,
  toFieldName,
  toInteger,
  toItems,
  type Value,
  writeField,
} from "../runtime/values.ts";
import { globalEntry } from "./entry.ts";

/** What `{...source}` does. */
export function copyFields(target: Fields, source: Value): Fields {
  const names = fieldNames(source);
  makeFields(names.length);
  for (const name of names) writeField(target, name, readMember(source, name));
  return target;
}

function present(value: Value): Value {
  return isMissing(value) ? fail("Expected an object, not null. For one that may be missing, add ?? {}.") : value;
}

function listFields(owner: Value, slotsEach: number, item: (name: string) => Value): Value[] {
  const names = fieldNames(present(owner));
  makeList(names.length * slotsEach);
  return names.map(item);
}

function fromEntries([entries]: Value[]): Fields {
  const pairs = toItems(entries);
  const result: Fields = {};
  makeFields(pairs.length + 1);
  for (const pair of pairs) {
    if (typeof pair !== "object" || pair === null) fail(`Expected a [name, value] pair, not ${kindOf(pair)}.`);
    writeField(result, toFieldName(readMember(pair, 0)), readMember(pair, 1));
  }
  return result;
}

function groupBy([list, namer]: Value[]): Fields {
  const call = toCallable(namer);
  const groups: Record<string, Value[]> = {};
  makeFields(1);
  toItems(list).forEach((item, index) => {
    const name = toFieldName(call([item, index]));
    const group = ownField(groups, name);
    makeFields(group ? 1 : 3);
    if (group) group.push(item);
    else writeField(groups, name, [item]);
  });
  return groups;
}

function emptyList(length: number): Value[] {
  makeList(length);
  return new Array<Value>(length).fill(undefined);
}

function arrayFrom([source, mapper]: Value[]): Value[] {
  const items =
    typeof source === "string" || Array.isArray(source)
      ? toItems(source)
      : emptyList(Math.max(toInteger(readMember(present(source), "length")), 0)).map((_, i) => readMember(source, i));
  const call = mapper === undefined ? undefined : toCallable(mapper);
  makeList(items.length);
  spend(items.length * 10);
  return items.map((item, index) => (call ? call([item, index]) : item));
}

function arrayOf(args: Value[]): Value[] {
  makeList(args.length);
  return args.slice();
}

function unique([list]: Value[]): Value[] {
  const items = toItems(list);
  makeFields(items.length + 1);
  return [...new Set(items.map((item) => (typeof item === "string" ? toFieldName(item) : item)))];
}

export const hasField = (owner: Value, name: Value): boolean =>
  Object.hasOwn(Object(present(owner)), toFieldName(name));

export const COLLECTION_GLOBALS = [
  globalEntry("Object.keys(object)", "texts", "The names of an object's fields.", ([owner]) =>
    listFields(owner, 1, (name) => name),
  ),
  globalEntry("Object.values(object)", "array", "The values of an object's fields.", ([owner]) =>
    listFields(owner, 1, (name) => readMember(owner, name)),
  ),
  globalEntry("Object.entries(object)", "array", "A list of [name, value] pairs.", ([owner]) =>
    listFields(owner, 7, (name) => [name, readMember(owner, name)]),
  ),
  globalEntry("Object.fromEntries(pairs)", "object", "An object made of [name, value] pairs.", fromEntries),
  globalEntry(
    "Object.assign(...objects)",
    "object",
    "A new object with the fields of all; later ones win.",
    (sources) => {
      makeFields(1);
      return sources.reduce<Fields>(copyFields, {});
    },
  ),
  globalEntry("Object.groupBy(list, item => name)", "object", "An object with a list of items for each name.", groupBy),
  globalEntry("Object.hasOwn(object, name)", "boolean", "Whether the object has the field.", ([owner, name]) =>
    hasField(owner, name),
  ),
  globalEntry("Object.is(a, b)", "boolean", "Whether two values are the same one.", ([a, b]) =>
    typeof a === "string" ? strictlyEqual(a, b) : Object.is(a, b),
  ),
  globalEntry("Array(length)", "array", "A list of so many empty items, to fill.", (args) =>
    args.length === 1 && typeof args[0] === "number"
      ? emptyList(args[0] >= 0 ? args[0] : fail("Invalid array length."))
      : arrayOf(args),
  ),
  globalEntry("Array.isArray(value)", "boolean", "Whether the value is a list.", ([value]) => Array.isArray(value)),
  globalEntry(
    "Array.from(source, item => value)",
    "array",
    "A list from a list, a text or {length: n}; the function is optional.",
    arrayFrom,
  ),
  globalEntry("Array.of(...items)", "array", "A list of the arguments.", arrayOf),
  globalEntry("unique(list)", "array", "The list without repeats, as [...new Set(list)] would give it.", unique),
];
