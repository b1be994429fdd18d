import { spend } from "../runtime/budget.ts";
import { Pattern } from "../runtime/pattern.ts";
import { toText, type Value } from "../runtime/values.ts";
import { ARRAY_METHODS } from "./arrays.ts";
import { COLLECTION_GLOBALS, hasField } from "./collections.ts";
import { DATE_GLOBALS } from "./dates.ts";
import { ENCODING_GLOBALS } from "./encodings.ts";
import type { Entry, Global } from "./entry.ts";
import { FORMAT_GLOBALS } from "./format-entries.ts";
import { NUMBER_GLOBALS, NUMBER_METHODS } from "./numbers.ts";
import { matchResult } from "./searching.ts";
import { STRING_METHODS } from "./strings.ts";

const byName = <Named extends Entry<unknown>>(entries: Named[]): ReadonlyMap<string, Named> =>
  new Map(entries.map((entry) => [entry.name, entry]));

const spendOnCall = (args: Value[]) => spend(16 + args.length * 4);

/** The call pays for itself, since a global may be passed on, as in `map(Number)`. */
function charging(entry: Global): Global {
  const { run } = entry;
  if (typeof run !== "function") return entry;
  return {
    ...entry,
    run: (args) => {
      spendOnCall(args);
      return run(args);
    },
  };
}

/** By their full names, such as `Math.round`. */
export const GLOBALS = byName(
  [
    ...DATE_GLOBALS,
    ...ENCODING_GLOBALS,
    ...FORMAT_GLOBALS,

    ...COLLECTION_GLOBALS,
    ...NUMBER_GLOBALS,
  ].map(charging),
);
export const GLOBAL_ROOTS: ReadonlySet<string> = new Set([...GLOBALS.keys()].map((name) => name.replace(/\..*/, "")));
export const METHODS = { string: byName(STRING_METHODS), number: byName(NUMBER_METHODS), array: byName(ARRAY_METHODS) };

/** What a call gives when the receiver has no method of that name. */
export const NO_METHOD = Symbol();

/** Looks a name up once, and gives the function that calls it on any receiver. */
export function methodNamed(name: string): (receiver: Value, args: Value[]) => Value | typeof NO_METHOD {
  const ofString = METHODS.string.get(name)?.run;
  const ofNumber = METHODS.number.get(name)?.run;
  const ofArray = METHODS.array.get(name)?.run;
  return (receiver, args) => {
    spendOnCall(args);
    if (ofString && typeof receiver === "string") return ofString(receiver, args);
    if (ofArray && Array.isArray(receiver)) return ofArray(receiver, args);
    if (ofNumber && typeof receiver === "number") return ofNumber(receiver, args);
    if (receiver instanceof Pattern && (name === "test" || name === "exec")) {
      const text = toText(args[0]);
      const match = receiver.first(text);
      return name === "test" ? match !== undefined : matchResult(text, match);
    }
    if (name === "hasOwnProperty") return hasField(receiver, args[0]);
    return name === "toString" ? toText(receiver) : NO_METHOD;
  };
}

/** For completion and the manual. */
export const FUNCTIONS = (["global", "string", "number", "array"] as const).flatMap((on) =>
  [...(on === "global" ? GLOBALS : METHODS[on]).values()].map(({ name, signature, help }) => ({
    name,
    on,
    signature,
    help,
  })),
);
