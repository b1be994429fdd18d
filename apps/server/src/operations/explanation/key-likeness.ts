/* How two keys that were probably meant to be the same differ. */

const withoutSpaces = (key: string) => key.replace(/[\s\p{Cf}]/gu, "");
const withoutForm = (key: string) => withoutSpaces(key).normalize("NFKC");
const withoutCase = (key: string) => withoutForm(key).toLowerCase();
const withoutZeros = (key: string) => withoutCase(key).replace(/(?<!\d)0+(?=\d)/g, "");
const withoutLeadingMarks = (key: string) => key.replace(/^[^\p{L}\p{N}]+/u, "");
const withoutMarks = (key: string) => withoutZeros(key).replace(/[^\p{L}\p{N}]/gu, "");

/** Each forgives all that those before it do. */
const LENIENCIES: [difference: string, loosen: (key: string) => string][] = [
  ["spaces or invisible characters", withoutSpaces],
  ["Unicode form: they look alike, but are made of different characters", withoutForm],
  ["upper and lower case", withoutCase],
  ["leading zeros", withoutZeros],
];

/** Whether one key is the other with something in front, cut where a word or a number begins. */
function hasPrefix(longer: string, shorter: string): boolean {
  if (shorter === "" || !longer.endsWith(shorter)) return false;
  const seam = longer.slice(-shorter.length - 1).slice(0, 2);
  return !/^(\p{L}{2}|\d{2})$/u.test(seam);
}

/** Too few letters tell orders from invoices, and are no slip. */
const FEWEST_LETTERS = 3;

/** Whether two neighbours are swapped or, in keys that share a number, one letter is wrong, missing or too many. */
function hasTypo(a: string, b: string): boolean {
  const numbers = (key: string) => key.match(/\d+/g)?.join();
  if (numbers(a) !== numbers(b) || [a, b].every((key) => key.replace(/\P{L}/gu, "").length < FEWEST_LETTERS))
    return false;
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const agreeAfter = (inA: number, inB: number) => a.slice(start + inA) === b.slice(start + inB);
  if (a[start] === b[start + 1] && a[start + 1] === b[start] && agreeAfter(2, 2)) return true;
  return numbers(a) !== undefined && (agreeAfter(1, 1) || agreeAfter(1, 0) || agreeAfter(0, 1));
}

/** What the keys differ in, as words for a sentence; undefined if they are simply different keys. */
export function keyDifference(sent: string, awaited: string): string | undefined {
  const found = LENIENCIES.find(([, loosen]) => loosen(sent) === loosen(awaited));
  if (found) return found[0];
  const [a, b] = [withoutZeros(sent), withoutZeros(awaited)];
  const isTailOf = (longer: string, shorter: string) =>
    hasPrefix(longer, shorter) || hasPrefix(longer, withoutLeadingMarks(shorter));
  if (isTailOf(a, b) || isTailOf(b, a)) return "a prefix";
  if (withoutMarks(a) !== "" && withoutMarks(a) === withoutMarks(b)) return "punctuation";
  return hasTypo(a, b) ? "a mistyped letter" : undefined;
}

/** The number that a key ends in, and what stands before it. */
function splitAtNumber(key: string): { prefix: string; digits: string } {
  const start = key.split("").findLastIndex((character) => !/\d/.test(character)) + 1;
  return { prefix: key.slice(0, start), digits: key.slice(start) };
}

/** Keys worth looking up: the one sent tidied, and its number written as each of the examples is. */
export function respellings(sent: string, examples: string[]): string[] {
  const tidy = withoutSpaces(sent);
  const { digits } = splitAtNumber(tidy);
  const number = withoutZeros(digits);
  const recast = [{ prefix: "", digits: "" }, ...examples.map(splitAtNumber)].flatMap((example) =>
    [number, number.padStart(example.digits.length, "0")].map((padded) => example.prefix + padded),
  );
  const cased = [tidy, sent.trim()].flatMap((key) => [key, key.toLowerCase(), key.toUpperCase()]);
  const forms = ["NFC", "NFD", "NFKC"].map((form) => tidy.normalize(form));
  const all = [...cased, ...forms, withoutLeadingMarks(tidy), ...(digits ? [digits, ...recast] : [])];
  return [...new Set(all)].filter((key) => key !== sent && key !== "");
}

/** A piece of the key that its near misses are likely to hold as it is. */
export const telltale = (key: string): string | undefined =>
  withoutZeros(key)
    .match(/\d+|[a-z]+/g)
    ?.reduce(moreTelling);

/** A number says more than a word, and a long one more than a short one. */
function moreTelling(best: string, next: string): string {
  const weight = (piece: string) => piece.length * (/\d/.test(piece) ? 10 : 1);
  return weight(next) > weight(best) ? next : best;
}
