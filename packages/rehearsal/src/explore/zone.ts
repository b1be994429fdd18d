/**
 * All the moments at which a path's events could have happened, as bounds on the differences between the present
 * (clock 0) and the deadlines that are still to come. This is the difference-bound matrix of timed automata. It lets one
 * state stand for a signal that comes at any time, and says exactly which deadline can be next.
 */
export class Zone {
  /** `bounds[a * size + b]` is the most that clock a can be later than clock b, in milliseconds. It is always tight. */
  private constructor(
    readonly size: number,
    private readonly bounds: number[],
  ) {}

  static start(): Zone {
    return new Zone(1, [0]);
  }

  /** The most that `a` can be later than `b`. */
  most(a: number, b: number): number {
    return this.bounds[a * this.size + b] as number;
  }

  alwaysEqual(a: number, b: number): boolean {
    return this.most(a, b) === 0 && this.most(b, a) === 0;
  }

  includes(other: Zone): boolean {
    return this.bounds.every((bound, index) => bound >= (other.bounds[index] as number));
  }

  /**
   * Lets time pass, up to `due` if that is given, while each clock of `ahead` stays at least a millisecond away.
   * Undefined if that cannot be.
   */
  pass(ahead: readonly number[], due?: number): Zone | undefined {
    const zone = new Zone(this.size, this.bounds.slice().fill(Number.POSITIVE_INFINITY, 1, this.size));
    if (due !== undefined && !(zone.limit(0, due, 0) && zone.limit(due, 0, 0))) return undefined;
    return ahead.every((clock) => zone.limit(0, clock, -1)) ? zone : undefined;
  }

  /** Makes a zone whose clocks from 1 on are clocks of this one, or new ones that lie within some span from now. */
  rearranged(clocks: readonly (number | { least: number; most: number })[]): Zone {
    const all = [0, ...clocks].map((clock) =>
      typeof clock === "number" ? { from: clock, least: 0, most: 0 } : { from: 0, ...clock },
    );
    const bounds: number[] = [];
    for (const a of all) for (const b of all) bounds.push(a === b ? 0 : a.most + this.most(a.from, b.from) - b.least);
    return new Zone(all.length, bounds);
  }

  private limit(a: number, b: number, bound: number): boolean {
    if (this.most(b, a) + bound < 0) return false;
    if (bound >= this.most(a, b)) return true;
    for (let from = 0; from < this.size; from++) {
      for (let to = 0; to < this.size; to++) {
        const through = this.most(from, a) + bound + this.most(b, to);
        if (through < this.most(from, to)) this.bounds[from * this.size + to] = through;
      }
    }
    return true;
  }
}
