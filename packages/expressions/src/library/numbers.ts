import { currentScope, makeText, scan, spend } from "../runtime/budget.ts";
import { optionalNumber, toNumber, toText, type Value } from "../runtime/values.ts";
import { type Global, globalEntry, numberMethod, type Returns } from "./entry.ts";
import { formatNumber } from "./locales.ts";

/** At most about a thousand digits, each of which may take long division. */
function digits(text: string): string {
  spend(100 + text.length * 40);
  makeText(text.length);
  return text;
}

export const NUMBER_METHODS = [
  numberMethod("toFixed(decimals?)", "string", "The number as text with so many decimals.", (number, [decimals]) =>
    digits(number.toFixed(toNumber(decimals))),
  ),
  numberMethod(
    "toPrecision(digits?)",
    "string",
    "The number as text with so many significant digits.",
    (number, [count]) => digits(number.toPrecision(optionalNumber(count))),
  ),
  numberMethod("toExponential(decimals?)", "string", "The number as text in exponent form.", (number, [decimals]) =>
    digits(number.toExponential(optionalNumber(decimals))),
  ),
  numberMethod("toString(radix?)", "string", "The number as text, in base 10 or another.", (number, [radix]) => {
    if (Math.abs(number) > Number.MAX_SAFE_INTEGER) spend(2000);
    return digits(number.toString(optionalNumber(radix)));
  }),
  numberMethod(
    "toLocaleString(locale?, options?)",
    "string",
    "The number as a locale writes it, with the options of Intl.NumberFormat.",
    (number, [locale, options]) => digits(formatNumber(number, locale, options)),
  ),
];

type OfOneNumber = { [Name in keyof Math]: Math[Name] extends (x: number) => number ? Name : never }[keyof Math] &
  string;

function math(name: OfOneNumber, help: string, returns: Returns = "number"): Global {
  const apply: (x: number) => number = Math[name];
  return globalEntry(`Math.${name}(x)`, returns, help, ([x]) => apply(toNumber(x)));
}

/** Folds, since a spread list may have more items than the host takes as arguments. */
const fold = (pick: (a: number, b: number) => number, start: number) => (args: Value[]) =>
  args.reduce<number>((result, arg) => pick(result, toNumber(arg)), start);

const parsing = (prefix: string) => [
  globalEntry(
    `${prefix}parseInt(text, radix?)`,
    "integer",
    "The whole number at the start of a text.",
    ([text, radix]) => Number.parseInt(scan(toText(text), 4), toNumber(radix)),
  ),
  globalEntry(`${prefix}parseFloat(text)`, "number", "The number at the start of a text.", ([text]) =>
    Number.parseFloat(scan(toText(text), 4)),
  ),
];

export const NUMBER_GLOBALS = [
  globalEntry("Number(value)", "number", "The value as a number.", (args) => (args.length > 0 ? toNumber(args[0]) : 0)),
  ...parsing(""),
  ...parsing("Number."),
  globalEntry("isNaN(value)", "boolean", "Whether the value cannot be read as a number.", ([value]) =>
    Number.isNaN(toNumber(value)),
  ),
  globalEntry("isFinite(value)", "boolean", "Whether the value can be read as a finite number.", ([value]) =>
    Number.isFinite(toNumber(value)),
  ),
  globalEntry("Number.isNaN(value)", "boolean", "Whether the value is NaN.", ([value]) => Number.isNaN(value)),
  globalEntry("Number.isFinite(value)", "boolean", "Whether the value is a finite number.", ([value]) =>
    Number.isFinite(value),
  ),
  globalEntry("Number.isInteger(value)", "boolean", "Whether the value is a whole number.", ([value]) =>
    Number.isInteger(value),
  ),
  globalEntry(
    "Number.isSafeInteger(value)",
    "boolean",
    "Whether the value is a whole number that is held exactly.",
    ([value]) => Number.isSafeInteger(value),
  ),
  globalEntry(
    "Number.MAX_SAFE_INTEGER",
    "integer",
    "The largest whole number that is held exactly.",
    Number.MAX_SAFE_INTEGER,
  ),
  globalEntry(
    "Number.MIN_SAFE_INTEGER",
    "integer",
    "The smallest whole number that is held exactly.",
    Number.MIN_SAFE_INTEGER,
  ),
  globalEntry("Number.MAX_VALUE", "number", "The largest number.", Number.MAX_VALUE),
  globalEntry("Number.EPSILON", "number", "The gap between 1 and the next number.", Number.EPSILON),
  math("round", "The nearest whole number.", "integer"),
  math("floor", "Rounds down.", "integer"),
  math("ceil", "Rounds up.", "integer"),
  math("trunc", "Drops the decimals.", "integer"),
  math("sign", "-1, 0 or 1.", "integer"),
  math("abs", "The number without its sign."),
  globalEntry(
    "Math.min(...numbers)",
    "number",
    "The smallest of the numbers.",
    fold(Math.min, Number.POSITIVE_INFINITY),
  ),
  globalEntry(
    "Math.max(...numbers)",
    "number",
    "The largest of the numbers.",
    fold(Math.max, Number.NEGATIVE_INFINITY),
  ),
  globalEntry("Math.random()", "number", "A random number from 0 up to 1.", () => currentScope().random()),
  globalEntry("Math.pow(x, y)", "number", "x to the power of y.", ([x, y]) => toNumber(x) ** toNumber(y)),
  globalEntry("Math.hypot(...numbers)", "number", "The root of the sum of the squares.", (args) =>
    Math.hypot(...args.map(toNumber)),
  ),
  math("sqrt", "The square root."),
  math("cbrt", "The cube root."),
  math("exp", "e to the power of x."),
  math("log", "The natural logarithm."),
  math("log2", "The logarithm to base 2."),
  math("log10", "The logarithm to base 10."),
  math("sin", "The sine of an angle in radians."),
  math("cos", "The cosine of an angle in radians."),
  math("tan", "The tangent of an angle in radians."),
  math("asin", "The inverse sine."),
  math("acos", "The inverse cosine."),
  math("atan", "The inverse tangent."),
  globalEntry("Math.atan2(y, x)", "number", "The angle of a point.", ([y, x]) => Math.atan2(toNumber(y), toNumber(x))),
  globalEntry("Math.PI", "number", "The ratio of a circle's circumference to its diameter.", Math.PI),
  globalEntry("Math.E", "number", "The base of the natural logarithm.", Math.E),
  globalEntry("Math.LN2", "number", "The natural logarithm of 2.", Math.LN2),
  globalEntry("Math.LN10", "number", "The natural logarithm of 10.", Math.LN10),
  globalEntry("Math.SQRT2", "number", "The square root of 2.", Math.SQRT2),
];
