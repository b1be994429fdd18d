import { Fault } from "@signalbox/model";
import { abandonRun, dropRow } from "../runs/abandon.ts";
import { DamagedRow, DamagedRun } from "../runs/damaged-run.ts";
import { type Changes, type Store, StoreConflict, StoreUnavailable, type Transaction } from "../storage/store.ts";
import { Batch, type Services } from "./batch.ts";

/**
 * A transition that a caller waits for. It refuses by throwing a `Fault` before it changes anything. It returns how
 * to make its reply, which is asked for once all of the batch's transitions are made.
 */
export type Command<Reply> = (batch: Batch) => () => Reply;

interface Job {
  command: Command<unknown>;
  changesCatalog: boolean;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

export interface LoopHooks {
  /** Calls back once the requests that have already arrived are in. */
  soon(callback: () => void, turns: number): void;
  committed(batch: Batch, changes: Changes): void;
  inDoubt(): void;
  onError(error: unknown): void;
}

const LARGEST_BATCH = 512;
/** Node accepts one connection in each turn of its event loop, so new ones would pile up behind a row of full slices. */
const TURNS_AFTER_A_FULL_SLICE = 32;
const CONFLICTS_BEFORE_EXCLUSIVE = 2;

/** Group commit: all the commands that arrived during one transaction share the next. */
export class BatchLoop {
  private readonly queue: Job[] = [];
  private draining: Promise<void> | undefined;
  private closed = false;
  private turnsOwed = 1;

  constructor(
    private readonly store: Store,
    private readonly services: Services,
    private readonly hooks: LoopHooks,
  ) {}

  get backlog(): number {
    return this.queue.length;
  }

  submit<Reply>(command: Command<Reply>, changesCatalog = false): Promise<Reply> {
    if (this.closed) return Promise.reject(new StoreUnavailable("The server is stopping."));
    return new Promise<Reply>((resolve, reject) => {
      this.queue.push({ command, changesCatalog, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.draining;
  }

  private async drain(): Promise<void> {
    while (this.queue.length > 0) {
      await new Promise<void>((resolve) => this.hooks.soon(resolve, this.turnsOwed));
      this.turnsOwed = 1;
      // A change to the catalog goes alone, so that the catalog is one and the same throughout any batch.
      const boundary = this.queue.findIndex((job, index) => job.changesCatalog || index === LARGEST_BATCH);
      await this.execute(this.queue.splice(0, boundary < 0 ? this.queue.length : Math.max(boundary, 1)));
    }
    this.draining = undefined;
  }

  private async execute(jobs: Job[]): Promise<void> {
    const abandoned = new Set<string>();
    for (let conflicts = 0; ; ) {
      try {
        return await this.transact(jobs, conflicts >= CONFLICTS_BEFORE_EXCLUSIVE);
      } catch (error) {
        if (error instanceof StoreConflict) {
          conflicts += error.needsExclusive ? CONFLICTS_BEFORE_EXCLUSIVE : 1;
        } else if ((error instanceof DamagedRun || error instanceof DamagedRow) && !abandoned.has(error.message)) {
          abandoned.add(error.message);
          this.hooks.onError(error);
          await this.abandon(error);
        } else if (jobs.length > 1 && !(error instanceof StoreUnavailable)) {
          for (const job of jobs) await this.execute([job]);
          return;
        } else {
          if (error instanceof StoreUnavailable) this.hooks.inDoubt();
          for (const job of jobs) job.reject(error);
          return;
        }
      }
    }
  }

  private async begin(exclusive: boolean): Promise<Transaction> {
    try {
      return await this.store.begin({ catalogRevision: this.services.catalog.revision, exclusive });
    } catch (error) {
      // Each further batch would only wait out a timeout of its own.
      if (error instanceof StoreUnavailable) for (const job of this.queue.splice(0)) job.reject(error);
      throw error;
    }
  }

  private async transact(jobs: Job[], exclusive: boolean): Promise<void> {
    const { catalog } = this.services;
    const transaction = await this.begin(exclusive || (jobs[0] as Job).changesCatalog);
    const outcomes: ((() => unknown) | Fault)[] = [];
    let batch: Batch;
    let changes: Changes;
    let replies: unknown[];
    try {
      catalog.apply(transaction.catalog);
      const current = new Batch(transaction, this.services);
      for (const [index, { command }] of jobs.entries()) {
        current.later(() => {
          outcomes[index] = attempt(command, current);
        });
      }
      await current.settle();
      batch = current;
      changes = batch.changes();
      replies = outcomes.map((outcome) => (outcome instanceof Fault ? outcome : outcome()));
    } catch (error) {
      await transaction.rollback().catch(this.hooks.onError);
      throw error;
    }
    await transaction.commit(changes);
    if (batch.sliceUsed > 1) this.turnsOwed = TURNS_AFTER_A_FULL_SLICE;
    if (changes.catalog) catalog.apply([...changes.catalog.insert, ...changes.catalog.update]);
    for (const [index, reply] of replies.entries()) {
      const job = jobs[index] as Job;
      if (reply instanceof Fault) job.reject(reply);
      else job.resolve(reply);
    }
    try {
      this.hooks.committed(batch, changes);
    } catch (error) {
      // The batch is on disk: whatever goes wrong now must not make it run again.
      this.hooks.onError(error);
    }
  }

  private async abandon(damage: DamagedRun | DamagedRow): Promise<void> {
    const command = damage instanceof DamagedRun ? abandonRun(damage.runId) : dropRow(damage);
    const job = { command, changesCatalog: false, resolve() {}, reject: this.hooks.onError };
    await this.transact([job], true).catch(this.hooks.onError);
  }
}

function attempt(command: Command<unknown>, batch: Batch): (() => unknown) | Fault {
  try {
    return command(batch);
  } catch (thrown) {
    if (thrown instanceof Fault && !batch.loader.hasChanged) return thrown;
    throw thrown;
  }
}
