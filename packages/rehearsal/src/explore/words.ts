import { DURATION_UNITS, type Duration, describeDuration, MILLISECONDS_IN } from "@signalbox/model";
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

/** A node as the subject of a sentence: `askManager` is "Ask manager", and `billing/charge` "Charge in billing". */
export function titled(name: string): string {
  const [node = "", pipeline] = name.split("/").reverse();
  const words = node.replace(/(?<=\p{Ll})\p{Lu}(?!\p{Lu})/gu, (capital) => ` ${capital.toLowerCase()}`);
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}${pipeline ? ` in ${pipeline}` : ""}`;
}

export const withValues = (chosen: readonly string[]): string => (chosen.length > 0 ? ` (${chosen.join(", ")})` : "");

export const PLAIN_START = "Starts";
const MOST_PARTS = 12;

export function describeEvents(events: readonly Happening[]): string {
  const parts: { text: string; times: number }[] = [];
  for (const { text, assumed } of events) {
    const assuming = assumed.length > 0 ? `, assuming ${assumed.map((one) => one.text).join(" and ")}` : "";
    const last = parts.at(-1);
    if (last?.text === text + assuming) last.times++;
    else parts.push({ text: text + assuming, times: 1 });
  }
  if (parts.length > 1 && parts[0]?.text === PLAIN_START) parts.shift();
  const texts = parts.map(({ text, times }) => (times > 1 ? `${text} (${times} times)` : text));
  const surplus = texts.length - MOST_PARTS;
  if (surplus > 1) texts.splice(MOST_PARTS / 2, surplus, `${surplus} more events`);
  return texts.join(" → ");
}

export function describeEnding({ status, error }: Ending): string {
  if (status === "completed") return "completes";
  if (status === "failed") return `fails${error?.node ? ` at ${titled(error.node)}` : ""}`;
  if (status === "timed-out") return "ends timed out";
  return status === "waiting" || status === "queued" ? "waits for ever" : `is ${status}`;
}
