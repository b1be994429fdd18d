import { idBoundAt } from "../storage/keys.ts";

const PER_MILLISECOND = 36 ** 3;
const base36 = (count: number, width: number) => count.toString(36).padStart(width, "0");

export const randomIdMark = (random: () => number): string => base36(Math.floor(random() * 36 ** 4), 4);

/** All in a text that has the shape of a run's id. */
export const idsIn = (text: string): string[] => text.match(/\b\d[\da-z]{15}\b/g) ?? [];

/**
 * Ids of 16 characters: the millisecond, a place within it, and a mark of this instance. They only rise. If the clock
 * is set back, they stay ahead of it until it has caught up.
 */
export class Ids {
  private millisecond = -1;
  private place = 0;
  private prefix = "";

  constructor(private readonly mark: string) {}

  /** By how many milliseconds the last id is ahead of this time. */
  leadOver(now: number): number {
    return this.millisecond - now;
  }

  next(now: number): string {
    const millisecond = Math.floor(now);
    // The clock's fraction orders the ids that different instances make within one millisecond.
    const place = Math.floor((now - millisecond) * PER_MILLISECOND);
    if (millisecond > this.millisecond) this.moveTo(millisecond, place);
    else this.place = Math.max(this.place + 1, millisecond === this.millisecond ? place : 0);
    if (this.place >= PER_MILLISECOND) this.moveTo(this.millisecond + 1, 0);
    return this.prefix + base36(this.place, 3) + this.mark;
  }

  /** Makes the ids to come greater than one that may have been made by a clock that is ahead. */
  pass(id: string): void {
    const [millisecond, place] = [Number.parseInt(id.slice(0, 9), 36), Number.parseInt(id.slice(9, 12), 36)];
    if (millisecond > this.millisecond || (millisecond === this.millisecond && place > this.place)) {
      this.moveTo(millisecond, place);
    }
  }

  private moveTo(millisecond: number, place: number): void {
    this.millisecond = millisecond;
    this.place = place;
    this.prefix = idBoundAt(millisecond);
  }
}
