import { Fault } from "@signalbox/model";
import type { Route } from "@signalbox/model/api";
import type { Context } from "hono";
import type { Env } from "../http/handler.ts";
import type { Services } from "../services.ts";
import { EditorCookie } from "./editor-cookie.ts";
import { Passes } from "./passes.ts";
import { type Identity, Tokens } from "./tokens.ts";

const unauthorized = (message: string) => new Fault("unauthorized", message, 401);
export const bearerOf = (c: Context<Env>) => /^Bearer +(.*)$/i.exec(c.env.incoming.headers.authorization ?? "")?.[1];

/** Decides who is asking, and whether they may. */
export class Gate {
  readonly tokens: Tokens;
  readonly passes: Passes;
  readonly cookie: EditorCookie;

  constructor(
    private readonly services: Services,
    adminToken: string,
    installedAt: string | undefined,
  ) {
    this.tokens = new Tokens(services, adminToken);
    this.passes = new Passes(services, this.tokens);
    this.cookie = new EditorCookie(services, installedAt);
  }

  admit(c: Context<Env>, route: Route): Identity | Promise<Identity> {
    const token = bearerOf(c);
    if (token !== undefined && this.tokens.isAdmin(token)) return this.tokens.admin;
    return this.identify(c).then((identity) => this.authorize(identity, route, c));
  }

  /** Other kinds of Authorization are passed over: a proxy in front may ask for a password of its own. */
  async identify(c: Context<Env>): Promise<Identity> {
    const token = bearerOf(c);
    if (token !== undefined) {
      const identity = await this.tokens.identify(token);
      if (identity) return identity;
      throw this.services.guesses.refuse(c) ?? unauthorized("The token is wrong, or has been revoked.");
    }
    const pass = this.cookie.read(c);
    if (!pass) throw unauthorized("This needs a token, sent as `Authorization: Bearer TOKEN`.");
    this.cookie.checkSender(c);
    const identity = await this.passes.identify("cookie", pass);
    if (identity) return identity;
    throw unauthorized("The sign-in has ended. Sign in again.");
  }

  private async authorize(identity: Identity, { scope, testRunScope }: Route, c: Context<Env>): Promise<Identity> {
    if (scope === "any" || scope === "public" || identity.scopes.includes(scope)) return identity;
    if (testRunScope && identity.scopes.includes(testRunScope)) {
      if ((await this.services.engine.read.run(encodeURIComponent(c.req.param("id") ?? "")))?.test) return identity;
    }
    throw new Fault(
      "forbidden",
      `This needs the scope "${scope}", which the token "${identity.actor.name}" lacks.`,
      403,
    );
  }
}
