import { Readable } from "node:stream";
import { type Json, LIMITS } from "@signalbox/model";
import type { Clock } from "./time-limit.ts";

/** A call may hold this much without asking. */
export const SMALL_BYTES = 65_536;

/** A body, in memory or in a temporary file. It can be read any number of times until the call is over. */
export interface Bytes {
  length: number;
  read(): Promise<Buffer>;
  stream(): Readable;
}

export const inMemory = (bytes: Buffer): Bytes => ({
  length: bytes.length,
  read: async () => bytes,
  stream: () => Readable.from(bytes, { objectMode: false }),
});

/** One call's part of the memory that all calls share. */
export interface CallMemory {
  /** Reads a reply to its end without taking memory for it. The time that it waits for this server is not counted. */
  receive(chunks: AsyncIterable<Buffer>, clock: Clock): Promise<Bytes>;
  /** Encodes a body of about this size once there is room, and keeps it out of memory while it is sent. */
  keep(size: number, encode: () => Buffer): Promise<Bytes>;
  /**
   * Waits for room for a result of this size, in place of any that the call had. It is held until the result is
   * recorded, so nothing slow may follow.
   */
  hold(size: number): Promise<void>;
  /** The result has turned out smaller. */
  shrink(size: number): void;
}

/** About how large a value is once encoded. It stops counting at a size that is large in any case. */
export function roughSize(value: Json, most = 16 * SMALL_BYTES): number {
  if (typeof value === "string") return value.length;
  let size = 8;
  if (typeof value !== "object" || value === null) return size;
  for (const part of Array.isArray(value) ? value : Object.values(value)) {
    size += roughSize(part, most - size);
    if (size > most) return LIMITS.valueBytes;
  }
  return size;
}
