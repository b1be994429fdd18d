import { allocate, fail, joinTexts, makeFields, makeList, scan, spend, touch } from "../runtime/budget.ts";
import { type Match, Pattern } from "../runtime/pattern.ts";
import { optionalNumber, readMember, toNumber, toText, type Value } from "../runtime/values.ts";
import { stringMethod } from "./entry.ts";

/** V8's search is linear for a part up to this long; past it, and backwards, it may try the part at every place. */
const LONGEST_LINEAR_PART = 250;

/** Pays for looking for a part in a text. */
function sought(text: string, value: Value, backwards = false): string {
  const part = plainPart(value);
  const tries = Math.max(text.length - part.length, 0);
  spend(
    touch(text).length * (part.length > 1 ? 3 : 1) +
      (backwards || part.length > LONGEST_LINEAR_PART ? tries * part.length : 0),
  );
  return part;
}

function plainPart(value: Value): string {
  return value instanceof Pattern ? fail("This method looks for text. Use /pattern/.test(text).") : scan(toText(value));
}

function* occurrences(text: string, target: Value): Generator<Match, void> {
  if (target instanceof Pattern) return yield* target.matches(text);
  const part = sought(text, target);
  for (let from = text.indexOf(part); from >= 0; from = text.indexOf(part, from + (part.length || 1))) {
    spend(40);
    yield { from, to: from + part.length, texts: [part] };
    if (from === text.length) return;
  }
}

/** Fills in `$1`, `$<name>`, `$&` and their kin. */
function expand(template: string, text: string, { from, to, texts, named }: Match): string {
  if (!scan(template).includes("$")) return template;
  let result = "";
  let done = 0;
  for (const { 0: mark, index } of scan(template, 10).matchAll(
    named ? /\$([$&`']|\d\d?|<[^>]{0,1000}>)/g : /\$([$&`']|\d\d?)/g,
  )) {
    spend(150);
    const code = mark.slice(1);
    const group = (digits: string, rest: string) =>
      Number(digits) > 0 && Number(digits) < texts.length ? (texts[Number(digits)] ?? "") + rest : undefined;
    let filled: string;
    if (code === "$") filled = "$";
    else if (code === "&") filled = text.slice(from, to);
    else if (code === "`") filled = text.slice(0, from);
    else if (code === "'") filled = text.slice(to);
    else if (code.startsWith("<")) filled = toText(readMember(named, code.slice(1, -1)) ?? "");
    else filled = group(code, "") ?? group(code.charAt(0), code.slice(1)) ?? mark;
    result = joinTexts(joinTexts(result, template.slice(done, index)), filled);
    done = index + mark.length;
  }
  return joinTexts(result, template.slice(done));
}

function replace(text: string, target: Value, replacement: Value, all: boolean): string {
  const fill = typeof replacement === "function" ? replacement : toText(replacement);
  let result = "";
  let done = 0;
  for (const match of occurrences(text, target)) {
    const { from, to, texts, named } = match;
    const filled =
      typeof fill === "string"
        ? expand(fill, text, match)
        : toText(fill([...texts, from, text, ...(named ? [named] : [])]));
    allocate(32);
    result = joinTexts(joinTexts(result, text.slice(done, from)), filled);
    done = to;
    if (!all) break;
  }
  return joinTexts(result, text.slice(done));
}

function split(text: string, [separator, limit]: Value[]): Value[] {
  const most = limit === undefined ? Number.POSITIVE_INFINITY : toNumber(limit) >>> 0;
  if (separator === undefined) return [text].slice(0, most);
  if (separator === "") {
    makeList(Math.min(text.length, most) * 2);
    return scan(text, 4).split("", Math.min(text.length, most));
  }
  const parts: Value[] = [];
  let done = 0;
  for (const { from, to, texts } of occurrences(text, separator)) {
    if (text === "" || parts.length >= most) return parts.slice(0, most);
    if (to === done || from === text.length) continue;
    allocate(40 * texts.length);
    parts.push(text.slice(done, from), ...texts.slice(1));
    done = to;
  }
  parts.push(text.slice(done));
  return parts.slice(0, most);
}

const toPattern = (value: Value, flags = ""): Pattern =>
  value instanceof Pattern ? value : Pattern.from(value === undefined ? "" : toText(value), flags);

function everywhere<Target extends Value>(target: Target, method: string): Target {
  return target instanceof Pattern && !target.global
    ? fail(`${method} needs a regular expression with the g flag.`)
    : target;
}

export function matchResult(text: string, match: Match | undefined): Value {
  if (!match) return null;
  makeFields(3 + (match.named ? match.texts.length : 0));
  return Object.assign(match.texts, { index: match.from, input: text, groups: match.named });
}

function match(text: string, [target]: Value[]): Value {
  const pattern = toPattern(target);
  if (!pattern.global) return matchResult(text, pattern.first(text));
  const found = Array.from(pattern.matches(text), ({ texts }) => texts[0]);
  return found.length > 0 ? found : null;
}

export const SEARCHING_METHODS = [
  stringMethod("includes(part, from?)", "boolean", "Whether the text holds the part.", (text, [part, from]) =>
    text.includes(sought(text, part), optionalNumber(from)),
  ),
  stringMethod("startsWith(part, from?)", "boolean", "Whether the text starts with the part.", (text, [part, from]) =>
    touch(text).startsWith(plainPart(part), optionalNumber(from)),
  ),
  stringMethod("endsWith(part, end?)", "boolean", "Whether the text ends with the part.", (text, [part, end]) =>
    touch(text).endsWith(plainPart(part), optionalNumber(end)),
  ),
  stringMethod("indexOf(part, from?)", "integer", "Where the part first stands, or -1.", (text, [part, from]) =>
    text.indexOf(sought(text, part), optionalNumber(from)),
  ),
  stringMethod("lastIndexOf(part, from?)", "integer", "Where the part last stands, or -1.", (text, [part, from]) =>
    text.lastIndexOf(sought(text, part, true), optionalNumber(from)),
  ),
  stringMethod("split(separator, limit?)", "texts", "The pieces between a text or a regular expression.", split),
  stringMethod(
    "replace(target, replacement)",
    "string",
    "Replaces the first match, or all with the g flag.",
    (text, [target, replacement]) => replace(text, target, replacement, target instanceof Pattern && target.global),
  ),
  stringMethod("replaceAll(target, replacement)", "string", "Replaces every match.", (text, [target, replacement]) =>
    replace(text, everywhere(target, "replaceAll"), replacement, true),
  ),
  stringMethod(
    "match(pattern)",
    "texts",
    "The first match and its groups, or all matches with the g flag; else null.",
    match,
  ),
  stringMethod("matchAll(pattern)", "array", "A list of every match, each with its groups.", (text, [target]) =>
    Array.from(everywhere(toPattern(target, "g"), "matchAll").matches(text), (found) => matchResult(text, found)),
  ),
  stringMethod(
    "search(pattern)",
    "integer",
    "Where the first match starts, or -1.",
    (text, [target]) => toPattern(target).first(text)?.from ?? -1,
  ),
];
