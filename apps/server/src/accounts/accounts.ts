import { type AccountChange, accountOf, type PendingAct } from "@signalbox/engine";
import type { Account } from "@signalbox/model";
import type { SignInSummary } from "@signalbox/model/api";
import { listAccounts, readRows } from "@signalbox/store";
import { type DocumentWrite, isStale, toStoredWrite } from "../documents.ts";
import type { Services } from "../services.ts";
import type { PasswordHash } from "./passwords.ts";

export interface SignIn extends Omit<SignInSummary, "current"> {
  /** Of the secret in its cookie. */
  hash: string;
}

/** How a person proves who they are. It is one document, so that a change of password and a sign-in cannot cross. */
interface Credentials {
  password?: PasswordHash;
  /** The link that sets the password: an admin's, and one that the person asked for by mail. */
  invitation?: { hash: string; expiresAt: string };
  reset?: { hash: string; expiresAt: string };
  /** Who they are to the provider of single sign-on. */
  subject?: { issuer: string; id: string };
  /** The newest first. */
  signIns: SignIn[];
}

export interface Person {
  account: Account;
  credentials: Credentials;
  revision: number;
}

export interface PersonChange extends Pick<AccountChange, "change" | "admin"> {
  credentials?: Partial<Credentials>;
  documents?: DocumentWrite[];
}

const credentialsId = (accountId: string) => `credentials/${accountId}`;

/** Reads and changes an account together with its credentials. */
export class Accounts {
  constructor(private readonly services: Services) {}

  async exist(): Promise<boolean> {
    return (await listAccounts(this.services.store, { beginning: "" }, { limit: 1 })).rows.length > 0;
  }

  async find(id: string): Promise<Person | undefined> {
    const { store, documents } = this.services;
    const [[row], stored] = await Promise.all([
      readRows(store, "accounts", [id]),
      documents.get<Credentials>(credentialsId(id)),
    ]);
    return (
      row && { account: accountOf(row), credentials: stored?.value ?? { signIns: [] }, revision: stored?.revision ?? 0 }
    );
  }

  /**
   * Makes the change that `plan` gives, and records the act in the same commit. If the person has changed since `plan`
   * saw them, it is asked again.
   */
  async change(
    { id, email }: Pick<Account, "id" | "email">,
    act: PendingAct,
    plan: (person: Person | undefined) => PersonChange,
  ): Promise<Account> {
    act.target = email;
    for (;;) {
      const person = await this.find(id);
      const { credentials, documents = [], ...change } = plan(person);
      const value = { signIns: [], ...person?.credentials, ...credentials };
      const writes = [{ id: credentialsId(id), value, ifRevision: person?.revision ?? 0 }, ...documents];
      try {
        const engine = this.services.engine.recording(act);
        return await engine.changeAccount({ address: email, ...change, documents: writes.map(toStoredWrite) });
      } catch (error) {
        if (!isStale(error)) throw error;
      }
    }
  }
}
