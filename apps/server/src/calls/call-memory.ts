/**
 * Bounds, in bytes, what outside calls hold in memory. Anything small is free. A large body is kept in a file while it
 * is on the network, and takes room in memory only once it is all here. So whoever has room waits for nothing but
 * this server: there is no deadlock, and a slow sender holds none. Large replies also take turns to be read at all,
 * which keeps the files few.
 */
import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import { type Bytes, type CallMemory, type Clock, giveWay, inMemory, SMALL_BYTES } from "@signalbox/nodes/server";
import { type Place, Room } from "./room.ts";
import { Spool } from "./spool.ts";

/** Parsed JSON takes up to 15 times its bytes, and this much is parsed and stored in one turn of the event loop. */
const MEMORY_BYTES = 8 * 2 ** 20;
const TURNS = 32;
/** Servers hang up on a reader that takes nothing for 30 or 60 seconds, so after this a reply is read out of turn. */
const LONGEST_WAIT_FOR_A_TURN = 20_000;
/** A reply that comes more slowly gives up its turn, and is read on without one. */
const SLOWEST = { bytes: 128 * 1024, milliseconds: 100 };

/**
 * What is read out of turn may lie for minutes. Left to the system, gigabytes of it would be written to the disk at once,
 * and commits would wait behind them. So it is written in pieces of this size, one at a time.
 */
const WRITTEN_AT_ONCE = 2 ** 20;

const busyMilliseconds = () => performance.eventLoopUtilization().active;

/** What all the calls of this instance share. */
export class SharedMemory {
  readonly memory = new Room(MEMORY_BYTES);
  readonly turns = new Room(TURNS);
  readonly disk = new Room(1);

  constructor(readonly folder: string) {}
}

/** One call's part. Everything that it has is given back by `release`. */
export class MemoryOfCall implements CallMemory {
  private readonly spools: Spool[] = [];
  private room: Place | undefined;
  private turn: Place | undefined;
  private hasTurn = false;
  private pace: NodeJS.Timeout | undefined;
  private released = false;
  private stopWaiting: (() => void) | undefined;

  constructor(
    private readonly shared: SharedMemory,
    private readonly owner: string,
  ) {}

  async receive(chunks: AsyncIterable<Buffer>, clock: Clock): Promise<Bytes> {
    let head: Buffer = Buffer.alloc(0);
    let spool: Spool | undefined;
    let busy = 0;
    for await (const chunk of chunks) {
      if (spool) {
        await giveWay();
        spool.append(chunk);
        // The sender is not to blame for the time in which this server was too busy to read.
        clock.extend(busyMilliseconds() - busy);
        if (!this.hasTurn && spool.unwritten >= WRITTEN_AT_ONCE) await clock.stoppedFor(this.writeOut(spool));
      } else {
        head = head.length === 0 ? chunk : Buffer.concat([head, chunk]);
        if (head.length <= SMALL_BYTES) continue;
        spool = await clock.stoppedFor(this.spoolInTurn(head));
      }
      busy = busyMilliseconds();
    }
    return spool ?? inMemory(head);
  }

  async keep(size: number, encode: () => Buffer): Promise<Bytes> {
    if (size <= SMALL_BYTES) return inMemory(encode());
    const spool = await this.openSpool();
    await this.hold(size);
    spool.append(encode());
    // Other work has its turn before the next body is encoded.
    await setImmediate();
    this.room?.leave();
    return spool;
  }

  async hold(size: number): Promise<void> {
    this.room?.leave();
    if (size <= SMALL_BYTES) return;
    // The turn is kept meanwhile, so that replies are read no faster than they are stored.
    clearInterval(this.pace);
    this.room = this.shared.memory.ask(this.owner, size);
    await this.waitFor(this.room.ready);
    this.endTurn();
  }

  shrink(size: number): void {
    this.room?.shrink(size);
  }

  release(): void {
    this.released = true;
    this.stopWaiting?.();
    this.room?.leave();
    this.endTurn();
    for (const spool of this.spools.splice(0)) void spool.close();
  }

  private async spoolInTurn(head: Buffer): Promise<Spool> {
    this.endTurn();
    const turn = this.shared.turns.ask(this.owner, 1);
    this.turn = turn;
    await this.waitFor(
      new Promise((resolve) => {
        this.pace = setTimeout(() => resolve(turn.leave()), LONGEST_WAIT_FOR_A_TURN);
        turn.ready.then(() => {
          this.hasTurn = true;
          resolve();
        });
      }),
    );
    clearTimeout(this.pace);
    const spool = await this.openSpool();
    spool.append(head);
    let before = spool.length;
    this.pace = setInterval(() => {
      if (spool.length - before < SLOWEST.bytes) this.endTurn();
      before = spool.length;
    }, SLOWEST.milliseconds);
    return spool;
  }

  private async writeOut(spool: Spool): Promise<void> {
    const place = this.shared.disk.ask(this.owner, 1);
    try {
      await this.waitFor(place.ready);
      await spool.writeOut();
    } finally {
      place.leave();
    }
  }

  private endTurn(): void {
    this.hasTurn = false;
    clearInterval(this.pace);
    this.turn?.leave();
  }

  private async openSpool(): Promise<Spool> {
    const spool = await Spool.open(this.shared.folder);
    this.spools.push(spool);
    this.throwIfReleased();
    return spool;
  }

  private async waitFor(ready: Promise<void>): Promise<void> {
    this.throwIfReleased();
    await new Promise<void>((resolve) => {
      this.stopWaiting = resolve;
      ready.then(resolve);
    });
    this.throwIfReleased();
  }

  /** Work that was given up may go on for a moment, and must keep nothing that it takes then. */
  private throwIfReleased(): void {
    if (!this.released) return;
    this.release();
    throw new Error("The call is over.");
  }
}
