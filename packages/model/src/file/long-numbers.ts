import { isJsonObject, type Json, type JsonObject } from "../json.ts";

// A whole number past 2^53 is nearly always an id, and a rounded id names something else. So it is kept as text.

const LONG_DIGITS = /^-?[1-9]\d{15,}$/;
/** Not where a name belongs, since quotes there would make invalid JSON valid. */
const LONG_DIGITS_IN_JSON = /(?<![\w."+-])-?[1-9]\d{15,}(?![\d.eE]|\s*:)/g;
/** Written out, V8 skips through a text with it. With a count in braces it tries each place, twenty times as slowly. */
const SIXTEEN_DIGITS = new RegExp("\\d".repeat(16));
const BACKSLASH = 92;

/** Whether a value is the text that a whole number past 2^53 is read as. */
export const isLongNumber = (value: unknown): value is string =>
  typeof value === "string" && LONG_DIGITS.test(value) && !Number.isSafeInteger(Number(value));

/** Where the quote stands that closes the text which opens at `start`, or the end of the JSON if none does. */
export function closingQuote(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json.charCodeAt(end - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return json.length;
}

/** Puts quotes around each whole number past 2^53 that is written as plain digits. Invalid JSON stays invalid. */
export function quoteLongNumbers(json: string): string {
  if (!SIXTEEN_DIGITS.test(json)) return json;
  let quoted = "";
  let copied = 0;
  let nextQuote = json.indexOf('"');
  let lastTextEnd = -1;
  for (const { 0: digits, index } of json.matchAll(LONG_DIGITS_IN_JSON)) {
    while (nextQuote >= 0 && nextQuote < index) {
      lastTextEnd = closingQuote(json, nextQuote);
      nextQuote = json.indexOf('"', lastTextEnd + 1);
    }
    if (index < lastTextEnd || Number.isSafeInteger(Number(digits))) continue;
    quoted += `${json.slice(copied, index)}"${digits}"`;
    copied = index + digits.length;
  }
  return quoted + json.slice(copied);
}

const BOUND = /^(minimum|maximum|exclusiveM(in|ax)imum|multipleOf|m(in|ax)(Length|Items|Contains|Properties))$/;
const HOLDS_DATA = /^(const|enum|default|examples?)$/;
const HOLDS_NAMES = /^(properties|patternProperties|dependentSchemas|\$defs|definitions|schemas|responses)$/;

function restoreBounds(part: Json, hasKeywords: boolean): Json {
  if (Array.isArray(part)) return part.map((item) => restoreBounds(item, true));
  if (!isJsonObject(part)) return part;
  const fields = Object.entries(part).map(([name, value]) => {
    if (!hasKeywords) return [name, restoreBounds(value, true)];
    if (isLongNumber(value) && BOUND.test(name)) return [name, Number(value)];
    return [name, HOLDS_DATA.test(name) ? value : restoreBounds(value, !HOLDS_NAMES.test(name))];
  });
  return Object.fromEntries(fields);
}

/** Makes the bounds in a JSON Schema or an OpenAPI document, such as a 64-bit integer's `maximum`, numbers again. */
export const withNumericBounds = (document: JsonObject): JsonObject => restoreBounds(document, true) as JsonObject;
