import { quoteLongNumbers } from "@signalbox/model";
import { allocate, currentScope, fail, makeFields, makeList, makeText, scan, spend } from "../runtime/budget.ts";
import { stringify } from "../runtime/json.ts";
import { Pattern } from "../runtime/pattern.ts";
import {
  checkDepth,
  type Fields,
  fieldNames,
  isFields,
  readMember,
  toFieldName,
  toInteger,
  toNumber,
  toText,
  type Value,
  writeField,
} from "../runtime/values.ts";
import { fromBase64, toBase64 } from "./bytes.ts";
import { globalEntry } from "./entry.ts";
import { transformed } from "./strings.ts";

function parseJson([source, reviver]: Value[]): Value {
  const text = scan(toText(source), 5);
  let nested = 0;
  let commas = 0;
  let fields = 0;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === "{" || character === "[") nested++;
    else if (character === ",") commas++;
    else if (character === ":") fields++;
  }
  const parts = 1 + nested * 4 + commas;
  // So many fields to a bracket mean a large object, which is a hash table.
  const hashed = Math.max(fields - nested * 16, 0);
  spend(400 + fields * 100 + hashed * 250 + parts * (typeof reviver === "function" ? 150 : 15));
  allocate(text.length + parts * 14 + fields * 24);
  try {
    return JSON.parse(
      quoteLongNumbers(text),
      typeof reviver === "function" ? (name, value) => reviver([name, value]) : undefined,
    );
  } catch (error) {
    // The host's message quotes the text, which may be a secret.
    throw error instanceof SyntaxError ? new Error("JSON.parse was given text that is not JSON.") : error;
  }
}

/** Applies the second argument of `JSON.stringify`: a function, or a list of the names to keep. */
function replaced(name: string, original: Value, replacer: Value, depth: number): Value {
  checkDepth(depth);
  const value = typeof replacer === "function" ? replacer([name, original]) : original;
  if (Array.isArray(value)) {
    makeList(value.length);
    return value.map((item, index) => replaced(toText(index), item, replacer, depth + 1));
  }
  if (!isFields(value)) return value;
  const names = Array.isArray(replacer) ? replacer.map(toFieldName) : fieldNames(value);
  const result: Fields = {};
  makeFields(names.length + 1);
  for (const field of names) writeField(result, field, replaced(field, readMember(value, field), replacer, depth + 1));
  return result;
}

function stringifyJson([value, replacer, space]: Value[]): Value {
  const replaces = typeof replacer === "function" || Array.isArray(replacer);
  const spaces = typeof space === "number" ? Math.min(Math.max(toInteger(space), 0), 10) : 0;
  const indent = typeof space === "string" ? scan(space).slice(0, 10) : " ".repeat(spaces);
  return stringify(replaces ? replaced("", value, replacer, 0) : value, indent);
}

const coder = (signature: string, help: string, workPerCharacter: number, code: (text: string) => string) =>
  globalEntry(signature, "string", help, ([text]) => {
    spend(200);
    return transformed(toText(text), workPerCharacter, code);
  });

const encodeBase64 = (text: string): string => toBase64(new TextEncoder().encode(text));
const decodeBase64 = (text: string): string => new TextDecoder().decode(fromBase64(text));

/** What would make a link, an image, emphasis, code, a heading or a quote. An underscore inside a word makes none. */
const MARKUP = /[\\`*[\]~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=^ {0,3})(?:>|#(?=#* ))/gmu;

export const escapeMarkdown = (text: string): string =>
  transformed(text, 2, () =>
    text.replace(MARKUP, (character) => {
      spend(60);
      return `\\${character}`;
    }),
  );

export function escapeHtml(text: string): string {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };
  return transformed(text, 2, () =>
    text.replace(/[&<>"']/g, (character) => {
      spend(60);
      return entities[character] ?? character;
    }),
  );
}

function randomText(length: number, alphabet: string): string {
  makeText(length);
  spend(length * 100);
  return Array.from({ length }, () => alphabet[Math.floor(currentScope().random() * alphabet.length)]).join("");
}

function uuid(): string {
  const hex = (length: number) => randomText(length, "0123456789abcdef");
  return `${hex(8)}-${hex(4)}-4${hex(3)}-${randomText(1, "89ab")}${hex(3)}-${hex(12)}`;
}

function randomId([length = 16]: Value[]): string {
  const count = toInteger(length);
  if (count < 1 || count > 1000) fail("An id has from 1 to 1,000 characters.");
  return randomText(count, "0123456789abcdefghijklmnopqrstuvwxyz");
}

const fromCodes = (character: (code: number) => string) => (codes: Value[]) => {
  makeList(codes.length * 3);
  return codes.map((code) => character(toNumber(code))).join("");
};

export const ENCODING_GLOBALS = [
  globalEntry("String(value)", "string", "The value as text.", (args) => (args.length > 0 ? toText(args[0]) : "")),
  globalEntry(
    "String.fromCharCode(...codes)",
    "string",
    "Text from UTF-16 code units.",
    fromCodes(String.fromCharCode),
  ),
  globalEntry(
    "String.fromCodePoint(...codes)",
    "string",
    "Text from Unicode code points.",
    fromCodes(String.fromCodePoint),
  ),
  globalEntry("Boolean(value)", "boolean", "Whether the value counts as true.", ([value]) => Boolean(value)),
  globalEntry("RegExp(pattern, flags?)", "any", "A regular expression from text.", ([source = "", flags = ""]) =>
    source instanceof Pattern ? fail("RegExp takes its pattern as text.") : Pattern.from(toText(source), toText(flags)),
  ),
  globalEntry("JSON.stringify(value, replacer?, indent?)", "string", "The value as JSON text.", stringifyJson),
  globalEntry("JSON.parse(text, reviver?)", "any", "The value that a JSON text holds.", parseJson),
  coder("encodeURIComponent(text)", "Escapes text for one part of a URL.", 45, encodeURIComponent),
  coder("decodeURIComponent(text)", "Undoes encodeURIComponent.", 10, decodeURIComponent),
  coder("encodeURI(url)", "Escapes a whole URL.", 45, encodeURI),
  coder("decodeURI(url)", "Undoes encodeURI.", 10, decodeURI),
  coder("base64Encode(text)", "Text, as UTF-8, in base64.", 2, encodeBase64),
  coder("base64Decode(base64)", "The UTF-8 text that base64 or base64url holds.", 16, decodeBase64),
  coder("btoa(text)", "Latin-1 text in base64.", 4, (text) => btoa(text)),
  coder("atob(base64)", "The Latin-1 text that base64 holds.", 8, (text) => atob(text)),
  globalEntry("escapeHtml(text)", "string", "Text that is safe in HTML and in its quoted attributes.", ([text]) =>
    escapeHtml(toText(text ?? "")),
  ),
  globalEntry("uuid()", "string", "A random UUID, version 4.", uuid),
  globalEntry("randomId(length?)", "string", "Random digits and small letters, 16 by default.", randomId),
];
