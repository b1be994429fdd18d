import { Fault, type Json, LIMITS, textSize } from "@signalbox/model";

/** A body that is not JSON can hold control characters as they are, and would be stored at six times its size. */
export function refuseOversizedTexts(values: Json[]): void {
  const size = values.reduce<number>((sum, value) => sum + (typeof value === "string" ? textSize(value) : 0), 0);
  if (size <= LIMITS.valueBytes) return;
  throw new Fault("too-large", "The body's text is larger than 16 MiB, since a control character counts as six.", 413);
}
