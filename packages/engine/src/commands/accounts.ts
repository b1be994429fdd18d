import { type Account, type Actor, Fault, groupsOf, plainAddress } from "@signalbox/model";
import { accountIdOf, accountOf, groupPrefix } from "../state/accounts.ts";
import type { Reading } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { type DocumentWrite, writeDocuments } from "./documents.ts";
import { setAbsence } from "./tasks.ts";

export interface AccountChange {
  address: string;
  /** Gives the fields to change from what the account is at that moment, or refuses by throwing a `Fault`. */
  change?(current: Account | undefined): Partial<Omit<Account, "id" | "email" | "createdAt">>;
  /** The admin who asks for it, if one does. */
  admin?: Actor;
  /** Passwords and sign-ins, which change in the same commit. */
  documents?: DocumentWrite[];
}

const isAdmin = (account?: Account) => !!account && !account.disabled && account.scopes.includes("admin");
const membershipsOf = (account?: Account) => (!account || account.disabled ? [] : groupsOf(account));

function lockedAccount(read: Reading, id: string): Account | undefined {
  const row = read.table("accounts").confirm(id, `account ${id}`);
  return row && accountOf(row);
}

/** Whoever makes a change is an admin after it too. So one is always left, even if two remove each other at once. */
function requireAdminRemains(read: Reading, address: string, changed: Account): void {
  if (!isAdmin(lockedAccount(read, accountIdOf(address)))) {
    throw new Fault("forbidden", "Your account is no longer an admin's.", 403);
  }
  if (changed.email === address && !isAdmin(changed)) {
    throw new Fault("own-account", "You cannot disable your own account or give up admin. Ask another admin to do it.");
  }
}

export const changeAccount =
  ({ address, change, admin, documents = [] }: AccountChange): Command<Account> =>
  (read) => {
    const [id, email] = [accountIdOf(address), plainAddress(address)];
    const current = lockedAccount(read, id);
    const blank = { id, email, name: null, groups: [], providerGroups: [], scopes: [], disabled: false, joined: false };
    const account: Account = {
      ...blank,
      createdAt: new Date(read.now).toISOString(),
      ...current,
      ...change?.(current),
    };
    if (admin?.kind === "person" && admin.name) requireAdminRemains(read, admin.name, account);
    const changeDocuments = writeDocuments(documents)(read);
    // Their deputy would otherwise go on deciding for them.
    const endAbsence = account.disabled ? setAbsence(email, null)(read) : undefined;
    return (write) => {
      changeDocuments(write);
      endAbsence?.(write);
      write.table("accounts")[current ? "update" : "insert"]({ id, address: email, body: JSON.stringify(account) });
      const [before, after] = [new Set(membershipsOf(current)), new Set(membershipsOf(account))];
      const members = write.table("members");
      for (const name of before) if (!after.has(name)) members.remove(groupPrefix(name) + email);
      for (const name of after)
        if (!before.has(name)) members.insert({ id: groupPrefix(name) + email, name, address: email });
      return account;
    };
  };
