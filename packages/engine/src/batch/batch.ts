import type { Json } from "@signalbox/model";
import type { Lane } from "@signalbox/nodes";
import type { ClaimedCall } from "../calls/call.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { CompiledVersion, NodeAdapter } from "../catalog/compiled-version.ts";
import type { VersionCache } from "../catalog/versions.ts";
import type { ChainGuard } from "../runs/chains.ts";
import type { LoadedRun } from "../runs/loaded-run.ts";
import type { Changes, Lock, Transaction } from "../storage/store.ts";
import type { TableName, Tables } from "../storage/tables.ts";
import type { Ids } from "./ids.ts";
import { Loader, NOT_LOADED } from "./loader.ts";
import { TableCache } from "./table-cache.ts";
import type { BlobCache } from "./values.ts";

/** What outlives a batch. */
export interface Services {
  catalog: Catalog;
  versions: VersionCache;
  blobCache: BlobCache;
  chains: ChainGuard;
  ids: Ids;
  random(): number;
  /** Milliseconds of real time, only for cutting long work into slices. */
  stopwatch(): number;
  linkTo(waitId: string): string;
  /** How many more outside calls this instance can take. */
  callRoom(): Record<Lane, number>;
  adaptNode?: NodeAdapter;
}

/** A change that is made whole or, by throwing `NOT_LOADED`, not begun. */
export type Transition = () => void;

const SLICE = { milliseconds: 12, steps: 20_000, bytes: 32 * 2 ** 20 };
/** The most that one load takes from a slice. Otherwise a distant database would leave no time for any step. */
const MILLISECONDS_FOR_A_LOAD = 2;

/** One transaction's view of the store, and the transitions that it still has to make. */
export class Batch {
  readonly now: number;
  /** By the stopwatch. */
  readonly began: number;
  readonly catalog: Catalog;
  readonly loader: Loader;
  readonly loadedRuns = new Map<string, LoadedRun>();
  /** Held here too, so that the cache cannot drop one between a transition's reading and its writing. */
  readonly loadedVersions = new Map<string, CompiledVersion>();
  /** A large payload is stored for its firing and for each run that it reaches, but made into text once. */
  readonly blobTexts = new Map<Json, string>();
  readonly callRoom: Record<Lane, number>;
  readonly claimedCalls: ClaimedCall[] = [];
  readonly abortedCalls: string[] = [];
  readonly continuedEmits = new Set<string>();

  readonly runs: TableCache<Tables["runs"]>;
  readonly waits: TableCache<Tables["waits"]>;
  readonly saved: TableCache<Tables["saved"]>;
  readonly blobs: TableCache<Tables["blobs"]>;
  readonly marks: TableCache<Tables["marks"]>;

  private readonly tables = new Map<TableName, TableCache<{ id: string }>>();
  private readonly counts = new Map<string, number>();
  private transitions: Transition[] = [];
  private steps = 0;
  private bytes = 0;
  private excusedMilliseconds = 0;

  constructor(
    private readonly transaction: Transaction,
    readonly services: Services,
  ) {
    this.now = Math.floor(transaction.now);
    this.catalog = services.catalog;
    this.loader = new Loader(transaction);
    this.callRoom = services.callRoom();
    this.began = services.stopwatch();
    this.runs = this.table("runs");
    this.waits = this.table("waits");
    this.saved = this.table("saved");
    this.blobs = this.table("blobs");
    this.marks = this.table("marks");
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
    return this.services.ids.next(this.transaction.now);
  }

  /** Adds a transition that is made before this batch commits. */
  later(transition: Transition): void {
    this.transitions.push(transition);
  }

  /** Adds transitions that are made one after the other. */
  inOrder([first, ...rest]: Transition[]): void {
    if (!first) return;
    this.later(() => {
      first();
      this.inOrder(rest);
    });
  }

  count(tallyId: string, amount: number): void {
    this.counts.set(tallyId, this.pendingCount(tallyId) + amount);
  }

  /** A tally's present value, this batch's own counts included. */
  tally(tallyId: string, lock: Lock): number {
    return (this.table("tallies").get(tallyId, lock)?.amount ?? 0) + this.pendingCount(tallyId);
  }

  pendingCount(tallyId: string): number {
    return this.counts.get(tallyId) ?? 0;
  }

  spendStep(): void {
    this.steps++;
  }

  spendBytes(bytes: number): void {
    this.bytes += bytes;
  }

  /** How much of its slice the batch has used. Past 1, work that can wait is left for the next. */
  get sliceUsed(): number {
    const elapsed = this.services.stopwatch() - this.began - this.excusedMilliseconds;
    return Math.max(elapsed / SLICE.milliseconds, this.steps / SLICE.steps, this.bytes / SLICE.bytes);
  }

  /** Whether it has used this many slices. Never before its first step, so that even the slowest batch gets on. */
  isPast(slices: number): boolean {
    return this.steps > 0 && this.sliceUsed > slices;
  }

  /** Makes every transition, in rounds: those that lack rows wait while all that they asked for is loaded at once. */
  async settle(): Promise<void> {
    while (this.transitions.length > 0) {
      const waiting: Transition[] = [];
      // The list grows while it is walked, as transitions add others.
      for (const transition of this.transitions) {
        try {
          this.loader.checkpoint();
          transition();
        } catch (thrown) {
          if (thrown !== NOT_LOADED) throw thrown;
          waiting.push(transition);
        }
      }
      const made = this.transitions.length;
      this.transitions = waiting;
      if (this.loader.hasQuestions) await this.load();
      else if (waiting.length > 0 && waiting.length === made)
        throw new Error("A batch's transitions wait for each other.");
    }
  }

  changes(): Changes {
    for (const run of this.loadedRuns.values()) run.save();
    const changes: Record<string, unknown> = {};
    for (const [name, table] of this.tables) {
      const own = table.changes();
      if (own) changes[name] = own;
    }
    const insert = [];
    for (const [id, amount] of this.counts) if (amount !== 0) insert.push({ id, amount });
    if (insert.length > 0) changes.tallies = { insert, update: [], remove: [] };
    return changes;
  }

  private async load(): Promise<void> {
    const asked = this.services.stopwatch();
    await this.loader.load();
    this.excusedMilliseconds += Math.max(this.services.stopwatch() - asked - MILLISECONDS_FOR_A_LOAD, 0);
  }
}
