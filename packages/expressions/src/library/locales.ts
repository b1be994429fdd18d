import { fail, remember, scan, spend } from "../runtime/budget.ts";
import { stringify } from "../runtime/json.ts";
import { isMissing, toText, type Value } from "../runtime/values.ts";

/** Never the machine's own, so that the editor's preview and every instance agree. */
const DEFAULT_LOCALE = "en-US";
const INTL_SET_UP = 200_000;

export function toLocale(value: Value): string {
  if (isMissing(value)) return DEFAULT_LOCALE;
  spend(400);
  const locale = toText(value);
  return remember(`locale ${locale}`, INTL_SET_UP, () => {
    const [known] = /^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?$/i.test(locale)
      ? Intl.NumberFormat.supportedLocalesOf(locale)
      : [];
    return known ?? fail(`"${locale.slice(0, 40)}" is not a known locale. Write one such as "en-GB" or "de".`);
  });
}

/** Options reach the host as plain JSON. */
function intl<Made>(kind: new (locale: string, options: object) => Made, locale: Value, options: Value): Made {
  const tag = toLocale(locale);
  const json = stringify(options ?? {}) ?? "{}";
  return remember(`${kind.name} ${tag} ${json}`, INTL_SET_UP + json.length * 20, () => new kind(tag, JSON.parse(json)));
}

export function formatNumber(number: number, locale: Value, options: Value): string {
  spend(600);
  return intl(Intl.NumberFormat, locale, options).format(number);
}

/** Putting a run of accents in order takes the square of its length. */
export function scanAccents(text: string, workPerCharacter: number): string {
  scan(text, workPerCharacter);
  if (text.length > 64) for (const [run] of text.matchAll(/\p{M}{32,}/gu)) spend(run.length ** 2 * 4);
  return text;
}

export function compareInLocale(left: string, right: string, locale: Value, options: Value): number {
  spend(35);
  // Only a long text can have a long common start, which is what takes the time.
  for (const text of [left, right]) scanAccents(text, text.length > 64 ? 20 : 0.5);
  if (isMissing(locale) && isMissing(options)) return left.localeCompare(right, DEFAULT_LOCALE);
  return intl(Intl.Collator, locale, options).compare(left, right);
}
