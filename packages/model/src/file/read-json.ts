import { Fault } from "../fault.ts";
import type { Json } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { quoteLongNumbers } from "./long-numbers.ts";
import { describeSyntaxError } from "./syntax-error.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\[]{}'].map((c) => c.charCodeAt(0));

/** Without its byte order mark. */
export function toText(source: string | Uint8Array, what: string): string {
  if (typeof source === "string") return source.startsWith("\uFEFF") ? source.slice(1) : source;
  try {
    return utf8.decode(source);
  } catch {
    throw new Fault("malformed-json", `${what} is not UTF-8 text. Save or send it as UTF-8.`, 400);
  }
}

/** Looks at the text, because parsing megabytes of brackets first would take seconds and gigabytes. */
function nestsDeeperThan(text: string, limit: number): boolean {
  if (text.length <= limit) return false;
  let depth = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === QUOTE) {
      for (i++; i < text.length && text.charCodeAt(i) !== QUOTE; i++) if (text.charCodeAt(i) === BACKSLASH) i++;
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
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
  if (source.length > LIMITS.valueBytes) throw new Fault("too-large", `${what} is larger than 16 MiB.`, 413);
  const text = toText(source, what);
  if (nestsDeeperThan(text, LIMITS.jsonDepth + envelope)) {
    throw new Fault("too-deep", `${what} is nested more than ${LIMITS.jsonDepth} levels deep.`, 400);
  }
  try {
    const value: Json = JSON.parse(text);
    const exact = quoteLongNumbers(text);
    return exact.length === text.length ? value : JSON.parse(exact);
  } catch {
    throw new Fault("malformed-json", `${what} is not valid JSON: ${describeSyntaxError(text)}.`, 400);
  }
}
