import { type Actor, DURATION_UNITS, describeDuration, MILLISECONDS_IN } from "@signalbox/model";

/** In quotes, with what could not be seen escaped. */
export const quoted = (text: string): string => JSON.stringify(text);

export const onKey = (key: string | null): string => (key === null ? "without a key" : `on the key ${quoted(key)}`);

/** Roughly, in the largest unit of which it has two or more. */
export function lapse(milliseconds: number): string {
  if (milliseconds < 1) return "a moment";
  const unit = DURATION_UNITS.findLast((one) => milliseconds >= 2 * MILLISECONDS_IN[one]) ?? "milliseconds";
  return describeDuration({ value: Math.round(milliseconds / MILLISECONDS_IN[unit]), unit });
}

export function sentBy({ kind, name }: Actor): string {
  if (kind === "token") return `by ${quoted(name ?? "")}`;
  return kind === "run" ? `by the run ${name}` : kind === "link" ? "through its link" : `by the ${kind}`;
}
