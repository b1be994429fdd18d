import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Discretion, type Showing, viewOf } from "../access/discretion.ts";
import type { Exchange } from "./exchange.ts";
import { JSON_HEADERS } from "./headers.ts";
import { hasRoomFor, outputSize, replyWith, SMALL_REPLY } from "./large-replies.ts";
import { hasLongList } from "./long-lists.ts";
import { POOLS } from "./pools.ts";
import { overloaded } from "./problem.ts";

const HEADER_LIST = Object.entries(JSON_HEADERS).flat();
/** Requests that are given the same large object share its bytes, by what their tokens may see. */
const written = new WeakMap<object, Map<string, Promise<Buffer>>>();

/** A reply as JSON. Small ones, as most are, stay text: that is the fastest way out. */
export function writeJson(showing: Showing, discretion: Discretion): string | Promise<string | Buffer> {
  const { reply, scopes } = showing;
  const isLong = hasLongList(reply);
  if (!isLong && outputSize(reply) <= SMALL_REPLY) return discretion.write(showing);
  const views = written.get(reply) ?? new Map<string, Promise<Buffer>>();
  const bytes =
    views.get(viewOf(scopes)) ??
    (isLong ? discretion.writeInPieces(showing) : Promise.resolve(discretion.write(showing)).then(Buffer.from));
  written.set(reply, views.set(viewOf(scopes), bytes));
  return bytes;
}

/** Sends a small reply at once, and gives a large one as a Response that is still to be sent. */
export function sendJson(exchange: Exchange, status: number, json: string | Buffer, revision?: number): Response {
  const { incoming, outgoing } = exchange;
  if (revision !== undefined) outgoing.setHeader("etag", `"${revision}"`);
  if (json.length <= SMALL_REPLY) {
    outgoing.writeHead(status, [...HEADER_LIST, "content-length", `${Buffer.byteLength(json)}`]).end(json);
    return RESPONSE_ALREADY_SENT;
  }
  const bytes = typeof json === "string" ? Buffer.from(json) : json;
  // With no room left a read is refused, but never a change, which has been made.
  if (!hasRoomFor(bytes, POOLS.withToken) && incoming.method === "GET") throw overloaded();
  return replyWith(bytes, { status, headers: JSON_HEADERS }, exchange, POOLS.withToken);
}
