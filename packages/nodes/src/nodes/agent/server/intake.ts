import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { giveWay } from "../../../server/give-way.ts";
import { type CallMemory, SMALL_BYTES } from "../../../server/memory.ts";
import type { Clock } from "../../../server/time-limit.ts";

/** About 30,000 tokens. */
const MOST_WITHOUT_ROOM = 2 * SMALL_BYTES;
/** Each token comes in an event of about 300 bytes, and models write up to 128,000. */
export const LONGEST_STREAM = 64 * 2 ** 20;
/** What is kept of a part beside its text. */
const PART_BYTES = 2;

/**
 * A model's reply on its way to the library. It is read as it comes for as long as what is kept of it is small. The rest
 * of a longer one waits in a file, and is read once it is all here and there is room.
 */
export class Intake {
  private kept = 0;
  /** What has come since the library last found a part, and so may be the beginning of a large one. */
  private unread = 0;

  constructor(
    private readonly memory: CallMemory,
    private readonly clock: Clock,
  ) {}

  note(part: LanguageModelV3StreamPart): void {
    this.kept +=
      "delta" in part && !part.providerMetadata ? part.delta.length + PART_BYTES : JSON.stringify(part).length;
    this.unread = 0;
  }

  async *pass(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    const source = chunks[Symbol.asyncIterator]();
    try {
      while (this.kept + this.unread <= MOST_WITHOUT_ROOM) {
        const next = await source.next();
        if (next.done) return;
        await giveWay();
        this.unread += next.value.length;
        yield next.value;
      }
      const rest = await this.memory.receive({ [Symbol.asyncIterator]: () => source }, this.clock);
      await this.clock.stoppedFor(this.memory.hold(this.kept + this.unread + rest.length));
      yield* rest.stream();
    } finally {
      await source.return?.();
    }
  }
}
