import { createHmac, randomBytes } from "node:crypto";
import { isTaskId } from "@signalbox/engine";
import { sameText } from "../access/same-text.ts";
import { deriveKey } from "../secrets/keys.ts";

/** 128 bits. Letters and digits only, since mail programs leave a final - or _ out of a link. */
const SIGNATURE_DIGITS = 25;

/**
 * A restored run gives its next waits the ids that others had after the backup, and their links may have been sent.
 * So a wait's link has a mark after the id, and counts only if it is the link that the wait has kept.
 */
const newMark = () => `m${randomBytes(4).toString("hex")}`;
const MARK = /m[\da-f]{8}$/;

/** A token as it stands, which URL, HTML and JSON escapes leave alone. Searching begins at a dash, which is fast. */
const SIGNED = `-(?<=([\\da-z]{16})-)([\\da-z]{2,9}-[\\da-z]{2,24}-[\\da-z]{${SIGNATURE_DIGITS}})`;
/** `/links/` and what follows it in base64, at each of three offsets. */
const BASE64_MARK = "(?:L2xpbmtz|bGlua3Mv|aW5rcy)";
const IN_BASE64 = `${BASE64_MARK}[\\w+/-]{64,116}`;
/** Where one of those may begin, in a text that is still growing. */
export const LINK_MAY_BEGIN = new RegExp(`-(?<=[\\da-z]{16}-)|${BASE64_MARK}`);
const TRACE = new RegExp(`${SIGNED}|${IN_BASE64}`, "g");

export interface Links {
  /** Given a task's id in place of a wait's, it is a guest's personal link. */
  linkTo(waitId: string): string;
  /** The wait that the last part of a link names, if this server signed it. */
  waitOf(token: string): string | undefined;
  /** The pieces of a text that give away a link, each with its wait. */
  findIn(text: string): Map<string, string>;
  /** Replaces the pieces that `findIn` looks at. */
  replaceIn(text: string, replace: (piece: string) => string): string;
}

export function createLinks({ secretKey, publicUrl }: { secretKey: string; publicUrl: string }): Links {
  const key = deriveKey(secretKey, "links");
  function tokenOf(waitId: string): string {
    const digest = createHmac("sha256", key).update(waitId).digest("hex");
    return `${waitId}-${BigInt(`0x${digest.slice(0, 32)}`)
      .toString(36)
      .padStart(SIGNATURE_DIGITS, "0")}`;
  }
  function waitOf(token: string): string | undefined {
    const id = token.slice(0, -SIGNATURE_DIGITS - 1);
    if (!sameText(token, tokenOf(id))) return undefined;
    return isTaskId(id) ? id : id.replace(MARK, "");
  }
  function findIn(text: string): Map<string, string> {
    const found = new Map<string, string>();
    // `matchAll` copies its pattern, which costs more than searching a usual reply.
    if (text.search(TRACE) < 0) return found;
    for (const [piece, runId] of text.matchAll(TRACE)) {
      if (found.has(piece)) continue;
      const [waitId] = runId ? [waitOf(runId + piece)] : findIn(Buffer.from(piece, "base64").toString()).values();
      if (waitId !== undefined) found.set(piece, waitId);
    }
    return found;
  }
  return {
    linkTo: (waitId) => `${publicUrl}/links/${tokenOf(isTaskId(waitId) ? waitId : waitId + newMark())}`,
    waitOf,
    findIn,
    replaceIn: (text, replace) => text.replace(TRACE, replace),
  };
}
