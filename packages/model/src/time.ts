import { DateTime } from "luxon";
import { z } from "zod";

const LONGEST_TIME = 100;
const properZones = new Map<string, string>();

/** A zone's one proper name, since luxon keeps every name that it is given for good. Undefined if there is no such zone. */
export function properZone(name: string): string | undefined {
  const key = name.toLowerCase();
  try {
    const zone =
      properZones.get(key) ?? new Intl.DateTimeFormat("en-US", { timeZone: name }).resolvedOptions().timeZone;
    properZones.set(key, zone);
    return zone;
  } catch {
    return undefined;
  }
}

/** A year first, since luxon would put a bare time of day on the machine's today. */
const DAY = String.raw`(?<day>\d{4}(?:-[\dW-]+|\d{4})?)`;
const CLOCK = String.raw`(?:T| +)(?<clock>\d[\d:.,]*)`;
const OFFSET = String.raw`(?: ?(?:UTC|GMT)?(?<offset>[+-]\d\d(?::?\d\d)?)(?: [A-Z]{3,5})?| ?(?<utc>Z|UTC|GMT))`;
/** As RFC 9557 and Java write it, or after a space. */
const ZONE = String.raw`(?: ?\[!?(?<bracketed>[\w/:+-]+)\]| (?<named>[A-Z]+/[\w/+-]+))`;
const ISO_TIME = new RegExp(String.raw`^${DAY}(?:${CLOCK}${OFFSET}?)?${ZONE}?(?:\[u-ca=(?:iso8601|gregory)\])?$`, "i");

/**
 * The one reader of times that users give: ISO 8601 as programs and databases write it, and the dates of email and HTTP.
 * An offset fixes the instant. Without one, the time is in the zone that it names, or else in `zone`.
 */
export function readTime(written: string, zone = "utc", findZone = properZone): number | undefined {
  if (written.length > LONGEST_TIME) return undefined;
  const text = written.trim();
  const parts = ISO_TIME.exec(text)?.groups;
  let time: DateTime;
  if (parts) {
    const { day = "", clock, utc, offset = utc ? "Z" : "", bracketed, named = bracketed } = parts;
    const ownZone = named === undefined || (offset && /^[+-]/.test(named)) ? zone : findZone(named);
    if (ownZone === undefined) return undefined;
    time = DateTime.fromISO(clock ? `${day}T${clock}${offset}` : day, { zone: offset ? "utc" : ownZone });
  } else time = DateTime.fromRFC2822(text.replace(/ UTC$/, " GMT"), { zone: "utc" });
  return time.isValid ? time.toMillis() : undefined;
}

/** Text that `readTime` reads. It stays text, as it was given. */
export const timeSchema = z
  .string()
  .refine((text) => readTime(text) !== undefined, "must be an ISO 8601 time such as 2030-01-31T09:00:00Z");

/** The instant of a time that has passed `timeSchema`. */
export const instantOf = (time: string): number => readTime(time) ?? Number.NaN;
