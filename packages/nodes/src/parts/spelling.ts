import { distance } from "fastest-levenshtein";

const LONGEST_NAME = 100;

/** The name that a misspelt one most likely meant. */
export function closestName(misspelt: string, names: Iterable<string>): string | undefined {
  if (misspelt.length > LONGEST_NAME) return undefined;
  const wanted = misspelt.toLowerCase();
  let closest: string | undefined;
  let toBeat = (wanted.length < 4 ? 1 : wanted.length < 9 ? 2 : 3) + 1;
  for (const name of names) {
    if (Math.abs(name.length - wanted.length) >= toBeat) continue;
    const edits = distance(wanted, name.toLowerCase());
    if (edits < toBeat) [closest, toBeat] = [name, edits];
  }
  return closest;
}

const MOST_LISTED = 12;

export const inWords = (names: readonly string[]): string =>
  names.slice(0, MOST_LISTED).join(", ") +
  (names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "");

/** The sentence that follows "there is no such thing": a guess, or else what there is. */
export function suggestion(misspelt: string, names: readonly string[], kind: string): string {
  const closest = closestName(misspelt, names);
  if (closest !== undefined) return `Did you mean "${closest}"?`;
  return names.length > 0 ? `Its ${kind} are ${inWords(names)}.` : `It has no ${kind}.`;
}
