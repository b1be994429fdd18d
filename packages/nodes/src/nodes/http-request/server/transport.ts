import http, { type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";
import { Fault, LIMITS } from "@signalbox/model";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { type AddressGuard, bareHost } from "../../../server/address-guard.ts";
import { type Bytes, inMemory, SMALL_BYTES } from "../../../server/memory.ts";
import { networkReason } from "../../../server/network-fault.ts";
import { type Reply, type ReplyHead, tooLarge } from "./reply.ts";
import type { OutgoingRequest } from "./request.ts";
import { PassingFault } from "./retry.ts";

const MOST_HEADER_BYTES = 256 * 1024;
/** The timeout is for idle connections, which many servers close after 5 seconds. */
const KEPT_ALIVE = { keepAlive: true, timeout: 4000, maxFreeSockets: Number.POSITIVE_INFINITY };

export interface Exchange {
  signal: AbortSignal;
  /** Without it, the reply is read into memory. */
  receive?(chunks: AsyncIterable<Buffer>): Promise<Bytes>;
  /** For a reply of which only a part is kept. Any other has the limit of a value. */
  mostBytes?: number;
  /** From now on the other side may have the request. */
  onSent?(): void;
  onReply?(head: ReplyHead): void;
}

async function* withinLimit(body: AsyncIterable<Buffer>, most: number = LIMITS.valueBytes): AsyncIterable<Buffer> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > most) throw tooLarge(most);
    yield chunk;
  }
}

const replyTo = (request: ClientRequest) =>
  new Promise<IncomingMessage>((resolve, reject) => {
    request.on("response", resolve).on("error", reject);
    request.on("upgrade", (_, socket) => socket.destroy(void reject(new Error("it switched to another protocol"))));
  });

/**
 * Single requests, over guarded connections that are kept alive, or through the proxy that the environment names.
 * It uses Node's own client, since undici hangs up on a `100 Continue` that it did not ask for.
 */
export class Transport {
  /** By protocol and proxy. */
  private readonly agents = new Map<string, http.Agent>();

  constructor(private readonly guard: AddressGuard) {}

  async send(request: OutgoingRequest, exchange: Exchange): Promise<Reply> {
    const { url } = request;
    const proxy = getProxyForUrl(url.href);
    try {
      const refusal = this.guard.literalRefusal(url.hostname);
      if (refusal) throw refusal;
      if (proxy) await this.guard.checkForProxy(url.hostname);
      const reply = await this.begin(request, this.agentFor(url.protocol, proxy), exchange);
      const head = { status: reply.statusCode as number, headers: reply.headersDistinct };
      exchange.onReply?.(head);
      const chunks = withinLimit(reply, exchange.mostBytes);
      return { ...head, body: exchange.receive ? await exchange.receive(chunks) : inMemory(await buffer(chunks)) };
    } catch (error) {
      if (error instanceof Fault) throw error;
      const Kind = error instanceof TypeError ? Fault : PassingFault;
      const route = proxy ? " through the proxy" : "";
      throw new Kind("http-failed", `The request to ${url.host}${route} failed: ${networkReason(error)}.`);
    }
  }

  async close(): Promise<void> {
    for (const agent of this.agents.values()) agent.destroy();
  }

  private async begin({ url, method, headers, body }: OutgoingRequest, agent: http.Agent, exchange: Exchange) {
    const secure = url.protocol === "https:";
    const isLarge = body !== undefined && body.length > SMALL_BYTES;
    const whole = isLarge ? undefined : await body?.read();
    exchange.signal.throwIfAborted();
    const request = (secure ? https : http).request({
      hostname: url.hostname.startsWith("[") ? bareHost(url.hostname) : url.hostname,
      port: url.port,
      path: url.pathname + url.search,
      method,
      headers: { ...Object.fromEntries(headers), ...(body && { "content-length": body.length }) },
      agent,
      maxHeaderSize: MOST_HEADER_BYTES,
      signal: exchange.signal,
    });
    const reply = replyTo(request);
    request.once("socket", (socket) => {
      if (socket.connecting) socket.once(secure ? "secureConnect" : "connect", () => exchange.onSent?.());
      else if (socket.writable) exchange.onSent?.();
    });
    if (!isLarge) request.end(whole);
    else body.stream().on("error", request.destroy.bind(request)).pipe(request);
    return reply;
  }

  private agentFor(protocol: string, proxy: string): http.Agent {
    const key = `${protocol} ${proxy}`;
    const agent = this.agents.get(key) ?? this.newAgent(protocol === "https:", proxy);
    this.agents.set(key, agent);
    return agent;
  }

  /** The proxy is the operator's own choice, so its address is not guarded. */
  private newAgent(secure: boolean, proxy: string): http.Agent {
    if (proxy) return secure ? new HttpsProxyAgent(proxy, KEPT_ALIVE) : new HttpProxyAgent(proxy);
    return new (secure ? https : http).Agent({ ...KEPT_ALIVE, lookup: this.guard.lookup });
  }
}
