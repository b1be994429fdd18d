import type { Batch } from "./batch/batch.ts";
import { Ids } from "./batch/ids.ts";
import { BatchLoop } from "./batch/loop.ts";
import { createBlobCache } from "./batch/values.ts";
import { CallDispatcher } from "./calls/dispatcher.ts";
import type { CallRunner } from "./calls/runner.ts";
import { Catalog } from "./catalog/catalog.ts";
import type { NodeAdapter } from "./catalog/compiled-version.ts";
import { createVersionCache, type VersionCache } from "./catalog/versions.ts";
import { NoticeBoard, noticeOf } from "./notices.ts";
import { ChainGuard } from "./runs/chains.ts";
import type { Changes, Notice, Store } from "./storage/store.ts";
import { type Alarm, noAlarm, realAlarm } from "./timers/alarm.ts";
import { doWhatIsDue } from "./timers/due.ts";
import { Waker } from "./timers/waker.ts";
import { Reader } from "./views/reader.ts";

export interface EngineOptions {
  store: Store;
  /** The signed link that answers one wait. */
  linkTo(waitId: string): string;
  /** Without it, outside calls stay as rows. */
  calls?: CallRunner;
  /** Hears of the faults that no caller is told about. */
  onError?(error: unknown): void;
  random?(): number;
  /** With null nothing happens by itself, and the owner calls `tick`. */
  alarm?: Alarm | null;
  /** Lets a rehearsal watch the nodes of published versions, and stand in for data that it does not have. */
  adaptNode?: NodeAdapter;
  /** Engines whose stores have the same file for each version can share the compiling. */
  versions?: VersionCache;
}

/** Users make ids and tokens with it, so it must not be guessable. */
const secureRandom = () => (crypto.getRandomValues(new Uint32Array(1))[0] as number) / 2 ** 32;

/** What keeps the engine going: the batch loop, the timer and the outside calls, and what follows each commit. */
export class Motor {
  readonly read: Reader;
  protected readonly store: Store;
  protected readonly loop: BatchLoop;
  protected readonly alarm: Alarm;
  protected readonly notices = new NoticeBoard();
  protected stopping = false;
  private readonly published = new Catalog();
  private readonly dispatcher: CallDispatcher;
  private readonly waker: Waker;
  /** The store's clock less the stopwatch, to turn a deadline into a delay. */
  private clockOffset: number | undefined;

  constructor(options: EngineOptions) {
    const { store, linkTo, calls, onError = () => {}, random = secureRandom, alarm = realAlarm } = options;
    this.store = store;
    this.read = new Reader(store);
    this.alarm = alarm ?? noAlarm;
    const services = {
      catalog: this.published,
      versions: options.versions ?? createVersionCache(),
      blobCache: createBlobCache(),
      chains: new ChainGuard(),
      ids: new Ids(random),
      random,
      linkTo,
      adaptNode: options.adaptNode,
      stopwatch: this.alarm.stopwatch,
      callRoom: () => this.dispatcher.room(),
    };
    this.loop = new BatchLoop(store, services, {
      soon: this.alarm.soon,
      committed: (batch, changes) => this.afterCommit(batch, changes),
      // A commit that reported failure may have been made, with deadlines and all.
      inDoubt: () => this.waker.wakeIn(1000),
      onError,
    });
    this.dispatcher = new CallDispatcher(calls, this.loop, this.alarm, {
      laneFreed: () => this.claimNextCalls(),
      onError,
    });
    this.waker = new Waker(this.alarm, store.peers !== undefined, {
      doSlice: () => this.loop.submit(doWhatIsDue),
      nextDueIn: () => this.nextDueIn(),
      onError,
    });
  }

  async start(): Promise<void> {
    await this.refreshCatalog();
    this.store.peers?.listen((notice) => this.hear(notice));
    this.waker.start();
  }

  /** Finishes the commands that it has, and hands back the outside calls in flight. */
  async stop(): Promise<void> {
    this.stopping = true;
    this.waker.stop();
    this.notices.tellSettled();
    await this.dispatcher.stop();
    await this.loop.close();
  }

  /** Does all that is due, until nothing is. */
  async tick(): Promise<void> {
    while (((await this.nextDueIn()) ?? 1) <= 0 && (await this.loop.submit(doWhatIsDue)));
  }

  /** The commands that wait for a batch. */
  get backlog(): number {
    return this.loop.backlog;
  }

  /** Hears of each commit, here or on another instance. */
  onNotice(listener: (notice: Notice) => void): () => void {
    return this.notices.onNotice(listener);
  }

  /** What is published and declared, as of now. */
  async catalog(): Promise<Catalog> {
    if (this.store.peers) await this.refreshCatalog();
    return this.published;
  }

  private async refreshCatalog(): Promise<void> {
    this.published.apply(await this.store.readCatalog(this.published.revision));
  }

  private claimNextCalls(): void {
    this.waker.wakeIn(0);
    // If this fails, so will the timer's try, which says so.
    if (this.alarm !== noAlarm && !this.stopping) this.loop.submit(doWhatIsDue).catch(() => {});
  }

  private nextDueIn(): Promise<number | null> {
    return this.store.nextDueIn(this.dispatcher.openLanes());
  }

  private afterCommit(batch: Batch, changes: Changes): void {
    this.clockOffset = batch.now - batch.began;
    const notice = noticeOf(batch, changes);
    if (notice.tables.length === 0) return;
    this.hear(notice);
    this.store.peers?.announce(notice);
    for (const claimed of batch.claimedCalls)
      if (batch.table("calls").has(claimed.call.id)) this.dispatcher.dispatch(claimed);
  }

  private hear(notice: Notice): void {
    for (const id of notice.abortedCalls) this.dispatcher.abort(id);
    if (notice.dueAt !== null) {
      this.waker.wakeIn(this.clockOffset === undefined ? 0 : notice.dueAt - this.clockOffset - this.alarm.stopwatch());
    }
    this.notices.tell(notice);
  }
}
