import type { Alarm } from "./alarm.ts";

/** A lost hint from another instance, or its death, delays work by at most this. */
const SWEEP_WITH_PEERS = 2000;
/** Timers count elapsed time, so a jump of the wall clock or a suspended machine is noticed only on waking. */
const LONGEST_SLEEP = 60_000;
const AFTER_FAILURE = 1000;
/** What is due but not ours is being done by another instance, which needs a moment. */
const SHORTEST_SLEEP_WITH_PEERS = 5;

export interface WakerWork {
  /** Does a slice of what is due, and says whether it found any. */
  doSlice(): Promise<boolean>;
  nextDueIn(): Promise<number | null>;
  onError(error: unknown): void;
}

/** The one timer. It sleeps until the earliest deadline in the store. */
export class Waker {
  private wakesAt = Number.POSITIVE_INFINITY;
  private cancel: (() => void) | undefined;
  private state: "stopped" | "asleep" | "working" = "stopped";

  constructor(
    private readonly alarm: Alarm,
    private readonly hasPeers: boolean,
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

  /** Wakes no later than this. */
  wakeIn(milliseconds: number): void {
    const delay = Math.min(Math.max(milliseconds, 0), this.hasPeers ? SWEEP_WITH_PEERS : LONGEST_SLEEP);
    const at = this.alarm.stopwatch() + delay;
    if (this.state === "stopped" || at >= this.wakesAt) return;
    this.wakesAt = at;
    if (this.state === "working") return;
    this.cancel?.();
    this.cancel = this.alarm.after(delay, () => void this.wake());
  }

  private async wake(): Promise<void> {
    this.state = "working";
    let next: number | null = AFTER_FAILURE;
    try {
      for (let found = true; this.state === "working"; found = await this.work.doSlice()) {
        this.wakesAt = Number.POSITIVE_INFINITY;
        next = await this.work.nextDueIn();
        if (next === null || next > 0) break;
        if (found) continue;
        next = this.hasPeers ? SHORTEST_SLEEP_WITH_PEERS : 1;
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
    this.wakeIn(Math.min(next ?? Number.POSITIVE_INFINITY, askedFor));
  }
}
