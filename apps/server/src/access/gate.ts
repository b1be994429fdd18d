import { Fault } from "@signalbox/model";
import type { Route, Scope } from "@signalbox/model/api";
import { SignIns } from "../accounts/sign-ins.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Caller } from "../http/handler.ts";
import type { Services } from "../services.ts";
import { EditorCookie } from "./editor-cookie.ts";
import { Passes } from "./passes.ts";
import { Tokens } from "./tokens.ts";

type Access = Pick<Route, "scope" | "testRunScope">;

const unauthorized = (message: string) => new Fault("unauthorized", message, 401);
export const bearerOf = (exchange: Exchange) =>
  /^Bearer +(.*)$/i.exec(exchange.incoming.headers.authorization ?? "")?.[1];

/** Decides who is asking, and whether they may. */
export class Gate {
  readonly tokens: Tokens;
  readonly passes: Passes;
  readonly cookie: EditorCookie;
  readonly signIns: SignIns;

  constructor(
    private readonly services: Services,
    adminToken: string,
    installedAt: string | undefined,
  ) {
    this.tokens = new Tokens(services, adminToken);
    this.passes = new Passes(services, this.tokens);
    this.cookie = new EditorCookie(services, installedAt);
    this.signIns = new SignIns(services, this.cookie);
  }

  /** `runId` is that of the run which the route is about. */
  admit(exchange: Exchange, route: Access, runId?: string): Caller | Promise<Caller> {
    const token = bearerOf(exchange);
    if (token !== undefined && this.tokens.isAdmin(token)) return this.tokens.admin;
    return this.identify(exchange).then((identity) => this.authorize(identity, route, runId));
  }

  /** Whoever loses their token, their sign-in or one of these scopes while a stream is open hears nothing more. */
  stillAdmits(exchange: Exchange, route: Route, scopes: Scope[] = []): Promise<boolean> {
    const hasAll = (caller: Caller) => scopes.every((scope) => caller.scopes.includes(scope));
    return Promise.resolve(this.admit(exchange, route)).then(hasAll, () => false);
  }

  /** Other kinds of Authorization are passed over: a proxy in front may ask for a password of its own. */
  async identify(exchange: Exchange): Promise<Caller> {
    const token = bearerOf(exchange);
    if (token !== undefined) {
      const identity = await this.tokens.identify(token);
      if (identity) return identity;
      throw this.services.guesses.refuse(exchange) ?? unauthorized("The token is wrong, or has been revoked.");
    }
    const pass = this.cookie.read(exchange);
    if (!pass) throw unauthorized("This needs a token, sent as `Authorization: Bearer TOKEN`.");
    this.cookie.checkSender(exchange);
    const identity = (await this.signIns.identify(pass)) ?? (await this.passes.identify("cookie", pass));
    if (identity) return identity;
    throw unauthorized("The sign-in has ended. Sign in again.");
  }

  private async authorize(identity: Caller, { scope, testRunScope }: Access, runId = ""): Promise<Caller> {
    if (scope === "signed-in" || scope === "public") return identity;
    if (scope === "any" ? identity.scopes.length > 0 : identity.scopes.includes(scope)) return identity;
    if (testRunScope && identity.scopes.includes(testRunScope)) {
      if ((await this.services.engine.read.glance(runId))?.run.test) return identity;
    }
    const needed = scope === "any" ? "a scope" : `the scope "${scope}"`;
    const holder = `${identity.account ? "account" : "token"} "${identity.actor.name}"`;
    throw new Fault("forbidden", `This needs ${needed}, which the ${holder} lacks.`, 403);
  }
}
