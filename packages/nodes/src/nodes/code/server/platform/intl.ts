/** `Intl`, and the methods of dates, numbers, texts and lists that follow a locale. */
export const INTL = `({ ask, compare }) => {
  const listOf = (locales) => (locales === undefined ? [] : [].concat(locales).map(String));
  const recipeOf = (kind, locales, options) => JSON.stringify([kind, listOf(locales), options ?? {}]);
  function typed(value) {
    if (typeof value === "object" && value?.[Symbol.iterator]) return { list: Array.from(value, String) };
    const plain = typeof value === "object" ? Number(value) : value;
    return [typeof plain, Object.is(plain, -0) ? "-0" : String(plain)];
  }
  const format = (recipe, method, ...args) => ask("format", recipe, method, args.map(typed));

  const PLAIN_ORDER = recipeOf("Collator");
  const NOT_PLAIN = /[^ \\-./0-9A-Za-z]/;
  const lowered = new Map();
  /** In small letters, or null if the text has a character whose code does not give its place in English. */
  function sortKey(text) {
    let key = lowered.get(text);
    if (key === undefined) {
      if (lowered.size > 200000) lowered.clear();
      lowered.set(text, (key = NOT_PLAIN.test(text) ? null : text.toLowerCase()));
    }
    return key;
  }
  function inOrder(recipe, a, b) {
    if (a === b) return 0;
    // Asking Node takes ten times as long, and a sort asks very often.
    const left = recipe === PLAIN_ORDER ? sortKey(a) : null;
    const right = left && sortKey(b);
    if (right && left !== right) return left < right ? -1 : 1;
    // A null character counts for nothing, and would end the text on its way out.
    return compare(recipe, a.replaceAll("\\0", ""), b.replaceAll("\\0", ""));
  }

  const FORMATS = "format formatToParts formatRange formatRangeToParts";
  const KINDS = {
    DateTimeFormat: FORMATS,
    NumberFormat: FORMATS,
    RelativeTimeFormat: "format formatToParts",
    ListFormat: "format formatToParts",
    PluralRules: "select selectRange",
    DisplayNames: "of",
    Segmenter: "segment",
    Collator: "compare",
  };
  const Intl = {
    getCanonicalLocales: (locales) => ask("canonicalLocales", listOf(locales)),
    supportedValuesOf: (key) => ask("supportedValues", key),
  };
  for (const [kind, methods] of Object.entries(KINDS)) {
    Intl[kind] = function (locales, options) {
      const made = Object.create((new.target ?? Intl[kind]).prototype);
      const recipe = recipeOf(kind, locales, options);
      const resolved = format(recipe, "resolvedOptions");
      const define = (name, value) => Object.defineProperty(made, name, { value });
      define("resolvedOptions", () => ({ ...resolved }));
      for (const method of methods.split(" ")) {
        // Only the first two, since map passes a third.
        define(method, method === "compare" ? (a, b) => inOrder(recipe, String(a), String(b)) : (a, b) => format(recipe, method, a, b));
      }
      return made;
    };
    Intl[kind].supportedLocalesOf = (locales) => ask("supportedLocales", kind, listOf(locales));
  }

  return {
    Intl,
    Date: (date, method, locales, options) => ask("formatDate", method, date.getTime(), listOf(locales), options ?? {}),
    Number: (number, _, locales, options) => format(recipeOf("NumberFormat", locales, options), "format", number.valueOf()),
    Array: (list, _, locales, options) => list.map((item) => item?.toLocaleString(locales, options)).join(),
    String: (text, method, locales) => ask("changeCase", method, String(text), listOf(locales)),
    compareText: (text, _, other, locales, options) =>
      inOrder(locales === undefined && !options ? PLAIN_ORDER : recipeOf("Collator", locales, options), String(text), String(other)),
  };
}`;
