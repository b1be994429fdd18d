import { Fault, LIMITS } from "@signalbox/model";
import { Agent, buildConnector } from "undici";
import type { AddressGuard } from "../../../server/address-guard.ts";
import { networkReason } from "../../../server/network-fault.ts";
import { type Reply, tooLarge } from "./reply.ts";
import type { OutgoingRequest } from "./request.ts";
import { PassingFault } from "./retry.ts";

async function readAll(body: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > LIMITS.valueBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

/** Single requests, over guarded connections that are kept alive. */
export class Transport {
  private readonly agent: Agent;

  constructor(guard: AddressGuard) {
    const connect = buildConnector({ lookup: guard.lookup });
    this.agent = new Agent({
      // The node's own timeout covers these.
      headersTimeout: 0,
      bodyTimeout: 0,
      connect(options, done) {
        const refusal = guard.literalRefusal(options.hostname);
        if (refusal) queueMicrotask(() => done(refusal, null));
        else connect(options, done);
      },
    });
  }

  async send({ url, method, headers, body }: OutgoingRequest, signal: AbortSignal): Promise<Reply> {
    try {
      const path = url.pathname + url.search;
      const reply = await this.agent.request({ origin: url.origin, path, method, headers, body, signal });
      const lines = Object.entries(reply.headers).map(([name, value]) => [name, [value].flat().join(", ")]);
      return { status: reply.statusCode, headers: Object.fromEntries(lines), bytes: await readAll(reply.body) };
    } catch (error) {
      if (error instanceof Fault) throw error;
      const Kind = (error as NodeJS.ErrnoException).code === "UND_ERR_INVALID_ARG" ? Fault : PassingFault;
      throw new Kind("http-failed", `The request to ${url.host} failed: ${networkReason(error)}.`);
    }
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }
}
