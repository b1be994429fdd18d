import { createHmac } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { Fault } from "@signalbox/model";
import { parse, serialize } from "hono/utils/cookie";
import type { Exchange } from "../http/exchange.ts";
import type { Services } from "../services.ts";
import { PASS_SECONDS } from "./passes.ts";

/** The cookie that holds a browser's pass, and the rules for where it may come from. */
export class EditorCookie {
  private readonly name: string;
  private readonly publicUrl: URL;

  constructor({ secretKey, options }: Services, installedAt: string | undefined) {
    // Browsers share cookies between ports, so two servers on one machine need two names, even if one is a restored
    // copy of the other. The instances of a cluster are one server.
    const server = `${installedAt} ${options.databaseUrl ? "" : options.port}`;
    this.name = `signalbox-${createHmac("sha256", secretKey).update(`cookie ${server}`).digest("hex").slice(0, 8)}`;
    this.publicUrl = new URL(options.publicUrl);
  }

  read({ incoming }: Exchange): string | undefined {
    return parse(incoming.headers.cookie ?? "", this.name)[this.name];
  }

  /** An empty pass removes the cookie. */
  write(exchange: Exchange, pass: string): void {
    const url = this.checkHost(exchange);
    const { protocol, host, origin } = this.publicUrl;
    const secure =
      protocol === "https:" &&
      (url.host === host ||
        exchange.incoming.headers.origin === origin ||
        exchange.incoming.headers["x-forwarded-proto"] === "https");
    const attributes = { httpOnly: true, sameSite: "Strict", secure, maxAge: pass ? PASS_SECONDS.cookie : 0 } as const;
    exchange.outgoing.setHeader("set-cookie", serialize(this.name, pass, { ...attributes, path: "/" }));
  }

  /** Throws unless the request is the editor's own. Another port of this machine is the same site, but not the same origin. */
  checkSender(exchange: Exchange): void {
    const url = this.checkHost(exchange);
    if (exchange.incoming.method === "GET" || exchange.incoming.method === "HEAD") return;
    const origin = exchange.incoming.headers.origin;
    if (origin === url.origin || origin === this.publicUrl.origin) return;
    const advice = "A program sends a bearer token; behind a proxy, start the server with --public-url.";
    throw new Fault(
      "wrong-origin",
      `The editor's cookie is good only for changes from this server's own pages. ${advice}`,
      403,
    );
  }

  /** For what gives the cookie: another site must not sign a browser in to an account of its own choosing. */
  refuseOtherOrigins(exchange: Exchange): void {
    if (exchange.incoming.headers.origin !== undefined) this.checkSender(exchange);
  }

  /** Anybody can point a name of theirs at this machine, so only names that are known to be its own are taken. */
  checkHost({ incoming: { headers } }: Exchange): URL {
    const url = URL.parse(`http://${headers.host ?? ""}`);
    const ownNames = [this.publicUrl.hostname, "localhost", hostname().toLowerCase()];
    if (url && (ownNames.includes(url.hostname) || isIP(url.hostname.replace(/^\[|\]$/g, "")))) return url;
    const advice = "To use it under that name, start the server with --public-url.";
    const name = url?.hostname ?? headers.host ?? "";
    throw new Fault("wrong-host", `This server does not know itself by the name "${name}". ${advice}`, 403);
  }
}
