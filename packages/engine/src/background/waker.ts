import type { NextDue } from "../storage/store.ts";
import type { Alarm } from "./alarm.ts";

/** A jump of the clock, a lost hint from another instance or that instance's death delays work by at most this. */
const LONGEST_SLEEP = 2000;
const AFTER_FAILURE = 1000;
/** What is due but not ours to do is being done by another instance or a run's own turn, which needs a moment. */
const SHORTEST_SLEEP = 5;
/** Less than this could be the time that the store took to answer. */
const SMALLEST_JUMP = 1500;

export interface WakerWork {
  nextDue(): Promise<NextDue>;
  /** The earliest time at which this instance can do something. */
  earliest(next: NextDue): number | null;
  /** Does a slice of what is due, and says whether it found any. */
  doSlice(): Promise<boolean>;
  /** For the first time that it looks, and whenever the store's clock has been set back. */
  afterJumpBack(): Promise<void>;
  onError(error: unknown): void;
}

/** The one timer. It sleeps until the earliest deadline in the store. */
export class Waker {
  private wakesAt = Number.POSITIVE_INFINITY;
  private cancel: (() => void) | undefined;
  private state: "stopped" | "asleep" | "working" = "stopped";
  /** The store's clock less the stopwatch, when it last looked. */
  private offset = Number.POSITIVE_INFINITY;
  private jumpedBack = true;

  constructor(
    private readonly alarm: Alarm,
    private readonly work: WakerWork,
  ) {}

  start(): void {
    this.state = "asleep";
    this.wakeIn(0);
  }

  stop(): void {
    this.state = "stopped";
    this.cancel?.();
  }

  /** The store's clock showed `now` when the stopwatch showed `at`. */
  noteClock(now: number, at: number): void {
    this.jumpedBack ||= now - at < this.offset - SMALLEST_JUMP;
    this.offset = now - at;
  }

  /** Wakes no later than at this time of the store's clock. */
  wakeAt(time: number): void {
    this.wakeIn(time - this.offset - this.alarm.stopwatch());
  }

  /** Wakes no later than this. */
  wakeIn(milliseconds: number): void {
    const delay = Math.min(Math.max(milliseconds, 0), LONGEST_SLEEP);
    const at = this.alarm.stopwatch() + delay;
    if (this.state === "stopped" || at >= this.wakesAt) return;
    this.wakesAt = at;
    if (this.state === "working") return;
    this.cancel?.();
    this.cancel = this.alarm.after(delay, () => void this.wake());
  }

  /** Milliseconds until something is due. */
  private async look(): Promise<number> {
    const next = await this.work.nextDue();
    this.noteClock(next.now, this.alarm.stopwatch());
    if (!this.jumpedBack) return (this.work.earliest(next) ?? Number.POSITIVE_INFINITY) - next.now;
    await this.work.afterJumpBack();
    this.jumpedBack = false;
    return this.look();
  }

  private async wake(): Promise<void> {
    this.state = "working";
    let next = AFTER_FAILURE;
    try {
      for (let found = true; this.state === "working"; found = await this.work.doSlice()) {
        this.wakesAt = Number.POSITIVE_INFINITY;
        next = await this.look();
        if (next > 0) break;
        if (found) continue;
        next = SHORTEST_SLEEP;
        break;
      }
    } catch (error) {
      this.wakesAt = Number.POSITIVE_INFINITY;
      next = AFTER_FAILURE;
      if (this.state === "working") this.work.onError(error);
    }
    if (this.state !== "working") return;
    const askedFor = this.wakesAt - this.alarm.stopwatch();
    this.state = "asleep";
    this.wakesAt = Number.POSITIVE_INFINITY;
    this.wakeIn(Math.min(next, askedFor));
  }
}
