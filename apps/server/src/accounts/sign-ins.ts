import { randomBytes } from "node:crypto";
import { accountIdOf, type PendingAct } from "@signalbox/engine";
import { type Account, Fault, personActor, plainAddress } from "@signalbox/model";
import { effectiveScopes } from "@signalbox/model/api";
import { cachedReader } from "../access/document-cache.ts";
import type { EditorCookie } from "../access/editor-cookie.ts";
import { PASS_SECONDS } from "../access/passes.ts";
import { strangerAt } from "../access/quietest-first.ts";
import { type Exchange, sourceOf } from "../http/exchange.ts";
import type { Caller } from "../http/handler.ts";
import type { Services } from "../services.ts";
import { accountIdIn, fits, isCurrent, newKey } from "./account-key.ts";
import { Accounts, type Person, type PersonChange, type SignIn } from "./accounts.ts";
import { Passwords } from "./passwords.ts";

/** A further sign-in ends the oldest. */
const MOST_SIGN_INS = 20;

/** The provider is asked again each day, so that whoever it has removed, from a group or altogether, is soon out here. */
const DAY_MS = 86_400_000;

const callerOf = (account: Account, signInId: string): Caller => ({
  actor: personActor(account.email),
  scopes: effectiveScopes(account.scopes),
  account,
  signInId,
});

/** The sign-ins of people's browsers. Rights are the account's at each request, so a change reaches them at once. */
export class SignIns {
  readonly accounts: Accounts;
  readonly passwords = new Passwords();
  private readonly cached: (accountId: string) => Promise<Person | undefined>;

  constructor(
    private readonly services: Services,
    private readonly cookie: EditorCookie,
  ) {
    this.accounts = new Accounts(services);
    this.cached = cachedReader(services, (id) => this.accounts.find(id));
  }

  async identify(key: string): Promise<Caller | undefined> {
    const id = accountIdIn(key);
    if (id === undefined) return undefined;
    const within = (person?: Person) => {
      const signIn = person?.credentials.signIns.find((one) => fits(key, one));
      return person && signIn && !person.account.disabled ? callerOf(person.account, signIn.id) : undefined;
    };
    // A sign-in that another instance has just made may not be in the cache.
    return within(await this.cached(id)) ?? within(await this.accounts.find(id));
  }

  /** Signs the browser in, in one commit with what `admit` changes. That refuses by throwing a `Fault`. */
  async open(
    exchange: Exchange,
    email: string,
    method: SignIn["method"],
    admit: (person: Person | undefined) => PersonChange,
    details?: PendingAct["details"],
  ): Promise<Caller> {
    this.cookie.checkHost(exchange);
    const id = accountIdOf(email);
    const { key, stored } = newKey(id, method === "single-sign-on" ? DAY_MS : PASS_SECONDS.cookie * 1000);
    const [from, browser] = [sourceOf(exchange), (exchange.incoming.headers["user-agent"] ?? "").slice(0, 300)];
    const signIn = {
      id: randomBytes(8).toString("hex"),
      method,
      at: new Date().toISOString(),
      from,
      browser,
      ...stored,
    };
    const act = { by: personActor(email), action: "sign-in", details: { method, from, ...details } };
    const account = await this.accounts.change({ id, email }, act, (person) => {
      const planned = admit(person);
      if (person?.account.disabled) throw new Fault("disabled", "This account has been disabled. Ask an admin.", 403);
      const others = (planned.credentials?.signIns ?? person?.credentials.signIns ?? []).filter(isCurrent);
      return {
        ...planned,
        change: (current) => ({ ...planned.change?.(current), joined: true }),
        credentials: { ...planned.credentials, signIns: [signIn, ...others].slice(0, MOST_SIGN_INS) },
      };
    });
    this.cookie.write(exchange, key);
    return callerOf(account, signIn.id);
  }

  /** Its refusal is the same whether or not the address has an account. */
  async openByPassword(exchange: Exchange, address: string, password: string): Promise<Caller> {
    this.cookie.refuseOtherOrigins(exchange);
    const email = plainAddress(address);
    const found = await this.accounts.find(accountIdOf(email));
    const checked = found?.credentials.password;
    const wrong = new Fault("unauthorized", "The address or the password is wrong.", 401);
    if (!(await this.passwords.matches(password, email, checked, strangerAt(exchange))) || found?.account.disabled) {
      // What was typed as an unknown address could be anything, even a password, so it is not kept.
      const act = {
        by: { kind: "server" },
        action: "refuse-sign-in",
        target: email,
        details: { from: sourceOf(exchange) },
      } as const;
      if (found) await this.services.engine.record({ ...act });
      throw wrong;
    }
    return this.open(exchange, email, "password", (person) => {
      if (person?.credentials.password?.key !== checked?.key) throw wrong;
      return {};
    });
  }

  /** Ends one of an account's sign-ins, or with no id, all of them. */
  async end(account: Account, act: PendingAct, signInId?: string): Promise<void> {
    await this.accounts.change(account, act, (person) => {
      const signIns = person?.credentials.signIns ?? [];
      if (signInId === undefined) return { credentials: { signIns: [] } };
      if (!signIns.some(({ id }) => id === signInId)) throw new Fault("not-found", "That sign-in has ended.", 404);
      return { credentials: { signIns: signIns.filter(({ id }) => id !== signInId) } };
    });
  }
}
