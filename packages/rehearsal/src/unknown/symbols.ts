import { isJsonObject, type Json, MILLISECONDS_IN } from "@signalbox/model";

/*
 * Data that a rehearsal does not have is a symbol: text such as `⟨start.payload.orderId⟩`, which says where the value
 * comes from. It passes through the engine as any text does, so two keys made from the same data still match.
 */

const SYMBOLS = /⟨[^⟨⟩]*⟩/g;
const ONE_SYMBOL = /^⟨[^⟨⟩]*⟩$/;
/** Ends the name of a computed value, and tells apart what one expression made of different inputs. */
const STAMPS = / #[\da-z]+(?=[^⟨⟩]*⟩)/g;

/** A timer of this length stands for one whose length is unknown. */
export const UNKNOWN_LENGTH = 999 * 365 * MILLISECONDS_IN.days + 1;

export const symbol = (name: string): string => `⟨${name.replace(/[⟨⟩]/g, "")}⟩`;
export const METADATA = symbol("run.metadata");
export const isSymbol = (value: unknown): value is string => typeof value === "string" && ONE_SYMBOL.test(value);
export const fieldOf = (whole: string, steps: readonly string[]): string =>
  symbol([whole.slice(1, -1), ...steps].join("."));

export const symbolsIn = (value: Json): string[] => JSON.stringify(value).match(SYMBOLS)?.map(unescaped) ?? [];
const unescaped = (inJson: string): string => (inJson.includes("\\") ? inJson.replace(/\\(["\\])/g, "$1") : inJson);

export const replaceSymbols = (text: string, replacement: (found: string) => string): string =>
  text.replace(SYMBOLS, replacement);

/** Whether it is a symbol, or text with one in it. */
export const isUnknown = (value: unknown): value is string => typeof value === "string" && value.includes("⟨");

export function holdsUnknown(value: Json | undefined): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).some(holdsUnknown);
  return isUnknown(value);
}

/** The result of an expression on unknown data. The same expression on the same data gives the same symbol. */
export function computedSymbol(source: string, inputs: Json): string {
  const prefix = symbol(`${source.replace(/\s+/g, " ")} #`).slice(0, -1);
  // A value that is worked out from its own last value keeps its name, or no two rounds of a cycle would be alike.
  const own = symbolsIn(inputs).find((input) => input.startsWith(prefix));
  if (own) return own;
  let hash = 0;
  for (const character of JSON.stringify(inputs)) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  return `${prefix}${hash.toString(36)}⟩`;
}

export const withoutStamps = (text: string): string => text.replace(STAMPS, "");
export const isComputed = (text: string): boolean => withoutStamps(text) !== text;

/** A copy with each text in it changed. */
export function mapTexts(value: Json, change: (text: string) => Json): Json {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, mapTexts(field, change)]));
}
