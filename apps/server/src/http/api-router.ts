/*
 * The API is routed by Hono's router, but is served on Node's own request and reply. Making a web Request, a Context and
 * a Response of each would cost as much as a run's step.
 */
import { getRequestListener } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { RegExpRouter } from "hono/router/reg-exp-router";
import { getPath, tryDecodeURIComponent } from "hono/utils/url";
import type { Logger } from "pino";
import type { Exchange } from "./exchange.ts";
import { problemReply, toFault } from "./problem.ts";

type Params = Record<string, string>;
type Serve = (exchange: Exchange, params: Params) => Promise<void>;
/** The routes that fit, each with its parameters' places among the parts of the path. */
type Match = [[Serve, Record<string, number>][], string[]];

const NO_MATCH: Match = [[], []];

function firstWordOf(path: string): string {
  const end = path.indexOf("/", "/api/".length);
  return end < 0 ? path : path.slice(0, end);
}

export class ApiRouter {
  /** By the word after `/api/`, since a match costs as much as its router has routes. */
  private readonly routers = new Map<string, RegExpRouter<Serve>>();
  private arrived: [Serve, Exchange, Params][] = [];

  constructor(private readonly log: Logger) {}

  add(method: string, path: string, serve: Serve): void {
    const router = this.routers.get(firstWordOf(path)) ?? new RegExpRouter<Serve>();
    this.routers.set(firstWordOf(path), router);
    router.add(method, path, serve);
  }

  takes(method: string, exchange: Exchange): boolean {
    return this.match(method, exchange)[0].length > 0;
  }

  /** Says whether the request is for one of its routes. */
  serve(exchange: Exchange): boolean {
    const { method = "GET" } = exchange.incoming;
    const match = this.match(method === "HEAD" ? "GET" : method, exchange);
    const found = match[0][0];
    if (!found) return false;
    const params: Params = {};
    for (const name in found[1]) params[name] = tryDecodeURIComponent(match[1][found[1][name] as number] as string);
    if (this.arrived.push([found[0], exchange, params]) === 1) setImmediate(() => this.serveArrived());
    return true;
  }

  private match(method: string, { incoming }: Exchange): Match {
    const path = getPath(incoming as unknown as Request);
    return (this.routers.get(firstWordOf(path))?.match(method, path) as Match | undefined) ?? NO_MATCH;
  }

  /**
   * The requests of one turn of the event loop begin together, and so go through each stage side by side, while its code
   * is in the processor's caches. One by one, between system calls, a read takes more than twice as long.
   */
  private serveArrived(): void {
    const { arrived } = this;
    this.arrived = [];
    for (const [serve, exchange, params] of arrived)
      serve(exchange, params).catch((error) => this.fail(exchange, error));
  }

  private fail(exchange: Exchange, error: unknown): void {
    const fault = toFault(error, this.log);
    if (exchange.outgoing.headersSent) exchange.outgoing.destroy();
    else sendResponse(exchange, problemReply(fault));
  }
}

/** Streams and refusals go out through Hono's adaptor, which also drains a body that was not read. */
export function sendResponse({ incoming, outgoing }: Exchange, response: Response): void {
  if (response === RESPONSE_ALREADY_SENT) return;
  // Given a promise, the adaptor watches for the connection's end.
  const reply = async () => (incoming.method === "HEAD" ? withoutBody(response) : response);
  // It would refuse a missing or odd Host, but the request has been carried out by now.
  void getRequestListener(reply, { errorHandler: reply })(incoming, outgoing);
}

function withoutBody(response: Response): Response {
  response.body?.cancel().catch(() => {});
  return new Response(null, { status: response.status, headers: response.headers });
}
