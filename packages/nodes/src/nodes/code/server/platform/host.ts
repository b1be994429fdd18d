import { createHash, createHmac, randomBytes, randomUUID } from "node:crypto";
import { quoteLongNumbers } from "@signalbox/model/long-numbers";

/*
 * What Code's `Intl`, `URL`, `crypto` and the like ask of Node. Each is a calculation that reaches nothing, and only JSON
 * text passes in and out. Bytes travel as Latin-1 text.
 */

/** Never the machine's own, so that every instance agrees. */
const DEFAULT_LOCALE = "en-US";
const MOST_FORMATTERS = 100;
const MOST_OPEN_DECODERS = 1000;
const URL_PARTS = "href origin protocol username password host hostname port pathname search hash".split(" ");

type Locales = string[];
type Options = Record<string, unknown>;
type Methods = Record<string, (...args: unknown[]) => unknown>;
/** A value with its type, since JSON has no NaN, BigInt or undefined. */
type Typed = [type: string, value: string];

const bytes = (latin1: string) => Buffer.from(latin1, "latin1");
const orDefault = (locales: Locales) => [...locales, DEFAULT_LOCALE];
const inUtc = (options: Options) => ({ timeZone: "UTC", ...options });

function untyped([type, value]: Typed): unknown {
  if (type === "undefined") return undefined;
  return type === "number" ? Number(value) : type === "bigint" ? BigInt(value) : value;
}

const INTL = Intl as unknown as Record<string, (new (locales: Locales, options: Options) => Methods) & Methods>;
const formatters = new Map<string, Methods>();

/** `recipe` is the JSON text of its kind, locales and options. */
function formatter(recipe: string): Methods {
  let made = formatters.get(recipe);
  if (!made) {
    const [kind, locales, options] = JSON.parse(recipe);
    made = new (INTL[kind] as (typeof INTL)[string])(orDefault(locales), inUtc(options));
    if (formatters.size >= MOST_FORMATTERS) formatters.clear();
    formatters.set(recipe, made);
  }
  return made;
}

export const compareTexts = (recipe: string, left: string, right: string) =>
  formatter(recipe).compare?.(left, right) as number;

const OPERATIONS = {
  quoteLongNumbers,
  randomUUID,
  randomBytes: (count: number) => randomBytes(Math.min(count, 65_536)).toString("latin1"),
  randomFractions: () =>
    Array.from(crypto.getRandomValues(new BigUint64Array(64)), (bits) => Number(bits >> 11n) / 2 ** 53),
  digest: (algorithm: string, data: string) => createHash(algorithm).update(bytes(data)).digest().toString("latin1"),
  hmac: (algorithm: string, key: string, data: string) =>
    createHmac(algorithm, bytes(key)).update(bytes(data)).digest().toString("latin1"),

  atob: (text: string) => atob(text),
  btoa: (text: string) => btoa(text),
  encode: (text: string) => Buffer.from(text).toString("latin1"),
  encodingNamed: (label: string) => new TextDecoder(label).encoding,

  url(href: string, base: string | null, changes: Record<string, string>) {
    const url = Object.assign(new URL(href, base ?? undefined), changes);
    return Object.fromEntries(URL_PARTS.map((part) => [part, url[part as "href"]]));
  },
  readQuery: (query: string) => [...new URLSearchParams(query)],
  writeQuery: (pairs: [string, string][]) => String(new URLSearchParams(pairs)),

  format(recipe: string, method: string, args: (Typed | { list: string[] })[]) {
    const result = formatter(recipe)[method]?.(...args.map((arg) => ("list" in arg ? arg.list : untyped(arg))));
    if (method !== "segment") return result;
    return Array.from(result as Intl.Segments, ({ segment, index, isWordLike }) => ({ segment, index, isWordLike }));
  },
  formatDate: (method: "toLocaleString", time: number | null, locales: Locales, options: Options) =>
    new Date(time ?? Number.NaN)[method](orDefault(locales), inUtc(options)),
  changeCase: (method: "toLocaleUpperCase", text: string, locales: Locales) => text[method](orDefault(locales)),
  supportedLocales: (kind: string, locales: Locales) => INTL[kind]?.supportedLocalesOf?.(locales),
  canonicalLocales: (locales: Locales) => Intl.getCanonicalLocales(locales),
  supportedValues: (key: "timeZone") => Intl.supportedValuesOf(key),
};

/** For one run of code: takes an operation's name and arguments, and gives its value or its error. */
export function createHost(): (request: string) => string {
  const openDecoders = new Map<number, InstanceType<typeof TextDecoder>>();
  function decode(id: number, encoding: string, options: Options, data: string, stream: boolean): string {
    const decoder = openDecoders.get(id) ?? new TextDecoder(encoding, options);
    openDecoders.delete(id);
    if (openDecoders.size >= MOST_OPEN_DECODERS)
      throw new RangeError("too many TextDecoders are in the middle of a stream");
    // Without `stream`, Node 20 reads windows-1252 as Latin-1, and loses the euro sign and curly quotes.
    const text = decoder.decode(bytes(data), { stream: stream || encoding === "windows-1252" });
    if (stream) openDecoders.set(id, decoder);
    return text;
  }
  return (request) => {
    try {
      const [name, ...args] = JSON.parse(request);
      const operation = name === "decode" ? decode : OPERATIONS[name as keyof typeof OPERATIONS];
      return JSON.stringify({ value: Reflect.apply(operation, undefined, args) });
    } catch (error) {
      const { name, message } = error as Error;
      return JSON.stringify({ error: { name, message } });
    }
  };
}
