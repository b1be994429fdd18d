/** Time is counted in ticks, so that a pause of the server's own makes nobody look slow. */
const TICK_MS = 250;
/** A transfer makes headway each time that it has moved this share of its size, and at least a kibibyte. */
const HEADWAY = { share: 1 / 32, bytes: 1024 };
/** Without headway for a second, it gives way to one that needs its room. After 30 seconds it ends anyway. */
const DAWDLING_TICKS = 4;
const STALLED_TICKS = 120;

/** A body or a reply that is on its way, at the pace of whoever is at the other end. */
export interface Transfer {
  /** The bytes that it keeps in memory. */
  size: number;
  /** Ends it, and releases its bytes before returning. */
  cutOff(reason: "stalled" | "crowded"): void;
}

/**
 * A bound on the bytes that transfers of one kind keep in memory. Room is taken and released by the byte. Transfers
 * that are watched have a minimum rate, so that nobody can keep the room from others by being slow.
 */
export class BytePool {
  private used = 0;
  private readonly paces = new Map<Transfer, { moved: number; idleTicks: number }>();
  private readonly waiting: { size: number; admit(): void }[] = [];
  private ticker: NodeJS.Timeout | undefined;

  constructor(private readonly capacity: number) {}

  /**
   * Whether `size` more bytes fit, once dawdlers have given way. A transfer that says how large it will be at `most`
   * also displaces those of more than twice that size.
   */
  makeRoom(size: number, most = Number.POSITIVE_INFINITY): boolean {
    const fits = () => this.used === 0 || this.used + size <= this.capacity;
    if (fits()) return true;
    for (const [transfer, { idleTicks }] of this.paces) {
      if (transfer.size === 0 || (idleTicks < DAWDLING_TICKS && transfer.size <= 2 * most)) continue;
      this.unwatch(transfer);
      transfer.cutOff("crowded");
      if (fits()) return true;
    }
    return false;
  }

  take(size: number): void {
    this.used += size;
  }

  release(size: number): void {
    this.used -= size;
    // Not at once: the room may have been made for somebody.
    if (this.waiting.length > 0) queueMicrotask(() => this.admitWaiting());
  }

  /** Takes the room as soon as there is some. Gives false, and takes none, if the signal aborts first. */
  takeWhenFree(size: number, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      const giveUp = () => {
        this.waiting.splice(this.waiting.indexOf(place), 1);
        resolve(false);
      };
      const admit = () => {
        signal.removeEventListener("abort", giveUp);
        resolve(true);
      };
      const place = { size, admit };
      signal.addEventListener("abort", giveUp);
      this.waiting.push(place);
      this.admitWaiting();
    });
  }

  watch(transfer: Transfer): void {
    this.paces.set(transfer, { moved: 0, idleTicks: 0 });
    this.ticker ??= setInterval(() => this.tick(), TICK_MS).unref();
  }

  moved(transfer: Transfer, bytes: number): void {
    const pace = this.paces.get(transfer);
    if (!pace) return;
    pace.moved += bytes;
    if (pace.moved >= Math.max(transfer.size * HEADWAY.share, HEADWAY.bytes)) pace.moved = pace.idleTicks = 0;
  }

  unwatch(transfer: Transfer): void {
    this.paces.delete(transfer);
  }

  /** The newest first, so that a crowd of dawdlers in the queue does not hold up whoever comes after it. */
  private admitWaiting(): void {
    for (let next = this.waiting.at(-1); next && this.makeRoom(next.size); next = this.waiting.at(-1)) {
      this.waiting.pop();
      this.take(next.size);
      next.admit();
    }
  }

  private tick(): void {
    for (const [transfer, pace] of this.paces) {
      if (++pace.idleTicks < STALLED_TICKS) continue;
      this.unwatch(transfer);
      transfer.cutOff("stalled");
    }
    this.admitWaiting();
    if (this.paces.size > 0) return;
    clearInterval(this.ticker);
    this.ticker = undefined;
  }
}
