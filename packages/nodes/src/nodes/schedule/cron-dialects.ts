interface Field {
  first: number;
  last: number;
  names?: string[];
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");

/** From the last field to the first, since the seconds may be left out. */
const FIELDS: Field[] = [
  { first: 0, last: 6, names: WEEKDAYS },
  { first: 1, last: 12, names: MONTHS },
  { first: 1, last: 31 },
  { first: 0, last: 23 },
  { first: 0, last: 59 },
  { first: 0, last: 59 },
];

function numberOf(word: string, { first, names }: Field): number {
  const index = names?.findIndex((name) => name.slice(0, 3) === word.toLowerCase()) ?? -1;
  return index < 0 ? Number(word) : first + index;
}

/** Lists the values of a range that goes round the end, such as `22-2` or `FRI-MON`. */
function unwrapped(part: string, field: Field): string {
  const [, start = "", end = "", step = "1"] = /^(\w+)-(\w+)(?:\/([1-9]\d*))?$/.exec(part) ?? [];
  const [from, to] = [numberOf(start, field), numberOf(end, field)];
  if (!(field.first <= to && to < from && from <= field.last)) return part;
  const size = field.last - field.first + 1;
  const values = Array.from(
    { length: to + size - from + 1 },
    (_, i) => field.first + ((from - field.first + i) % size),
  );
  return values.filter((_, i) => i % Number(step) === 0).join();
}

function plainField(written: string, field: Field | undefined): string {
  if (!field) return written;
  const short = written.replace(/[a-z]{4,}/gi, (word) =>
    field.names?.some((name) => name.startsWith(word.toLowerCase())) ? word.slice(0, 3) : word,
  );
  return short.replace(/[^,]+/g, (part) => unwrapped(part, field));
}

/** Rewrites what other schedulers take and croner does not: names in full, and ranges that go round the end. */
export const plainCron = (cron: string): string =>
  cron
    .trim()
    .split(/\s+/)
    .map((written, i, all) => plainField(written, FIELDS[all.length - 1 - i]))
    .join(" ");
