import { z } from "zod";
import { nameSchema } from "./names.ts";

export const MILLISECONDS_IN = {
  milliseconds: 1,
  seconds: 1000,
  minutes: 60_000,
  hours: 3_600_000,
  days: 86_400_000,
  weeks: 604_800_000,
} as const;
export type DurationUnit = keyof typeof MILLISECONDS_IN;
export const DURATION_UNITS = Object.keys(MILLISECONDS_IN) as [DurationUnit, ...DurationUnit[]];

const LONGEST = 1000 * 365 * MILLISECONDS_IN.days;

export const durationSchema = z
  .strictObject({ value: z.number().nonnegative(), unit: z.enum(DURATION_UNITS) })
  .refine(({ value, unit }) => !(value * MILLISECONDS_IN[unit] > LONGEST), "must be at most 1,000 years");
/** How long something waits, which can count only the open time of a calendar. */
export const workingDurationSchema = durationSchema.safeExtend({ calendar: nameSchema.optional() });
export interface Duration {
  value: number;
  unit: DurationUnit;
  calendar?: string;
}

export const toMilliseconds = ({ value, unit }: Duration): number => Math.ceil(value * MILLISECONDS_IN[unit]);

export const describeDuration = ({ value, unit, calendar }: Duration): string =>
  `${value} ${calendar === undefined ? "" : "working "}${value === 1 ? unit.slice(0, -1) : unit}`;

const UNIT_OF = { ms: "milliseconds", s: "seconds", m: "minutes", h: "hours", d: "days", w: "weeks" } as const;
const BRIEF = /^(\d{1,9}(?:\.\d{1,9})?)(ms|s|m|h|d|w)$/;

/** A duration where only text will do, as in a query. */
export const briefDurationSchema = z
  .string()
  .regex(BRIEF, "must be a number and a unit, such as 90s, 30m, 12h, 3d or 2w");

export function readBriefDuration(text: string): Duration | undefined {
  const [, value, unit] = BRIEF.exec(text) ?? [];
  return unit ? { value: Number(value), unit: UNIT_OF[unit as keyof typeof UNIT_OF] } : undefined;
}
