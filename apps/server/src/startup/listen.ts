import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { StartRefused } from "./start-refused.ts";

const EVERYWHERE = ["0.0.0.0", "::"];

function reasonFor({ code, message }: NodeJS.ErrnoException, port: number, host: string): string {
  if (code === "EADDRINUSE")
    return `Port ${port} is taken. Stop what is listening there, or choose another with --port.`;
  if (code === "EACCES") return `This user may not listen on port ${port}. Choose another with --port.`;
  return `The server cannot listen on ${host} (${message}). Name an address of this machine with --host.`;
}

/** Takes the port. Gives the server, which has no request listener yet, and its address as seen from this machine. */
export async function listen(port: number, host: string): Promise<{ server: Server; url: string }> {
  // An idle connection outlasts a proxy's usual minute, so that the proxy never writes to one that is closing.
  const server = createServer({ keepAliveTimeout: 75_000, headersTimeout: 30_000, requestTimeout: 120_000 });
  server.maxConnections = 16_384;
  try {
    await once(server.listen({ port, host, backlog: 4096 }), "listening");
  } catch (error) {
    throw new StartRefused(reasonFor(error as Error, port, host));
  }
  const name = EVERYWHERE.includes(host) ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;
  return { server, url: `http://${name}:${(server.address() as AddressInfo).port}` };
}
