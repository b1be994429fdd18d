import type { BytePool, Transfer } from "../http/byte-pool.ts";
import type { Exchange } from "../http/exchange.ts";
import { SMALL_REPLY } from "../http/large-replies.ts";

/** The way to one reader of a stream. What is large keeps room in the pool of replies until the reader has taken it. */
export class Outlet {
  private readonly closing = new AbortController();
  private readonly transfer: Transfer = {
    size: 0,
    cutOff: () => {
      this.close();
      this.outgoing.destroy();
    },
  };
  private goOn: (() => void) | undefined;

  constructor(
    private readonly outgoing: Exchange["outgoing"],
    private readonly pool: BytePool,
  ) {
    outgoing.on("drain", () => this.goOn?.());
  }

  private get isOpen(): boolean {
    return !this.closing.signal.aborted && !this.outgoing.destroyed;
  }

  /** Reads a text for the next `write`. While there is no room for it, it waits, holding nothing, and then reads again. */
  async withRoom(read: () => Promise<string>): Promise<string> {
    let text: string | undefined = await read();
    const size = text.length;
    if (size <= SMALL_REPLY) return text;
    if (this.pool.makeRoom(size)) this.pool.take(size);
    else {
      text = undefined;
      if (!(await this.pool.takeWhenFree(size, this.closing.signal))) return "";
    }
    this.transfer.size += size;
    return text ?? read();
  }

  /** Waits until the reader is ready for more. False if it never will be. */
  async write(text: string): Promise<boolean> {
    const { pool, transfer, outgoing } = this;
    const pieces = text.length > SMALL_REPLY ? this.paced(Buffer.from(text)) : [text];
    for (const piece of pieces) {
      if (!this.isOpen) break;
      if (piece.length > 0) outgoing.write(piece);
      while (outgoing.writableNeedDrain && this.isOpen) await new Promise<void>((resolve) => (this.goOn = resolve));
      pool.moved(transfer, piece.length);
    }
    this.release();
    return this.isOpen;
  }

  close(): void {
    this.closing.abort();
    this.release();
    this.goOn?.();
  }

  private *paced(bytes: Buffer): Iterable<Buffer> {
    const { pool, transfer } = this;
    const more = Math.max(bytes.length - transfer.size, 0);
    // These bytes are in memory already, so they count even if those who dawdle leave too little room.
    pool.makeRoom(more);
    pool.take(more);
    transfer.size += more;
    pool.watch(transfer);
    for (let sent = 0; sent < bytes.length; sent += SMALL_REPLY) yield bytes.subarray(sent, sent + SMALL_REPLY);
  }

  private release(): void {
    if (this.transfer.size === 0) return;
    this.pool.unwatch(this.transfer);
    this.pool.release(this.transfer.size);
    this.transfer.size = 0;
  }
}
