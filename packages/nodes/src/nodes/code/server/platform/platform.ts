import { BYTES } from "./bytes.ts";
import { CLONE } from "./clone.ts";
import { INTL } from "./intl.ts";
import { URLS } from "./url.ts";

/*
 * What the sandbox has besides the language, as source text to run in it. Each piece of code starts in a fresh runtime,
 * where compiling costs more than most code takes to run. So code gets only the set-ups that it could reach, and they
 * compile a part only once it is used.
 */

export const PLATFORM_PARTS: Record<string, string> = { BYTES, CLONE, INTL, URLS };

const PART_OF_GLOBAL = {
  Intl: "INTL",
  URL: "URLS",
  URLSearchParams: "URLS",
  structuredClone: "CLONE",
  atob: "BYTES",
  btoa: "BYTES",
  TextEncoder: "BYTES",
  TextDecoder: "BYTES",
  crypto: "BYTES",
};

const SET_UPS = [
  {
    neededBy: new RegExp(Object.keys(PART_OF_GLOBAL).join("|")),
    source: `for (const [name, inPart] of Object.entries(${JSON.stringify(PART_OF_GLOBAL)})) {
      const set = (value) => define(globalThis, name, value)[name];
      Object.defineProperty(globalThis, name, { get: () => set(part(inPart)[name]), set, configurable: true });
    }`,
  },
  {
    neededBy: /locale/i,
    source: `function inLocale(type, handler, ...methods) {
      for (const method of methods) {
        define(type.prototype, method, function (a, b, c) { return part("INTL")[handler](this, method, a, b, c); });
      }
    }
    inLocale(Date, "Date", "toLocaleString", "toLocaleDateString", "toLocaleTimeString");
    inLocale(String, "compareText", "localeCompare");
    inLocale(String, "String", "toLocaleUpperCase", "toLocaleLowerCase");
    inLocale(Number, "Number", "toLocaleString");
    inLocale(BigInt, "Number", "toLocaleString");
    inLocale(Array, "Array", "toLocaleString");`,
  },
  {
    // QuickJS seeds its own by the clock.
    neededBy: /random|Math(?!\.)/,
    source: `let fractions = [];
    Math.random = () => fractions.pop() ?? (fractions = ask("randomFractions")).pop();`,
  },
  {
    neededBy: /JSON(?!\.stringify)/,
    source: `JSON.parse = (text, reviver) => 
      parse(/\\d{16}/.test(text) ? ask("quoteLongNumbers", String(text)) : text, reviver);`,
  },
  {
    neededBy: /Big(Int|Uint)|\b\d\w*n\b/,
    source: `define(BigInt.prototype, "toJSON", function () {
      return Number.isSafeInteger(Number(this)) ? Number(this) : String(this);
    });`,
  },
];

/** Code that makes up names as it runs could reach anything. */
const COMPUTES_NAMES = /\b(globalThis|eval|Function|this)\b|\]\s*(\?\.)?\(/;

/** A function that prepares the sandbox for this code, or undefined if the code needs nothing. */
export function platformFor(code: string): string | undefined {
  const needed = COMPUTES_NAMES.test(code) ? SET_UPS : SET_UPS.filter(({ neededBy }) => neededBy.test(code));
  if (needed.length === 0) return undefined;
  return `(function (host, compare, compile) {
    "use strict";
    const { parse, stringify } = JSON;
    function ask(...request) {
      const { value, error } = parse(host(stringify(request)));
      if (!error) return value;
      throw Object.assign(new (globalThis[error.name] ?? Error)(error.message), { name: error.name });
    }
    const parts = {};
    const part = (name) => (parts[name] ??= compile(name)({ ask, compare }));
    const define = (owner, name, value) => Object.defineProperty(owner, name, { value, writable: true, configurable: true });
    ${needed.map(({ source }) => source).join("\n")}
  })`;
}
