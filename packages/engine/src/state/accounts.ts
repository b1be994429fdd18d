/* Accounts and groups, as a transition reads them. They are read under no lock: it acts on what was true as it began. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Account, plainAddress } from "@signalbox/model";
import { indexKey } from "../storage/keys.ts";
import type { AccountRow } from "../storage/tables.ts";
import type { Reading } from "./run.ts";

/** An address has one account for good, so the id is made from it, and either finds the row. */
export const accountIdOf = (address: string): string =>
  bytesToHex(sha256(utf8ToBytes(plainAddress(address)))).slice(0, 32);

export const groupPrefix = (group: string): string => `${indexKey(plainAddress(group))} `;

export const accountOf = ({ body }: AccountRow): Account => JSON.parse(body);

/** The account of each address, if it has one, loaded in one round. */
export function findAccounts(read: Reading, addresses: string[]): (Account | undefined)[] {
  const ids = addresses.map(accountIdOf);
  for (const id of ids) read.table("accounts").want(id, null);
  return ids.map((id) => read.table("accounts").get(id, null)).map((row) => row && accountOf(row));
}

/** The addresses of a group's enabled accounts, in order. `after` is the last address of the page before. */
export function membersOf(read: Reading, group: string, limit: number, after?: string): string[] {
  const prefix = groupPrefix(group);
  const range = { prefix, after: after === undefined ? undefined : prefix + after, lock: null };
  return read
    .table("members")
    .list(range, limit)
    .map(({ address }) => address);
}
