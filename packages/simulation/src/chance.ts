import { xoroshiro128plus } from "pure-rand";

/** All the luck of one seed. */
export class Chance {
  private readonly generator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Neighbouring seeds begin alike.
    for (let drawn = 0; drawn < 16; drawn++) this.fraction();
  }

  readonly fraction = (): number => (this.generator.unsafeNext() >>> 0) / 2 ** 32;

  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  oneIn(count: number): boolean {
    return this.fraction() * count < 1;
  }

  /** Undefined if there is nothing to pick. */
  any<Item>(items: readonly Item[]): Item | undefined {
    return items[this.between(0, items.length - 1)];
  }

  pick<Item>(items: readonly Item[]): Item {
    return this.any(items) as Item;
  }

  /** The fields, once in so many times, to spread into an object. */
  sometimes<Fields extends object>(count: number, fields: Fields): Fields | Record<string, never> {
    return this.oneIn(count) ? fields : {};
  }
}

/** Each name as often as its weight says, for `pick`. */
export const weighted = <Name extends string>(weights: Record<Name, number>): Name[] =>
  (Object.entries(weights) as [Name, number][]).flatMap(([name, weight]) => Array<Name>(weight).fill(name));
