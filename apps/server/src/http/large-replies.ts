import { ReadableStream as WebStream } from "node:stream/web";
import type { HttpBindings } from "@hono/node-server";
import { type Json, measureJson } from "@signalbox/model";
import type { BytePool, Transfer } from "./byte-pool.ts";
import { onceOver } from "./exchange.ts";
import type { Pools } from "./pools.ts";

/** Up to here a reply does not count: the socket takes it whole. It is also the size of a large one's pieces. */
export const SMALL_REPLY = 65_536;
const ROOM_AWAITED_MS = 30_000;

/** Requests that get the same bytes share the room for them. */
const readers = new WeakMap<Uint8Array, number>();
/** Room that was taken for a reply before it was made, as the functions that release it. A batch at /mcp has several. */
const reservations = new WeakMap<HttpBindings["outgoing"], (() => void)[]>();

/** About the size of a reply that is a run. */
export const outputSize = ({ output = null }: { output?: Json }): number => measureJson(output).size;

export const hasRoomFor = (bytes: Buffer, { replies }: Pools): boolean =>
  readers.has(bytes) || replies.makeRoom(bytes.length);

function reserve(exchange: HttpBindings, pool: BytePool, size: number): void {
  const releases = reservations.get(exchange.outgoing) ?? [];
  releases.push(() => pool.release(size));
  if (reservations.has(exchange.outgoing)) return;
  reservations.set(exchange.outgoing, releases);
  onceOver(exchange, () => {
    reservations.delete(exchange.outgoing);
    for (const release of releases.splice(0)) release();
  });
}

/**
 * Reads what a change has led to, with room for it as a reply. The change has been made, so the request cannot be
 * refused: while there is no room it waits, holding nothing, and then reads again. Undefined if no room comes.
 */
export async function readWithRoom<Value>(
  exchange: HttpBindings,
  { replies }: Pools,
  read: () => Promise<Value>,
  sizeOf: (value: Value) => number,
): Promise<Value | undefined> {
  let value: Value | undefined = await read();
  const size = sizeOf(value);
  if (size <= SMALL_REPLY) return value;
  if (replies.makeRoom(size)) replies.take(size);
  else {
    value = undefined;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), ROOM_AWAITED_MS);
    onceOver(exchange, () => patience.abort());
    const taken = await replies.takeWhenFree(size, patience.signal);
    clearTimeout(timer);
    if (!taken) return undefined;
  }
  reserve(exchange, replies, size);
  return value ?? read();
}

/**
 * Watches a reply until it is over or `end` is called, and then calls `release`. One that is too slow is cut off.
 * `noteMoved` is to be told of each piece that is handed over.
 */
export function watchReply(exchange: HttpBindings, pool: BytePool, size: number, release: () => void) {
  let over = false;
  const end = () => {
    if (over) return;
    over = true;
    stopListening();
    pool.unwatch(transfer);
    release();
  };
  const transfer: Transfer = {
    size,
    cutOff() {
      end();
      exchange.incoming.socket.destroy();
    },
  };
  pool.watch(transfer);
  const stopListening = onceOver(exchange, end);
  return { end, noteMoved: (piece: Uint8Array) => pool.moved(transfer, piece.length) };
}

/** Counts the bytes until they are sent, and hands them over in pieces, which shows how fast they are being taken. */
function paced(bytes: Uint8Array, exchange: HttpBindings, pool: BytePool): Iterable<Uint8Array> {
  const count = (change: 1 | -1) => {
    const before = readers.get(bytes) ?? 0;
    if (before === 0) pool.take(bytes.length);
    if (before + change > 0) return void readers.set(bytes, before + change);
    readers.delete(bytes);
    pool.release(bytes.length);
  };
  count(1);
  reservations.get(exchange.outgoing)?.shift()?.();
  const { end, noteMoved } = watchReply(exchange, pool, bytes.length, () => count(-1));
  function* pieces() {
    for (let sent = 0; sent < bytes.length; sent += SMALL_REPLY) {
      const piece = bytes.subarray(sent, sent + SMALL_REPLY);
      noteMoved(piece);
      // A piece keeps all the bytes in memory, and the last may lie unread after they have ceased to count.
      yield sent + SMALL_REPLY < bytes.length ? piece : new Uint8Array(piece);
    }
    // More may follow in the same reply, and must neither wait for this room nor make this look slow.
    end();
  }
  return pieces();
}

/** It takes each piece only when the reader wants it. */
export const streamOf = (pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>) =>
  WebStream.from(pieces) as ReadableStream<Uint8Array>;

/** A reply of any size. A large one keeps its room in the pool until its reader has taken it, or is cut off. */
export function replyWith(
  bytes: Buffer,
  { status, headers }: { status: number; headers: Headers | Record<string, string> },
  exchange: HttpBindings,
  { replies }: Pools,
): Response {
  if (bytes.length <= SMALL_REPLY) return new Response(bytes as Uint8Array<ArrayBuffer>, { status, headers });
  const withLength = new Headers(headers);
  withLength.set("content-length", `${bytes.length}`);
  return new Response(streamOf(paced(bytes, exchange, replies)), { status, headers: withLength });
}

/** The same for a reply that a library has made, whose end may be yet to come. */
export function pacedReply(reply: Response, exchange: HttpBindings, { replies }: Pools): Response {
  async function* pieces(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) yield* chunk.length > SMALL_REPLY ? paced(chunk, exchange, replies) : [chunk];
  }
  return reply.body ? new Response(streamOf(pieces(reply.body)), reply) : reply;
}
