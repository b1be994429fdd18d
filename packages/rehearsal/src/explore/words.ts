import { DURATION_UNITS, type Duration, describeDuration, MILLISECONDS_IN } from "@signalbox/model";
import type { Rehearsal } from "../in-memory/rehearsal.ts";
import { UNKNOWN_LENGTH } from "../unknown/symbols.ts";
import type { Ending, Happening } from "./results.ts";

/** In the largest unit that it is a whole number of. */
export function toDuration(milliseconds: number): Duration {
  const unit = DURATION_UNITS.findLast((one) => milliseconds % MILLISECONDS_IN[one] === 0) ?? "milliseconds";
  return { value: milliseconds / MILLISECONDS_IN[unit], unit };
}

export const lengthInWords = (milliseconds: number): string => describeDuration(toDuration(milliseconds));

export const after = (milliseconds: number): string =>
  milliseconds === UNKNOWN_LENGTH ? "" : ` after ${lengthInWords(milliseconds)}`;

/**
 * A node as the subject of a sentence: its label in quotes, or else its name in words. `askManager` is "Ask manager",
 * and `billing/charge` is "Charge in billing".
 */
export function titled(rehearsal: Rehearsal, name: string): string {
  const [node = "", pipeline] = name.split("/").reverse();
  const label = rehearsal.outlines.get(pipeline ?? rehearsal.subject.id)?.nodes.get(node)?.label;
  const words = node.replace(/(?<=\p{Ll})\p{Lu}(?!\p{Lu})/gu, (capital) => ` ${capital.toLowerCase()}`);
  const title = label ? `“${label}”` : `${words.charAt(0).toUpperCase()}${words.slice(1)}`;
  return pipeline ? `${title} in ${pipeline}` : title;
}

export const withValues = (chosen: readonly string[]): string => (chosen.length > 0 ? ` (${chosen.join(", ")})` : "");

export const PLAIN_START = "Starts";
const MOST_PARTS = 12;
const MOST_ASSUMPTIONS = 3;
const CYCLE_LENGTHS = [1, 2, 3, 4];

function withAssumptions({ text, assumed }: Happening): string {
  const all = [...new Set(assumed.map((one) => one.text))];
  if (all.length > MOST_ASSUMPTIONS + 1)
    all.splice(MOST_ASSUMPTIONS, all.length, `${all.length - MOST_ASSUMPTIONS} more things`);
  return all.length > 0 ? `${text}, assuming ${all.join(" and ")}` : text;
}

/** Tells each cycle once, with the number of its rounds. */
function withoutRepeats(texts: string[]): string[] {
  const told: string[] = [];
  for (let at = 0; at < texts.length; ) {
    const roundsOf = (length: number) => {
      let end = at + length;
      while (end < texts.length && texts[end] === texts[end - length]) end++;
      return Math.floor((end - at) / length);
    };
    const length = CYCLE_LENGTHS.find((one) => roundsOf(one) > 1) ?? 1;
    const [round, rounds] = [texts.slice(at, at + length).join(" → "), roundsOf(length)];
    told.push(rounds === 1 ? round : `${length > 1 ? `[${round}]` : round} (${rounds} times)`);
    at += length * rounds;
  }
  return told;
}

export function describeEvents(events: readonly Happening[]): string {
  const texts = withoutRepeats(events.map(withAssumptions));
  if (texts.length > 1 && texts[0] === PLAIN_START) texts.shift();
  const surplus = texts.length - MOST_PARTS;
  if (surplus > 1) texts.splice(MOST_PARTS / 2, surplus, `${surplus} more events`);
  return texts.join(" → ");
}

export function describeEnding(rehearsal: Rehearsal, { status, error }: Ending): string {
  if (status === "completed") return "completes";
  if (status === "failed") return `fails${error?.node ? ` at ${titled(rehearsal, error.node)}` : ""}`;
  if (status === "timed-out") return "ends timed out";
  return status === "waiting" || status === "queued" ? "waits for ever" : `is ${status}`;
}
