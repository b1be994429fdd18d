import { createHmac } from "node:crypto";
import { sameText } from "../access/same-text.ts";
import { deriveKey } from "../secrets/keys.ts";

/** 128 bits. Letters and digits only, since mail programs leave a final - or _ out of a link. */
const SIGNATURE_DIGITS = 25;

export interface Links {
  linkTo(waitId: string): string;
  /** The wait that the last part of a link names, if this server signed it. */
  waitOf(token: string): string | undefined;
}

export function createLinks({ secretKey, publicUrl }: { secretKey: string; publicUrl: string }): Links {
  const key = deriveKey(secretKey, "links");
  function tokenOf(waitId: string): string {
    const digest = createHmac("sha256", key).update(waitId).digest("hex");
    return `${waitId}-${BigInt(`0x${digest.slice(0, 32)}`)
      .toString(36)
      .padStart(SIGNATURE_DIGITS, "0")}`;
  }
  return {
    linkTo: (waitId) => `${publicUrl}/links/${tokenOf(waitId)}`,
    waitOf(token) {
      const waitId = token.slice(0, -SIGNATURE_DIGITS - 1);
      return sameText(token, tokenOf(waitId)) ? waitId : undefined;
    },
  };
}
