import type { HttpBindings } from "@hono/node-server";

/** Node's own request and reply. Hono's routes have them as `c.env`. */
export type Exchange = HttpBindings;

/** Calls back once the reply is sent, or never will be. Its result stops listening for that. */
export function onceOver({ incoming: { socket }, outgoing }: Exchange, callback: () => void): () => void {
  const stop = () => {
    socket.off("close", end);
    outgoing.off("close", end);
  };
  const end = () => {
    stop();
    callback();
  };
  if (socket.destroyed) queueMicrotask(callback);
  // A pipelined request's reply never closes if the connection does before its turn.
  else for (const emitter of [socket, outgoing]) emitter.once("close", end);
  return stop;
}

/** Aborts if the caller leaves before it has had its reply. */
export function whenGone(exchange: Exchange): AbortSignal {
  const gone = new AbortController();
  onceOver(exchange, () => exchange.outgoing.writableFinished || gone.abort());
  return gone.signal;
}

/** The network address that a request came from, which behind a proxy is the proxy's. */
export const sourceOf = ({ incoming }: Exchange): string => incoming.socket.remoteAddress ?? "";
