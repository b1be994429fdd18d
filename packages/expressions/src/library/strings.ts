import { allocate, joinTexts, makeText, scan, touch } from "../runtime/budget.ts";
import { optionalNumber, toInteger, toNumber, toText, type Value } from "../runtime/values.ts";
import { stringMethod } from "./entry.ts";
import { compareInLocale, scanAccents, toLocale } from "./locales.ts";
import { SEARCHING_METHODS } from "./searching.ts";

/** A part of a text shares its characters. */
function partOf(text: string): string {
  allocate(32);
  return touch(text);
}

/** Runs a host function whose result is at most a few times as long as its input. */
export function transformed(text: string, workPerCharacter: number, transform: (text: string) => string): string {
  makeText(text.length);
  const result = transform(scan(text, workPerCharacter));
  makeText(Math.max(result.length - text.length, 0));
  return result;
}

const changeCase = (text: string, change: (text: string) => string) =>
  transformed(text, /\P{ASCII}/u.test(scan(text)) ? 20 : 1, change);

function padding(text: string, [length, filler = " "]: Value[]): string {
  const missing = Math.max(toInteger(length) - text.length, 0);
  const fill = touch(toText(filler));
  makeText(fill === "" ? 0 : missing);
  return "".padEnd(missing, fill);
}

function repeat(text: string, [count]: Value[]): string {
  const times = toInteger(count);
  makeText(text === "" || times < 0 ? 0 : text.length * times);
  return text.repeat(times);
}

function normalize(text: string, [form = "NFC"]: Value[]): string {
  const name = toText(form);
  // A compatibility form can make 18 characters of one.
  if (name.includes("K")) allocate(text.length * 36);
  return transformed(scanAccents(text, 20), 20, () => text.normalize(name));
}

export const STRING_METHODS = [
  stringMethod("at(index)", "string", "The character at an index; -1 is the last.", (text, [index]) =>
    partOf(text).at(toNumber(index)),
  ),
  stringMethod("charAt(index)", "string", "The character at an index, or empty text.", (text, [index]) =>
    partOf(text).charAt(toNumber(index)),
  ),
  stringMethod("charCodeAt(index)", "integer", "The UTF-16 code unit at an index.", (text, [index]) =>
    touch(text).charCodeAt(toNumber(index)),
  ),
  stringMethod("codePointAt(index)", "integer", "The Unicode code point at an index.", (text, [index]) =>
    touch(text).codePointAt(toNumber(index)),
  ),
  stringMethod(
    "slice(start, end?)",
    "string",
    "A part of the text; a negative index counts from the end.",
    (text, [start, end]) => partOf(text).slice(toNumber(start), optionalNumber(end)),
  ),
  stringMethod("substring(start, end?)", "string", "The part between two indexes.", (text, [start, end]) =>
    partOf(text).substring(toNumber(start), optionalNumber(end)),
  ),
  stringMethod("substr(start, length?)", "string", "A part of a given length.", (text, [start, length]) =>
    partOf(text).substr(toNumber(start), optionalNumber(length)),
  ),
  stringMethod("toUpperCase()", "string", "The text in capitals.", (text) =>
    changeCase(text, () => text.toUpperCase()),
  ),
  stringMethod("toLowerCase()", "string", "The text in small letters.", (text) =>
    changeCase(text, () => text.toLowerCase()),
  ),
  stringMethod("toLocaleUpperCase(locale?)", "string", "The text in a language's capitals.", (text, [locale]) =>
    transformed(scanAccents(text, 0), 40, () => text.toLocaleUpperCase(toLocale(locale))),
  ),
  stringMethod("toLocaleLowerCase(locale?)", "string", "The text in a language's small letters.", (text, [locale]) =>
    transformed(scanAccents(text, 0), 40, () => text.toLocaleLowerCase(toLocale(locale))),
  ),
  stringMethod("trim()", "string", "The text without white space at either end.", (text) => scan(partOf(text)).trim()),
  stringMethod("trimStart()", "string", "The text without white space at its start.", (text) =>
    scan(partOf(text)).trimStart(),
  ),
  stringMethod("trimEnd()", "string", "The text without white space at its end.", (text) =>
    scan(partOf(text)).trimEnd(),
  ),
  stringMethod("padStart(length, filler?)", "string", "The text, filled at its start to a length.", (text, args) =>
    joinTexts(padding(text, args), text),
  ),
  stringMethod("padEnd(length, filler?)", "string", "The text, filled at its end to a length.", (text, args) =>
    joinTexts(text, padding(text, args)),
  ),
  stringMethod("repeat(count)", "string", "The text, so many times over.", repeat),
  stringMethod("concat(...texts)", "string", "The text followed by others.", (text, others) =>
    others.map(toText).reduce(joinTexts, text),
  ),
  stringMethod("normalize(form?)", "string", "The text in a Unicode normal form.", normalize),
  stringMethod(
    "localeCompare(other, locale?, options?)",
    "integer",
    "Negative, zero or positive, by alphabetical order.",
    (text, [other, locale, options]) => compareInLocale(text, toText(other), locale, options),
  ),
  stringMethod("toString()", "string", "The text itself.", (text) => text),
  ...SEARCHING_METHODS,
];
