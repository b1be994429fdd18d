import { timingSafeEqual } from "node:crypto";

/** Compares in a time that does not show how much of a guess was right. */
export function sameText(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
