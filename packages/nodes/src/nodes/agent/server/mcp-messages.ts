import { type CallMemory, SMALL_BYTES } from "../../../server/memory.ts";
import type { Clock } from "../../../server/time-limit.ts";
import type { ReplyHead } from "../../http-request/server/reply.ts";

/** A blank line, whichever way lines end. */
const END_OF_EVENT = /\n\n|\r\r|\n\r/;

interface Reader {
  memory: CallMemory;
  clock: Clock;
  /** Whether the call still waits for its result. */
  isWaiting(): boolean;
}

/**
 * An MCP server's reply, in which a large message is handed on only once it is all here and there is room to parse it.
 * A stream of events cannot be read to its end first, since the server may wait for an answer, so it goes event by event.
 */
export async function* withRoom(
  chunks: AsyncIterable<Buffer>,
  { headers }: ReplyHead,
  { memory, clock, isWaiting }: Reader,
): AsyncIterable<Buffer> {
  const isEvents = /event-stream/i.test(String(headers["content-type"]));
  const source = chunks[Symbol.asyncIterator]();
  let hasEnded = false;
  let tail = "";
  async function* nextMessage(): AsyncIterable<Buffer> {
    for (let next = await source.next(); !next.done; next = await source.next()) {
      yield next.value;
      if (!isEvents) continue;
      const text = tail + next.value.toString("latin1");
      tail = text.slice(-2);
      if (END_OF_EVENT.test(text)) return;
    }
    hasEnded = true;
  }
  try {
    // What follows the result must not take the room that is held for it.
    while (!hasEnded && isWaiting()) {
      const message = await memory.receive(nextMessage(), clock);
      if (message.length <= SMALL_BYTES) {
        yield await message.read();
        continue;
      }
      await clock.stoppedFor(memory.hold(message.length));
      const bytes = await message.read();
      // By then it has been parsed. If it was not the result, no room may be held while the server works on.
      setImmediate(() => isWaiting() && memory.shrink(0));
      yield bytes;
    }
  } finally {
    await source.return?.();
  }
}
