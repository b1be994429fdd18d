import type { HttpBindings } from "@hono/node-server";
import { LIMITS } from "@signalbox/model";
import { onceOver } from "./exchange.ts";
import { overloaded } from "./problem.ts";

/** For the large replies that their readers have yet to take. */
const ROOM = 4 * LIMITS.valueBytes;
const SMALL_REPLY = 65_536;
/** A reader that takes nothing for this long is cut off, so that it cannot keep the room from others. */
const STALLED_MS = 60_000;
let unsent = 0;

/** Counts a reply until it is sent. With no room left a read is refused, but never a change, which has been made. */
export function takeRoomFor(reply: string, exchange: HttpBindings): void {
  const size = reply.length;
  if (size <= SMALL_REPLY) return;
  if (unsent >= ROOM && exchange.incoming.method === "GET") throw overloaded();
  unsent += size;
  exchange.outgoing.setTimeout(STALLED_MS);
  onceOver(exchange, () => {
    unsent -= size;
  });
}
