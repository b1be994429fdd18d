import { fail, makeItems, makeList, spend } from "../runtime/budget.ts";
import { compare, strictlyEqual } from "../runtime/operators.ts";
import {
  checkDepth,
  joinItems,
  optionalNumber,
  toCallable,
  toInteger,
  toNumber,
  toText,
  type Value,
} from "../runtime/values.ts";
import { arrayMethod } from "./entry.ts";

/** Wraps a user's function for the host's own methods. Each call charges for itself. */
function visitor(callback: Value): (item: Value, index: number, items: Value[]) => Value {
  const call = toCallable(callback);
  return (item, index, items) => call([item, index, items]);
}

/** Pays for a result as long as the list, and so many more. */
function paid(items: Value[], more = 0): Value[] {
  makeList(items.length + more);
  return items;
}

function map(items: Value[], [callback]: Value[]): Value[] {
  // For the garbage collector, which moves each result that is kept.
  spend(items.length * 20);
  return paid(items).map(visitor(callback));
}

/** An index as `slice` reads it. */
function position(items: Value[], index: Value): number {
  const at = toInteger(index);
  return at < 0 ? Math.max(items.length + at, 0) : Math.min(at, items.length);
}

function slice(items: Value[], [start, end]: Value[]): Value[] {
  const from = position(items, start);
  const to = end === undefined ? items.length : position(items, end);
  makeList(Math.max(to - from, 0));
  return items.slice(from, to);
}

function indexOf(items: Value[], sought: Value, from: number, step: 1 | -1): number {
  if (typeof sought !== "string" && step > 0) {
    // Only texts cost more to compare than a step, so the host's far quicker search will do.
    const found = items.indexOf(sought, from);
    spend(((found < 0 ? items.length : found) - from) * 2);
    return found;
  }
  for (let i = from; i >= 0 && i < items.length; i += step) {
    spend(5);
    if (strictlyEqual(items[i], sought)) return i;
  }
  return -1;
}

function lastIndexOf(items: Value[], args: Value[]): number {
  const from = args.length > 1 ? toInteger(args[1]) : -1;
  return indexOf(items, args[0], from < 0 ? items.length + from : Math.min(from, items.length - 1), -1);
}

function includes(items: Value[], [sought, from]: Value[]): boolean {
  if (!Number.isNaN(sought)) return indexOf(items, sought, position(items, from), 1) >= 0;
  spend(items.length * 2);
  return items.includes(sought, toInteger(from));
}

function flatten(items: Value[], levels: number, into: Value[] = [], depth = 1): Value[] {
  checkDepth(depth);
  spend(30 + items.length * 4);
  makeItems(items.length);
  for (const item of items) {
    if (levels > 0 && Array.isArray(item)) flatten(item, levels - 1, into, depth + 1);
    else into.push(item);
  }
  return into;
}

function reduce(items: Value[], args: Value[], step: 1 | -1): Value {
  const call = toCallable(args[0]);
  let index = step > 0 ? 0 : items.length - 1;
  let result = args[1];
  if (args.length < 2) {
    if (items.length === 0) fail("An empty list cannot be reduced without a starting value.");
    result = items[index];
    index += step;
  }
  for (; index >= 0 && index < items.length; index += step) result = call([result, items[index], index, items]);
  return result;
}

function sort(items: Value[], [comparer]: Value[]): Value[] {
  paid(items, items.length);
  if (comparer !== undefined) {
    const call = toCallable(comparer);
    return items.toSorted((a, b) => toNumber(call([a, b])));
  }
  makeItems(items.length * 6);
  const keyed = items.map((item) => (item === undefined ? item : { item, text: toText(item) }));
  keyed.sort((a, b) => {
    spend(40);
    return compare(a?.text, b?.text);
  });
  return keyed.map((entry) => entry?.item);
}

/** Where `splice` starts and ends. */
function spliced(items: Value[], args: Value[]): [from: number, to: number] {
  const from = position(items, args[0]);
  return [from, args.length === 1 ? items.length : from + Math.max(toInteger(args[1]), 0)];
}

function toSpliced(items: Value[], args: Value[]): Value[] {
  const [from, to] = spliced(items, args);
  return paid(items, args.length).slice(0, from).concat(args.slice(2), items.slice(to));
}

const reverse = (items: Value[]) => paid(items).toReversed();
const lengthWith = (items: Value[], added: Value[]) => items.length + added.length;

export const ARRAY_METHODS = [
  arrayMethod("map(item => value)", "array", "A list of what the function gives for each item.", map),
  arrayMethod("filter(item => test)", "same", "The items that pass.", (items, [f]) => paid(items.filter(visitor(f)))),
  arrayMethod("find(item => test)", "item", "The first item that passes.", (items, [f]) => items.find(visitor(f))),
  arrayMethod("findLast(item => test)", "item", "The last item that passes.", (items, [f]) =>
    items.findLast(visitor(f)),
  ),
  arrayMethod("findIndex(item => test)", "integer", "The index of the first item that passes, or -1.", (items, [f]) =>
    items.findIndex(visitor(f)),
  ),
  arrayMethod(
    "findLastIndex(item => test)",
    "integer",
    "The index of the last item that passes, or -1.",
    (items, [f]) => items.findLastIndex(visitor(f)),
  ),
  arrayMethod("some(item => test)", "boolean", "Whether any item passes.", (items, [f]) => items.some(visitor(f))),
  arrayMethod("every(item => test)", "boolean", "Whether all items pass.", (items, [f]) => items.every(visitor(f))),
  arrayMethod("reduce((result, item) => next, start?)", "any", "Folds the items into one value.", (items, args) =>
    reduce(items, args, 1),
  ),
  arrayMethod(
    "reduceRight((result, item) => next, start?)",
    "any",
    "Folds the items from the last to the first.",
    (items, args) => reduce(items, args, -1),
  ),
  arrayMethod("flat(depth?)", "array", "The list with inner lists opened up.", (items, [depth = 1]) =>
    flatten(items, toInteger(depth)),
  ),
  arrayMethod("flatMap(item => list)", "array", "Maps, then opens up the results.", (items, args) =>
    flatten(map(items, args), 1),
  ),
  arrayMethod("includes(value, from?)", "boolean", "Whether the list holds the value.", includes),
  arrayMethod("indexOf(value, from?)", "integer", "The first index of the value, or -1.", (items, [sought, from]) =>
    indexOf(items, sought, position(items, from), 1),
  ),
  arrayMethod("lastIndexOf(value, from?)", "integer", "The last index of the value, or -1.", lastIndexOf),
  arrayMethod("at(index)", "item", "The item at an index; -1 is the last.", (items, [index]) =>
    items.at(toNumber(index)),
  ),
  arrayMethod("slice(start?, end?)", "same", "A part of the list; a negative index counts from the end.", slice),
  arrayMethod("concat(...lists)", "array", "The list followed by other lists or values.", (items, others) =>
    flatten([items, ...others], 1),
  ),
  arrayMethod("join(separator?)", "string", "The items as one text.", (items, [separator = ","]) =>
    joinItems(items, toText(separator)),
  ),
  arrayMethod("toString()", "string", "The items, joined by commas.", toText),
  arrayMethod("sort(compare?)", "same", "A sorted copy: as text, or by a function such as (a, b) => a - b.", sort),
  arrayMethod("toSorted(compare?)", "same", "The same as sort.", sort),
  arrayMethod("reverse()", "same", "A copy in reverse order.", reverse),
  arrayMethod("toReversed()", "same", "The same as reverse.", reverse),
  arrayMethod("with(index, value)", "array", "A copy with one item replaced.", (items, [index, value]) =>
    paid(items).with(toNumber(index), value),
  ),
  arrayMethod(
    "fill(value, start?, end?)",
    "array",
    "A copy with items replaced by the value.",
    (items, [value, start, end]) => paid(items).slice().fill(value, toNumber(start), optionalNumber(end)),
  ),
  arrayMethod("toSpliced(start, count?, ...items)", "array", "A copy with items removed or inserted.", toSpliced),
  arrayMethod("splice(start, count?)", "same", "The items that toSpliced would remove.", (items, args) =>
    slice(items, spliced(items, args)),
  ),
  arrayMethod("pop()", "item", "The last item. The list stays as it is.", (items) => items.at(-1)),
  arrayMethod("shift()", "item", "The first item. The list stays as it is.", (items) => items[0]),
  arrayMethod(
    "push(...items)",
    "integer",
    "Only the new length. For the longer list, write [...list, item].",
    lengthWith,
  ),
  arrayMethod(
    "unshift(...items)",
    "integer",
    "Only the new length. For the longer list, write [item, ...list].",
    lengthWith,
  ),
  arrayMethod("keys()", "array", "A list of the indexes.", (items) => [...paid(items).keys()]),
  arrayMethod("values()", "same", "The list itself.", (items) => items),
  arrayMethod("entries()", "array", "A list of [index, item] pairs.", (items) => [
    ...paid(items, items.length * 6).entries(),
  ]),
];
