type Changes<Item> = ReadonlyMap<string, Item | null>;

class Overlay<Item> implements ReadonlyMap<string, Item> {
  constructor(
    readonly base: ReadonlyMap<string, Item>,
    readonly changes: Changes<Item>,
  ) {}

  get(name: string): Item | undefined {
    return this.changes.has(name) ? (this.changes.get(name) ?? undefined) : this.base.get(name);
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  private get whole(): Map<string, Item> {
    const all = new Map(this.base);
    for (const [name, item] of this.changes) {
      if (item === null) all.delete(name);
      else all.set(name, item);
    }
    return all;
  }

  get size() {
    return this.whole.size;
  }
  keys = () => this.whole.keys();
  values = () => this.whole.values();
  entries = () => this.whole.entries();
  [Symbol.iterator] = this.entries;
  forEach: ReadonlyMap<string, Item>["forEach"] = (visit) => this.whole.forEach(visit);
}

/** The items as they would be after these changes, in which null deletes. Only going through all of them copies any. */
export function overlaid<Item>(items: ReadonlyMap<string, Item>, changes?: Changes<Item>): ReadonlyMap<string, Item> {
  if (!changes?.size) return items;
  return items instanceof Overlay
    ? new Overlay<Item>(items.base, new Map([...items.changes, ...changes]))
    : new Overlay(items, changes);
}
