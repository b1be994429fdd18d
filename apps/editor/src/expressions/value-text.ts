import { analyzeTemplate, hasExpression } from "@signalbox/expressions";
import { isJsonObject, isSameJson, type Json, quoteLongNumbers } from "@signalbox/model";

// Any JSON value is typed into one box. Text that is JSON gives that value and all else is text, so 42 is a number,
// "42" is text and hello needs no quotes. Inside JSON an expression stands as it is: unquoted and unescaped.

/** Stands in for an expression while JSON is read or written. Private-use characters pass through both unchanged. */
const PLACEHOLDER = /\uE000(\d+)\uE001/g;
const STRING_OR_PLACEHOLDER = /"(?:[^"\\]|\\.)*"|\uE000\d+\uE001/g;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi;

function hideExpressions(text: string, hidden: string[]): string {
  let rest = 0;
  let result = "";
  for (const { from, to } of analyzeTemplate(text).expressions) {
    result += `${text.slice(rest, from)}\uE000${hidden.push(text.slice(from, to)) - 1}\uE001`;
    rest = to;
  }
  return result + text.slice(rest);
}

/** Whether a number in it would be rounded, as one with very many decimals would. */
function losesDigits(json: string): boolean {
  const significant = (number: string) => number.replace(/e.*|\./gi, "").replace(/^0+|0+$/g, "");
  return (quoteLongNumbers(json).match(STRING_OR_NUMBER) ?? []).some(
    (token) => !token.startsWith('"') && significant(token) !== significant(String(Number(token))),
  );
}

function readJson(json: string): Json | undefined {
  try {
    const value: Json = JSON.parse(quoteLongNumbers(json));
    return losesDigits(json) ? undefined : value;
  } catch {
    return undefined;
  }
}

function readJsonWithExpressions(text: string): Json | undefined {
  const hidden: string[] = [];
  const json = hideExpressions(text, hidden)
    .replace(STRING_OR_PLACEHOLDER, (token) => (token.startsWith('"') ? token : `"${token}"`))
    .replace(PLACEHOLDER, (whole, index) => JSON.stringify(hidden[index] ?? whole).slice(1, -1));
  return readJson(json);
}

/** The value that the box holds; undefined if it is empty. */
export function readValue(text: string): Json | undefined {
  if (text === "") return undefined;
  if (text.trimStart().startsWith("{{")) return text;
  if (!hasExpression(text)) return orText(readJson(text), text);
  // Pasted JSON escapes the quotes in its expressions, which then parse only once it has been read.
  const plain = analyzeTemplate(text).errors.length > 0 ? readJson(text) : undefined;
  return plain ?? orText(readJsonWithExpressions(text), text);
}

const orText = (value: Json | undefined, text: string) => (value === undefined ? text : value);

function writeJsonWithExpressions(value: Json): string {
  const hidden: string[] = [];
  const json = JSON.stringify(value, (_, part) => (typeof part === "string" ? hideExpressions(part, hidden) : part), 2);
  const unquoted =
    typeof value === "string"
      ? json
      : json.replace(STRING_OR_PLACEHOLDER, (token) =>
          /^"\uE000\d+\uE001"$/.test(token) ? token.slice(1, -1) : token,
        );
  return unquoted.replace(PLACEHOLDER, (whole, index) => hidden[index] ?? whole);
}

/** The plainest text that reads back as the value. */
export function writeValue(value: Json | undefined): string {
  if (value === undefined) return "";
  if (typeof value === "string" && readValue(value) === value) return value;
  const text = writeJsonWithExpressions(value);
  if (isSameJson(readValue(text), value)) return text;
  // Only broken expressions and the placeholder's own characters get here. Escaped braces are read as plain JSON.
  const plain = JSON.stringify(value, null, 2);
  return isSameJson(readValue(plain), value) ? plain : plain.replace(/(?<=\{)\{/g, "\\u007b");
}

/** What the box holds, in a word. */
export function kindOfValue(value: Json): string {
  if (typeof value === "string") return "text";
  if (Array.isArray(value)) return "list";
  return isJsonObject(value) ? "object" : value === null ? "null" : typeof value;
}

/** Why text that looks like an object or a list was kept as text. */
export function valueWarning(text: string): string | undefined {
  if (!/^\s*(\[|\{(?!\{))/.test(text) || typeof readValue(text) !== "string") return undefined;
  return losesDigits(text)
    ? "Kept as text: a number in it has too many digits. Put that number in quotes."
    : "Kept as text, because it is not valid JSON. Names and text need double quotes.";
}
