import type { HttpBindings } from "@hono/node-server";

/** Calls back once the reply is sent, or never will be. */
export function onceOver({ incoming: { socket }, outgoing }: HttpBindings, callback: () => void): void {
  const end = () => {
    socket.off("close", end);
    outgoing.off("close", end);
    callback();
  };
  if (socket.destroyed) queueMicrotask(callback);
  // A pipelined request's reply never closes if the connection does before its turn.
  else for (const emitter of [socket, outgoing]) emitter.once("close", end);
}

/** The network address that a request came from, which behind a proxy is the proxy's. */
export const sourceOf = ({ env }: { env: HttpBindings }): string => env.incoming.socket.remoteAddress ?? "";
