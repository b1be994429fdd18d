import type { AnyRow, Query, Transaction } from "../storage/store.ts";

/**
 * Thrown by a transition that needs rows which are not loaded yet. It is tried again once they are, so a transition
 * reads all that it needs before it changes anything. It is no Error, because a stack trace would cost too much.
 */
export const NOT_LOADED = Symbol("not loaded");

/** Gathers what a batch's transitions ask for, so that a store is asked once for all of them. */
export class Loader {
  private wanted: { query: Query; accept(rows: AnyRow[]): void }[] = [];
  private unanswered = false;
  private changed = false;

  constructor(private readonly transaction: Transaction) {}

  /** Whether a read is answered at once, which makes asking ahead pointless. */
  get immediate(): boolean {
    return this.transaction.loadNow !== undefined;
  }

  ask(query: Query, accept: (rows: AnyRow[]) => void): void {
    if (this.transaction.loadNow) accept(this.transaction.loadNow(query));
    else this.wanted.push({ query, accept });
  }

  get hasQuestions(): boolean {
    return this.wanted.length > 0;
  }

  noteUnanswered(): void {
    this.unanswered = true;
  }

  /** Stops the transition until all that it has asked for is loaded. */
  awaitAnswers(): void {
    if (this.unanswered) this.postpone();
  }

  /** Stops the transition until the batch's next round. */
  postpone(): never {
    if (this.changed) throw new Error("A transition read from the store after it had begun to write.");
    throw NOT_LOADED;
  }

  noteChange(): void {
    this.changed = true;
  }

  get hasChanged(): boolean {
    return this.changed;
  }

  /** Marks a point from which a transition can safely be tried again. */
  checkpoint(): void {
    this.changed = false;
    this.unanswered = false;
  }

  async load(): Promise<void> {
    const { wanted } = this;
    this.wanted = [];
    const answers = await this.transaction.load(wanted.map(({ query }) => query));
    for (const [index, { accept }] of wanted.entries()) accept(answers[index] as AnyRow[]);
  }
}
