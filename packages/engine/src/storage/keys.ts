import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

const LONGEST_PLAIN_KEY = 200;

export const hashOf = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/**
 * Users' text in a form that any database can index and compare exactly: quoted, so that no key is the start of
 * another and NUL and lone surrogates are escaped, or hashed if it is long.
 */
export function indexKey(text: string): string {
  const quoted = JSON.stringify(text);
  return quoted.length <= LONGEST_PLAIN_KEY ? quoted : `#${hashOf(quoted)}`;
}

/** Names a value in a row's id without showing it there. */
export const shortHash = (value: unknown): string => hashOf(JSON.stringify(value)).slice(0, 32);

/** The starts of the ids in `queue`, which end in a run's id. `hash` is that of a concurrency key. */
export const queuePrefixes = {
  queued: (pipeline: string, hash?: string): string =>
    hash ? `${queuePrefixes.ofKeys(pipeline)}${hash} ` : `${pipeline} `,
  active: (pipeline: string, hash = "all") => `+${pipeline} ${hash} `,
  ofKeys: (pipeline: string) => `=${pipeline} `,
  all: (pipeline: string): string[] => [`+${pipeline} `, `${pipeline} `, queuePrefixes.ofKeys(pipeline)].sort(),
};

/** A whole number as text that sorts as the number does: its length comes first. */
export function sortable(count: number): string {
  const digits = count.toString(36);
  return digits.length.toString(36) + digits;
}

export const fromSortable = (text: string): number => Number.parseInt(text.slice(1), 36);

/** The bounds of the ids that begin with `prefix`, which must end in an ASCII character. */
export function prefixRange(prefix: string): { after: string; before: string } {
  if (prefix === "") return { after: "", before: "\u{10ffff}" };
  return { after: prefix, before: prefix.slice(0, -1) + String.fromCharCode(prefix.charCodeAt(prefix.length - 1) + 1) };
}

/** The run or firing that a wait, call, frame, page or journal row belongs to. */
export function ownerOf(id: string): string {
  const end = id.indexOf("-");
  return end < 0 ? id : id.slice(0, end);
}

/** Where emits of a signal and key meet the waits for it. A test run has addresses of its own. */
export const signalAddress = (signal: string, key: string | null, testRunId?: string | null): string =>
  (testRunId ?? "") + indexKey(signal) + (key === null ? "" : indexKey(key));

export type TermKind = "key" | "metadata" | "sender";

/** The start of the ids in `terms` for the runs with this key, value in metadata or a tag, or sender of a form. The run's id follows. */
export const termPrefix = (kind: TermKind, text: string): string => `${kind[0]}${indexKey(text)} `;

/** The id of a row in `terms` that lets retention find a run's term for a text which the run's body may not show. */
export const termReminder = (runId: string, text: string, kind: "key" | "metadata" = "key"): string =>
  `${runId}-${termPrefix(kind, text)}`;

/** Whether text from outside could be an id that the engine made. Anything else is never shown to a store. */
export const isOwnId = (text: string): boolean => /^[\da-z-]{1,64}$/.test(text);

/** Ids begin with a time that is never behind the clock, so all that were made from this time on sort after this. */
export const idBoundAt = (time: number): string => Math.max(time, 0).toString(36).padStart(9, "0");

/** The `dueAt` of what is due at once. It keeps the order of arrival, and stays due if the clock is set back. */
export const atOnce = (now: number): number => now - 2 ** 42;

/** The `dueAt` of a call that was cut off, which has had its wait. */
export const FIRST_IN_LINE = atOnce(0);

const LONGEST_TITLE = 200;

/** The `title` of a wait's row, from that field of its node. */
export const storedTitle = (title: unknown): string | null =>
  (typeof title === "string" && title !== "") || typeof title === "number"
    ? JSON.stringify(String(title).slice(0, LONGEST_TITLE))
    : null;
