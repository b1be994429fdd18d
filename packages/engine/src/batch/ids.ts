const PER_MILLISECOND = 36 ** 3;
const base36 = (count: number, width: number) => count.toString(36).padStart(width, "0");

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

  private moveTo(millisecond: number, place: number): void {
    this.millisecond = millisecond;
    this.place = place;
    this.prefix = base36(millisecond, 9);
  }
}
