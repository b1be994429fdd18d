import type { PendingAct } from "@signalbox/engine";
import type { Account, Actor } from "@signalbox/model";
import type { Checked, HeaderName, ParamName, Reply, RouteKey, Scope } from "@signalbox/model/api";
import type { Exchange } from "./exchange.ts";

export interface Env {
  Bindings: Exchange;
}

/** Who is asking. */
export interface Caller {
  actor: Actor & { name: string };
  /** With those that its own include. */
  scopes: Scope[];
  /** A token has neither of these. */
  account?: Account;
  signInId?: string;
}

/** A request that has passed its route's checks. */
export interface ApiRequest<Key extends RouteKey> extends Caller {
  params: Checked<Key, "params"> extends undefined ? Record<ParamName<Key>, string> : Checked<Key, "params">;
  query: Checked<Key, "query">;
  body: Checked<Key, "body">;
  header(name: HeaderName<Key>): string | undefined;
  /** What the audit log gets if the request succeeds. See `Engine.recording`, which puts both in one commit. */
  act: PendingAct;
  exchange: Exchange;
}

type Result<Key extends RouteKey> = Response | (Reply<Key> extends undefined ? Awaited<Promise<void>> : Reply<Key>);

/** Gives the route's reply, or throws a Fault. */
type Handler<Key extends RouteKey> = (request: ApiRequest<Key>) => Result<Key> | Promise<Result<Key>>;
export type Handlers = { [Key in RouteKey]?: Handler<Key> };

/** Reads and checks a body where the route's schema alone does not tell how. */
export type BodyReaders = {
  [Key in RouteKey]?: (bytes: Buffer, exchange: Exchange) => Checked<Key, "body"> | Promise<Checked<Key, "body">>;
};
