import type { AnyRow, Query, Transaction } from "../storage/store.ts";

/**
 * Thrown by a transition's reading half when it needs rows that are not loaded yet. It is tried again once they are.
 * It is no Error, because a stack trace would cost too much.
 */
export const NOT_LOADED = Symbol("not loaded");

const READ_AFTER_WRITE = "A transition read from the store after it had begun to write.";

/** Gathers what a batch's transitions ask for, so that a store is asked once for all of them. */
export class Loader {
  /** Whether a transition's writing half is running. */
  writing = false;
  private wanted: { query: Query; accept(rows: AnyRow[]): void }[] = [];
  private unanswered = false;
  private readonly admitted = new Set<string>();

  constructor(
    private readonly transaction: Transaction,
    /** Stops every read in a writing half, also one that could be answered at once. */
    private readonly strict: boolean,
  ) {}

  /** Whether a read is answered at once, which makes asking ahead pointless. */
  get immediate(): boolean {
    return this.transaction.loadNow !== undefined;
  }

  get hasQuestions(): boolean {
    return this.wanted.length > 0;
  }

  ask(query: Query, accept: (rows: AnyRow[]) => void): void {
    if (this.transaction.loadNow) accept(this.transaction.loadNow(query));
    else this.wanted.push({ query, accept });
  }

  beginReading(): void {
    this.writing = false;
    this.unanswered = false;
  }

  noteRead(): void {
    if (this.writing && this.strict) throw new Error(READ_AFTER_WRITE);
  }

  noteUnanswered(): void {
    this.unanswered = true;
  }

  /** Stops the transition until all that it has asked for is loaded. */
  awaitAnswers(): void {
    if (this.unanswered) this.postpone();
  }

  /** Reads each item as far as the loaded rows allow before the transition is stopped, so that all share their rounds. */
  map<Item, Found>(items: readonly Item[], read: (item: Item) => Found): Found[] {
    let isStopped = false;
    const found = items.map((item) => {
      try {
        return read(item);
      } catch (thrown) {
        if (thrown !== NOT_LOADED) throw thrown;
        isStopped = true;
        return undefined;
      }
    });
    return isStopped ? this.postpone() : (found as Found[]);
  }

  /** Reads the first item. If that must wait for a round, those that are to follow, up to `limit`, ask in the same one. */
  first<Item, Found>(
    items: readonly Item[],
    limit: number,
    read: (item: Item) => Found,
    follows = (_: Item) => true,
  ): Found {
    try {
      return read(items[0] as Item);
    } catch (thrown) {
      if (thrown === NOT_LOADED) this.map(items.slice(1, limit).filter(follows), read);
      throw thrown;
    }
  }

  /**
   * For a row whose size is known only once it is loaded: stops the transition if this round has `most` such rows
   * already, so that no round's answer is too large.
   */
  admit(id: string, most: number): void {
    if (this.immediate || this.admitted.has(id)) return;
    if (this.admitted.size >= most) this.postpone();
    this.admitted.add(id);
  }

  /** Stops the transition until the batch's next round. */
  postpone(): never {
    throw this.writing ? new Error(READ_AFTER_WRITE) : NOT_LOADED;
  }

  async load(): Promise<void> {
    const { wanted } = this;
    this.wanted = [];
    this.admitted.clear();
    const answers = await this.transaction.load(wanted.map(({ query }) => query));
    for (const [index, { accept }] of wanted.entries()) accept(answers[index] as AnyRow[]);
  }
}
