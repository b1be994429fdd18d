const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
] as const;

/** A length of time in its largest units: "40 ms", "1.5 s", "2 h 5 min". */
export function formatDuration(milliseconds: number, parts: 1 | 2 = 2): string {
  const index = UNITS.findIndex(([, size]) => milliseconds >= size);
  const [large, small] = [UNITS[index], UNITS[index + 1]];
  if (!large) return `${Math.max(0, Math.floor(milliseconds))} ms`;
  if (parts === 2 && milliseconds < 10_000) return `${Math.floor(milliseconds / 100) / 10} s`;
  const whole = `${formatCount(Math.floor(milliseconds / large[1]))} ${large[0]}`;
  const rest = small && parts === 2 ? Math.floor((milliseconds % large[1]) / small[1]) : 0;
  return rest > 0 ? `${whole} ${rest} ${small?.[0]}` : whole;
}

/** "5 min ago", "in 1 d 23 h". What is to come is given more exactly, since someone may have to act before it. */
export function formatRelative(at: number, now: number): string {
  if (at - now >= 2000) return `in ${formatDuration(at - now, at - now < 3_600_000 ? 1 : 2)}`;
  return now - at < 5000 ? "just now" : `${formatDuration(now - at, 1)} ago`;
}

const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
export const formatDateTime = (at: string | number): string => dateTime.format(new Date(at));

export const formatCount: (count: number) => string = new Intl.NumberFormat("en").format;

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
