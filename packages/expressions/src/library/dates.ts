import { DURATION_UNITS, MILLISECONDS_IN } from "@signalbox/model";
import { calendarNamed, endOf } from "@signalbox/model/calendar";
import { properZone, readTime } from "@signalbox/model/time";
import { DateTime, type DateTimeUnit } from "luxon";
import { currentScope, fail, makeFields, makeText, remember, spend } from "../runtime/budget.ts";
import { isMissing, kindOf, toNumber, toText, type Value } from "../runtime/values.ts";
import { globalEntry, type Returns } from "./entry.ts";
import { toLocale } from "./locales.ts";

const UTC = "utc";
const UNITS: DateTimeUnit[] = ["year", "quarter", "month", "week", "day", "hour", "minute", "second", "millisecond"];
const LONGEST_TEXT = 100;
const quoted = (text: string) => JSON.stringify(text.slice(0, 40));

function findZone(name: string): string | undefined {
  // A named zone's offsets come from Intl, which is slow.
  spend(35_000);
  return remember(`zone ${name}`, 400_000, () => properZone(name));
}

function toZone(value: Value): string {
  if (isMissing(value)) {
    spend(2500);
    return UTC;
  }
  const name = toText(value);
  return findZone(name) ?? fail(`${quoted(name)} is not a time zone. Write one such as "Europe/Paris".`);
}

function toUnit(value: Value): DateTimeUnit {
  const name = toText(value);
  const unit = UNITS.find((known) => name === known || name === `${known}s`);
  return unit ?? fail(`${quoted(name)} is not a unit of time. Use ${UNITS.map((known) => `${known}s`).join(", ")}.`);
}

function readDate(value: Value, zone: string): DateTime | undefined {
  const time = typeof value === "string" ? readTime(value, zone, findZone) : value;
  return typeof time === "number" ? DateTime.fromMillis(time, { zone, locale: toLocale(null) }) : undefined;
}

function toDate(value: Value, zone: Value): DateTime {
  const date = readDate(value, toZone(zone));
  if (date?.isValid) return date;
  const found = typeof value === "string" ? quoted(value) : kindOf(value);
  return fail(`Expected a date such as "2030-01-31T09:00:00Z", not ${found}. dateParse reads other forms.`);
}

function toIso(date: DateTime): string {
  makeText(100);
  return date.toISO() ?? fail("The date is out of range.");
}

function add([date, amount, unit, zone]: Value[]): string {
  const count = toNumber(amount ?? undefined);
  if (!Number.isFinite(count)) fail(`The amount to add must be a number, not ${kindOf(amount)}.`);
  spend(8000);
  return toIso(toDate(date, zone).plus({ [toUnit(unit)]: count }));
}

function addWorking([date, amount, unit, name]: Value[]): string {
  const value = toNumber(amount ?? undefined);
  if (!(Number.isFinite(value) && value >= 0)) fail("The working time to add must be a number, zero or more.");
  const plural = `${toUnit(unit)}s`;
  const known = DURATION_UNITS.find((one) => one === plural) ?? fail("Working time is counted in weeks at most.");
  const calendar = toText(name ?? fail("workingAdd needs the name of a calendar."));
  const { calendars } = currentScope();
  const { timezone } = calendarNamed(calendar, calendars);
  const start = toDate(date, timezone).toMillis();
  const end = endOf({ value, unit: known, calendar }, start, calendars);
  spend(Math.ceil((end - start) / MILLISECONDS_IN.days) * (known === "days" || known === "weeks" ? 100 : 40_000));
  return toIso(toDate(end, timezone));
}

function difference([later, earlier, unit, zone]: Value[]): Value {
  if (isMissing(earlier)) return null;
  const name = toUnit(unit ?? "milliseconds");
  spend(12_000);
  return toDate(later, zone).diff(toDate(earlier, zone), name).as(name);
}

function format([date, layout, zone, locale]: Value[]): string {
  const tokens = toText(layout ?? fail('dateFormat needs a format such as "yyyy-MM-dd".'));
  if (tokens.length > 1000) fail("A date's format may have at most 1,000 characters.");
  // Other libraries' "YYYY-MM-DD" would give "YYYY-03-Mar 31, 2024".
  if (/YY/.test(tokens.replace(/'[^']*'/g, ""))) fail('In a format, the year is yyyy and the day is dd: "yyyy-MM-dd".');
  // Names, zones and a locale's own layouts each go through Intl.
  const slow = tokens.match(isMissing(locale) ? /[DtTfF]+|Z{4,}/g : /([a-z])\1*/gi)?.length ?? 0;
  spend(tokens.length * 100 + slow * 40_000);
  const text = toDate(date, zone).toFormat(tokens, { locale: toLocale(locale) });
  makeText(text.length);
  return text;
}

/** Luxon reads with a backtracking pattern made of the tokens, so they are few and simple. */
const READABLE_TOKEN = /^(yy|yyyy|M{1,4}|dd?|HH?|hh?|mm?|ss?|SSS|a|Z{1,3}|E{3,4})$/;
const MOST_READ_TOKENS = 12;

function parse([source, layout, zone, locale]: Value[]): string {
  const [text, written] = [toText(source), toText(layout)];
  if (Math.max(text.length, written.length) > LONGEST_TEXT) fail(`dateParse reads at most ${LONGEST_TEXT} characters.`);
  const tokens: string[] = written.replace(/'[^']*'/g, " ").match(/([a-z])\1*/gi) ?? [];
  const unreadable = tokens.find((token) => !READABLE_TOKEN.test(token));
  if (unreadable) fail(`dateParse cannot read ${quoted(unreadable)}. Put plain letters in single quotes.`);
  if (tokens.length > MOST_READ_TOKENS || !tokens.some((token) => token.startsWith("y"))) {
    fail(`dateParse needs a format with a year and at most ${MOST_READ_TOKENS} parts, such as "dd/MM/yyyy".`);
  }
  spend(isMissing(locale) ? 20_000 : 400_000);
  const date = DateTime.fromFormat(text, written, { zone: toZone(zone), locale: toLocale(locale) });
  return date.isValid ? toIso(date) : fail(`${quoted(text)} is not a date in the format ${quoted(written)}.`);
}

function parts([value, zone]: Value[]): Value {
  const { year, month, day, hour, minute, second, millisecond, weekday, weekNumber: week } = toDate(value, zone);
  makeFields(9);
  return { year, month, day, hour, minute, second, millisecond, weekday, week };
}

function edge(side: "startOf" | "endOf") {
  return ([date, unit, zone]: Value[]) => {
    spend(12_000);
    return toIso(toDate(date, zone)[side](toUnit(unit)));
  };
}

const parseMilliseconds = ([value]: Value[]): number => readTime(toText(value), toZone(null), findZone) ?? Number.NaN;

/** A missing date gives null, as a method of a missing value does. */
const ofDate = (signature: string, returns: Returns, help: string, run: (args: Value[]) => Value) =>
  globalEntry(signature, returns, help, (args) => (isMissing(args[0]) ? null : run(args)));

export const DATE_GLOBALS = [
  globalEntry("now(zone?)", "string", "The present time.", ([zone]) => toIso(toDate(currentScope().now, zone))),
  ofDate("dateAdd(date, amount, unit, zone?)", "string", "A later date, or an earlier one for a negative amount.", add),
  ofDate(
    "workingAdd(date, amount, unit, calendar)",
    "string",
    "A date so much working time later, by the named calendar.",
    addWorking,
  ),
  ofDate(
    "dateDiff(later, earlier, unit?, zone?)",
    "number",
    "The time between two dates, with decimals; in milliseconds by default.",
    difference,
  ),
  ofDate(
    "dateStartOf(date, unit, zone?)",
    "string",
    "The start of a date's day, week, month or other unit.",
    edge("startOf"),
  ),
  ofDate(
    "dateEndOf(date, unit, zone?)",
    "string",
    "The last millisecond of a date's day, week, month or other unit.",
    edge("endOf"),
  ),
  ofDate(
    "dateFormat(date, format, zone?, locale?)",
    "string",
    'A date as text, in a format such as "d MMM yyyy, HH:mm".',
    format,
  ),
  ofDate("dateParse(text, format, zone?, locale?)", "string", 'Reads a date in a format such as "dd/MM/yyyy".', parse),
  ofDate(
    "dateParts(date, zone?)",
    "object",
    "A date's year, month, day, hour, minute, second, millisecond, weekday (1 is Monday) and week.",
    parts,
  ),
  ofDate("dateIso(date, zone?)", "string", "A date, or milliseconds since 1970, as ISO 8601 text.", ([date, zone]) =>
    toIso(toDate(date, zone)),
  ),
  globalEntry("Date.now()", "integer", "The present time in milliseconds since 1970.", () => currentScope().now),
  globalEntry(
    "Date.parse(text)",
    "integer",
    "An ISO 8601 or email date in milliseconds since 1970.",
    parseMilliseconds,
  ),
];
