/*
 * The batch floor: one transaction's view of the store, and the loop that commits it. It knows no run.
 *
 * All that changes anything is a transition, in two halves. The first reads, and gives the second, which writes. Each
 * gets a view that cannot do the other's job. If the first needs rows that are not loaded, it is stopped and tried again
 * once they are, so a store across a network is asked once for all that a batch's transitions want.
 *
 * A floor that must cause something above itself puts work, which is plain data, on the batch's list.
 */
import { prefixRange } from "../storage/keys.ts";
import type { AnyRow, Changes, DueQuery, Lock, Query, RangeQuery, Transaction } from "../storage/store.ts";
import type { TableName, Tables } from "../storage/tables.ts";
import type { Ids } from "./ids.ts";
import { Loader, NOT_LOADED } from "./loader.ts";
import { TableCache, type TableReader, type TableWriter } from "./table-cache.ts";

type IdRange = Pick<RangeQuery, "table" | "column" | "value" | "after">;

/** How much one batch takes on. What does not fit is left for the next. */
export interface Slice {
  milliseconds: number;
  steps: number;
  bytes: number;
  /** Of one piece of wide work: the waits that an emit reaches, the iterations that a cancel closes. */
  rows: number;
}
export const USUAL_SLICE: Slice = { milliseconds: 12, steps: 20_000, bytes: 32 * 2 ** 20, rows: 200 };

/** The most that one load takes from a slice. Otherwise a distant database would leave no time for any step. */
const MILLISECONDS_FOR_A_LOAD = 2;
/** What a caller waits for, and a run's first turn, may go this many slices, since leaving them costs a commit. */
export const OVERTIME = 4;

interface View {
  readonly now: number;
  readonly slice: Slice;
  newId(): string;
  /** Counts steps, and bytes read or written, against the slice. */
  spend(steps: number, bytes?: number): void;
}

export interface RowReading extends View {
  /** `now` is from before the batch waited for its locks. This is not before the time of whoever last held one of them. */
  readonly timeOfLastLock: number;
  table<Name extends TableName>(name: Name): TableReader<Tables[Name]>;
  /** A tally's present value, this batch's own counts included. */
  tally(tallyId: string, lock: Lock): number;
  pendingCount(tallyId: string): number;
  /** The ids of the rows that are due, for each query. */
  due(queries: DueQuery[]): string[][];
  /** A slice of the ids of the rows that have this value, leaving out those that this batch has added. */
  storedIds(range: IdRange): string[];
  /** Whether the batch has used this many slices. Whoever asks must still do one thing, so that even the slowest gets on. */
  isPast(slices: number): boolean;
  readonly loader: Pick<Loader, "immediate" | "admit" | "first" | "map" | "postpone" | "awaitAnswers" | "noteRead">;
}

export interface RowWriting<Work> extends View {
  table<Name extends TableName>(name: Name): TableWriter<Tables[Name]>;
  count(tallyId: string, amount: number): void;
  /** Deletes a tally at the commit if it is then zero. It must have been read, under the lock of all who count in it. */
  dropAtZero(tallyId: string): void;
  /** Puts work on the list. It is done before this batch commits. */
  later(work: Work): void;
}

/** A transition's reading half. It gives the writing half, if there is anything to write. */
export type TransitionOf<Reading, Writing> = (read: Reading) => ChangeOf<Reading, Writing> | undefined;
/** A transition's writing half. It may give a transition that follows straight on. */
// biome-ignore lint/suspicious/noConfusingVoidType: most give nothing
export type ChangeOf<Reading, Writing> = (write: Writing) => TransitionOf<Reading, Writing> | undefined | void;

export interface BatchServices {
  ids: Ids;
  slice: Slice;
  /** Milliseconds of real time, only for cutting long work into slices. */
  stopwatch(): number;
  strict: boolean;
}

interface Item<View, Work> {
  work?: Work;
  transition?: TransitionOf<View, View>;
}

export abstract class Batch<Work> implements RowReading, RowWriting<Work> {
  readonly now: number;
  readonly slice: Slice;
  readonly loader: Loader;
  /** By the stopwatch. */
  readonly began: number;
  private readonly tables = new Map<TableName, TableCache<{ id: string }>>();
  private readonly counts = new Map<string, number>();
  private readonly droppedAtZero = new Set<string>();
  private readonly idsFound = new Map<string, string[] | undefined>();
  private list: Item<never, Work>[] = [];
  private transitionsMade = 0;
  private steps = 0;
  private bytes = 0;
  private excusedMilliseconds = 0;

  constructor(
    private readonly transaction: Transaction,
    private readonly basics: BatchServices,
  ) {
    this.now = Math.floor(transaction.now);
    this.slice = basics.slice;
    this.loader = new Loader(transaction, basics.strict);
    this.began = basics.stopwatch();
    if (transaction.lastId) basics.ids.pass(transaction.lastId);
  }

  /** Turns work from the list into its first transition. */
  protected abstract begin(work: Work): TransitionOf<this, this>;
  /** What to throw when something unforeseen stops a piece of work. */
  protected abstract blame(work: Work, thrown: unknown): unknown;

  get timeOfLastLock(): number {
    return Math.floor(this.transaction.timeOfLastLock?.() ?? this.now);
  }

  table<Name extends TableName>(name: Name): TableCache<Tables[Name]> {
    let table = this.tables.get(name);
    if (!table) {
      table = new TableCache(name, this.loader);
      this.tables.set(name, table);
    }
    return table as TableCache<Tables[Name]>;
  }

  newId(): string {
    return this.basics.ids.next(this.transaction.now);
  }

  later(work: Work): void {
    this.list.push({ work });
  }

  /** Adds a transition that is made before this batch commits. */
  add(transition: TransitionOf<this, this>): void {
    this.list.push({ transition });
  }

  count(tallyId: string, amount: number): void {
    this.counts.set(tallyId, this.pendingCount(tallyId) + amount);
  }

  dropAtZero(tallyId: string): void {
    this.droppedAtZero.add(tallyId);
  }

  tally(tallyId: string, lock: Lock): number {
    return (this.table("tallies").get(tallyId, lock)?.amount ?? 0) + this.pendingCount(tallyId);
  }

  pendingCount(tallyId: string): number {
    return this.counts.get(tallyId) ?? 0;
  }

  due(queries: DueQuery[]): string[][] {
    return this.idsOf(queries, ({ table, lane, onlyTimers }) => `${table} ${lane} ${onlyTimers}`);
  }

  storedIds(range: IdRange): string[] {
    const query: Query = { kind: "range", ...prefixRange(""), ...range, limit: this.slice.rows, lock: null };
    return this.idsOf([query], () => JSON.stringify(range)).flat();
  }

  /** These rows are read without their owners' locks, so only their ids are kept. */
  private idsOf<Asked extends Query>(queries: Asked[], nameOf: (query: Asked) => string): string[][] {
    for (const query of queries.filter((one) => !this.idsFound.has(nameOf(one)))) {
      const keep = (rows?: AnyRow[]) =>
        this.idsFound.set(
          nameOf(query),
          rows?.map(({ id }) => id),
        );
      keep();
      this.loader.ask(query, keep);
    }
    return queries.map((query) => this.idsFound.get(nameOf(query)) ?? this.loader.postpone());
  }

  spend(steps: number, bytes = 0): void {
    this.steps += steps;
    this.bytes += bytes;
  }

  /** How much of its slice the batch has used. Past 1, work that can wait is left for the next. */
  private get sliceUsed(): number {
    const elapsed = this.basics.stopwatch() - this.began - this.excusedMilliseconds;
    const { milliseconds, steps, bytes } = this.slice;
    // Bytes know no overtime.
    return Math.max(elapsed / milliseconds, this.steps / steps, (this.bytes / bytes) * OVERTIME);
  }

  /** Whether it is likely to be followed at once by another as long. */
  get isFull(): boolean {
    return this.sliceUsed > 1;
  }

  isPast(slices: number): boolean {
    return this.sliceUsed > slices;
  }

  /** Makes every transition, in rounds: those that lack rows wait while all that they asked for is loaded at once. */
  async settle(): Promise<void> {
    while (this.list.length > 0) {
      const waiting: typeof this.list = [];
      const madeBefore = this.transitionsMade;
      // The list grows while it is walked.
      for (const item of this.list as Item<this, Work>[]) if (!this.make(item)) waiting.push(item as Item<never, Work>);
      this.list = waiting;
      if (this.loader.hasQuestions) await this.load();
      else if (waiting.length > 0 && this.transitionsMade === madeBefore)
        throw new Error("A batch's transitions wait for each other.");
    }
    this.loader.writing = true;
  }

  changes(): Changes {
    const changes: Record<string, unknown> = {};
    for (const [name, table] of this.tables) {
      const own = table.changes();
      if (own) changes[name] = own;
    }
    const insert = [];
    const remove = [];
    for (const id of this.droppedAtZero) {
      const stored = this.table("tallies").want(id, null);
      if (!stored || stored.amount + this.pendingCount(id) !== 0) continue;
      remove.push(id);
      this.counts.delete(id);
    }
    for (const [id, amount] of this.counts) if (amount !== 0) insert.push({ id, amount });
    if (insert.length + remove.length > 0) changes.tallies = { insert, update: [], remove };
    return changes;
  }

  /** Takes an item as far as the loaded rows allow, and says whether it is done. */
  private make(item: Item<this, Work>): boolean {
    try {
      item.transition ??= this.begin(item.work as Work);
      while (item.transition) {
        this.loader.beginReading();
        const change: ChangeOf<this, this> | undefined = item.transition(this);
        this.loader.writing = true;
        item.transition = change?.(this) ?? undefined;
        this.transitionsMade++;
      }
      return true;
    } catch (thrown) {
      if (thrown === NOT_LOADED) return false;
      throw item.work === undefined ? thrown : this.blame(item.work, thrown);
    }
  }

  private async load(): Promise<void> {
    const asked = this.basics.stopwatch();
    await this.loader.load();
    this.excusedMilliseconds += Math.max(this.basics.stopwatch() - asked - MILLISECONDS_FOR_A_LOAD, 0);
  }
}
