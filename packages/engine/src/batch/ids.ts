const PER_MILLISECOND = 36 ** 3;
const base36 = (count: number, width: number) => count.toString(36).padStart(width, "0");

/** Ids made before this time sort before it, and all others after. */
export const idBoundAt = (time: number): string => base36(Math.max(time, 0), 9);

/** Ids of 16 characters that rise with time: the millisecond, a place within it, and a mark of this instance. */
export class Ids {
  private millisecond = -1;
  private place = 0;
  private prefix = "";
  private readonly instance: string;

  constructor(random: () => number) {
    this.instance = base36(Math.floor(random() * 36 ** 4), 4);
  }

  next(now: number): string {
    const millisecond = Math.floor(now);
    // The clock's fraction orders the ids that different instances make within one millisecond.
    const place = Math.floor((now - millisecond) * PER_MILLISECOND);
    if (millisecond > this.millisecond) this.moveTo(millisecond, place);
    else this.place = Math.max(this.place + 1, millisecond === this.millisecond ? place : 0);
    if (this.place >= PER_MILLISECOND) this.moveTo(this.millisecond + 1, 0);
    return this.prefix + base36(this.place, 3) + this.instance;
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
