import { Fault } from "../fault.ts";
import type { Json } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { closingQuote, quoteLongNumbers } from "./long-numbers.ts";
import { describeSyntaxError } from "./syntax-error.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });
const [QUOTE, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"[]{}'].map((c) => c.charCodeAt(0));

/** Without its byte order mark. */
export function toText(source: string | Uint8Array, what: string): string {
  if (typeof source === "string") return source.startsWith("\uFEFF") ? source.slice(1) : source;
  try {
    return utf8.decode(source);
  } catch {
    throw new Fault("malformed-json", `${what} is not UTF-8 text. Save or send it as UTF-8.`, 400);
  }
}

export function textWithinLimit(source: string | Uint8Array, what: string): string {
  if (source.length > LIMITS.valueBytes) throw new Fault("too-large", `${what} is larger than 16 MiB.`, 413);
  return toText(source, what);
}

export const tooDeep = (what: string) =>
  new Fault("too-deep", `${what} is nested more than ${LIMITS.jsonDepth} levels deep.`, 400);

export const malformed = (what: string, cause: string) =>
  new Fault("malformed-json", `${what} is not valid JSON: ${cause}.`, 400);

/** Looks at the text, because parsing megabytes of brackets first would take seconds and gigabytes. */
function nestsDeeperThan(text: string, limit: number): boolean {
  if (text.length <= limit) return false;
  let depth = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === QUOTE) i = closingQuote(text, i);
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++depth > limit) return true;
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
  }
  return false;
}

/**
 * Reads JSON that a user wrote or sent, or throws a Fault that says what is wrong and where. `what` begins the
 * message. `envelope` is the number of levels around the user's values, which do not count towards the limit.
 */
export function readJson(source: string | Uint8Array, what = "The file", envelope = 0): Json {
  const text = textWithinLimit(source, what);
  if (nestsDeeperThan(text, LIMITS.jsonDepth + envelope)) throw tooDeep(what);
  try {
    return JSON.parse(quoteLongNumbers(text));
  } catch {
    throw malformed(what, describeSyntaxError(text));
  }
}
