import { hash, randomBytes } from "node:crypto";
import { sameText } from "../access/same-text.ts";

/*
 * A key is what a cookie or an invitation holds: an account's id and 256 random bits. Only its hash is stored, so a copy
 * of the database lets nobody in.
 */
const KEY = /^([0-9a-f]{32})_[\w-]{43}$/;

const digest = (key: string) => hash("sha256", key, "hex");

export function newKey(accountId: string, lifetimeMs: number) {
  const key = `${accountId}_${randomBytes(32).toString("base64url")}`;
  return { key, stored: { hash: digest(key), expiresAt: new Date(Date.now() + lifetimeMs).toISOString() } };
}

export const accountIdIn = (key: string): string | undefined => KEY.exec(key)?.[1];

export const isCurrent = ({ expiresAt }: { expiresAt: string }): boolean => Date.parse(expiresAt) > Date.now();

export const fits = (key: string, stored: { hash: string; expiresAt: string } | undefined): boolean =>
  stored !== undefined && sameText(digest(key), stored.hash) && isCurrent(stored);
