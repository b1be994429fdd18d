import { LIMITS } from "./limits.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const MAY_BE_SPELLED_OUT = /[\0-\x07\v\x0e-\x1f\ud800-\udfff]/;
/** What `\u0000` has more than the character that it stands for. */
const SPELLING = 5;
/** Below this, starting a search takes longer than looking at each character. */
const WORTH_SEARCHING = 24;
const LARGEST = LIMITS.valueBytes;
const REMEMBERED = { shortest: 16_384, most: 16 };

/** A long text is measured several times on its way through a step. It is kept only until other work gets its turn. */
const knownSizes = new Map<string, number>();

function count(text: string): number {
  let size = text.length;
  const first = size < WORTH_SEARCHING ? 0 : text.search(MAY_BE_SPELLED_OUT);
  if (first < 0) return size;
  for (let at = first; at < text.length && size <= LARGEST; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x20) size += code < 8 || code === 11 || code > 13 ? SPELLING : 0;
    else if (code < 0xd800 || code > 0xdfff) continue;
    else if ((text.codePointAt(at) as number) > 0xffff) at++;
    else size += SPELLING;
  }
  return size;
}

/**
 * The length of a text, in which each character that JSON spells out, as `\u0000`, counts as six. Quotes and line breaks
 * count as one, so that an ordinary text of 16 MiB fits in a value. It stops early once it is past that limit.
 */
export function textSize(text: string): number {
  if (text.length < REMEMBERED.shortest) return count(text);
  let size = knownSizes.get(text);
  if (size !== undefined) return size;
  size = count(text);
  if (knownSizes.size === 0) void Promise.resolve().then(() => knownSizes.clear());
  if (knownSizes.size === REMEMBERED.most) knownSizes.clear();
  knownSizes.set(text, size);
  return size;
}
