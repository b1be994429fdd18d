/*
 * The background floor: what keeps the engine going without being asked. It owns the batch loop, the one timer and the
 * outside calls in flight, and does what must follow each commit.
 */
import { pausedFault } from "@signalbox/model";
import { type NodeRegistry, signatureOf } from "@signalbox/nodes";
import { type Slice, USUAL_SLICE } from "../batch/batch.ts";
import { Ids, randomIdMark } from "../batch/ids.ts";
import { BatchLoop } from "../batch/loop.ts";
import { Catalog } from "../catalog/catalog.ts";
import type { NodeAdapter } from "../catalog/compiled-version.ts";
import { createVersionCache, type VersionCache } from "../catalog/versions.ts";
import { pushRun } from "../commands/operate.ts";
import { remedies } from "../commands/trouble.ts";
import { perform, resetTimes } from "../commands/work.ts";
import { ChainGuard } from "../state/chains.ts";
import type { Post } from "../state/post.ts";
import { type Command, RunBatch, type Services } from "../state/run-batch.ts";
import { createBlobCache } from "../state/values.ts";
import type { Changes, Notice, Store, Transaction } from "../storage/store.ts";
import { tallyIds, USUAL_ID_LEAD } from "../storage/tallies.ts";
import { Reader } from "../views/reader.ts";
import { type Alarm, noAlarm, realAlarm } from "./alarm.ts";
import { CallDispatcher, type CallRunner } from "./dispatcher.ts";
import { DueWork } from "./due-work.ts";
import { JobPolls } from "./job-polls.ts";
import { NoticeBoard, noticeOf } from "./notices.ts";
import { Waker } from "./waker.ts";

export interface EngineOptions {
  store: Store;
  /** The types of node that exist. */
  nodes: NodeRegistry;
  /** The signed link that answers one wait. */
  linkTo(waitId: string): string;
  /** How people hear of their tasks. */
  post?: Post;
  /** Without it, outside calls stay as rows. */
  calls?: CallRunner;
  /** Hears of the faults that no caller is told about. */
  onError?(error: unknown): void;
  random?(): number;
  /** The four letters or digits that end each id of this instance. They are random unless given. */
  idMark?: string;
  /** With null nothing happens by itself, and the owner calls `tick`. */
  alarm?: Alarm | null;
  /** Nothing happens by itself, and every command is refused but those that leave runs and the catalog alone. */
  paused?: boolean;
  /** Lets a rehearsal watch the nodes of published versions, and stand in for data that it does not have. */
  adaptNode?: NodeAdapter;
  /** Engines whose stores have the same file for each version can share the compiling. */
  versions?: VersionCache;
  /** For tests: smaller slices, and a stop to every read that follows a write. */
  slice?: Partial<Slice>;
  strict?: boolean;
}

/** Users make ids and tokens with it, so it must not be guessable. */
const secureRandom = () => (crypto.getRandomValues(new Uint32Array(1))[0] as number) / 2 ** 32;

/** So that a run which never catches up cannot stop the timers. */
const MOST_BATCHES_TO_CATCH_UP = 8;

export class Background {
  readonly store: Store;
  readonly alarm: Alarm;
  readonly slice: Slice;
  readonly notices = new NoticeBoard();
  readonly polls: JobPolls;
  readonly paused: boolean;
  stopping = false;
  private readonly services: Services;
  private readonly loop: BatchLoop<RunBatch>;
  private readonly dispatcher: CallDispatcher;
  private readonly calls: CallRunner | undefined;
  private readonly due: DueWork;
  private readonly waker: Waker;
  /** The runs that were left with more than a slice of branches in line and chores. */
  private readonly behind = new Set<string>();

  constructor(options: EngineOptions) {
    const { store, calls, onError = () => {}, random = secureRandom, alarm = realAlarm } = options;
    const submit = <Reply>(command: Command<Reply>) => this.submit(command);
    this.store = store;
    this.calls = calls;
    this.paused = options.paused ?? false;
    this.alarm = alarm ?? noAlarm;
    this.slice = { ...USUAL_SLICE, ...options.slice };
    this.services = {
      catalog: new Catalog(),
      nodes: options.nodes,
      versions: options.versions ?? createVersionCache(),
      blobCache: createBlobCache(),
      chains: new ChainGuard(),
      ids: new Ids(options.idMark ?? randomIdMark(random)),
      slice: this.slice,
      strict: options.strict ?? false,
      random,
      linkTo: options.linkTo,
      post: options.post ?? { urlOf: (taskId) => `/tasks/${taskId}`, mails: false },
      adaptNode: options.adaptNode,
      stopwatch: this.alarm.stopwatch,
      callRoom: () => this.dispatcher.room(),
      perform,
    };
    this.loop = new BatchLoop<RunBatch>(store, {
      catalogRevision: () => this.services.catalog.revision,
      open: (transaction) => this.open(transaction),
      soon: this.alarm.soon,
      committed: (batch, changes) => this.afterCommit(batch, changes),
      // A commit that reported failure may have been made, with deadlines and all.
      inDoubt: () => {
        this.waker.wakeIn(1000);
        this.polls.stirAll();
      },
      remedies,
      onError,
    });
    this.dispatcher = new CallDispatcher(calls, this.alarm, {
      submit,
      placeFreed: () => this.claimNextCalls(),
      onError,
    });
    this.polls = new JobPolls(this.alarm, { submit, hasPeers: store.peers !== undefined });
    this.due = new DueWork(this.dispatcher, { submit: (command) => this.submitWide(command), onError });
    this.waker = new Waker(this.alarm, {
      nextDue: () => store.nextDue(),
      earliest: (next) => this.due.earliest(next),
      doSlice: () => this.doWhatIsDue(),
      afterJumpBack: () => this.resetTimes(),
      onError,
    });
  }

  async start(): Promise<void> {
    await this.refreshCatalog();
    await this.learnSignatures();
    await this.prepareCalls();
    this.store.peers?.listen((notice) => {
      this.hear(notice);
      // If the catalog cannot be read now, an executor is loaded at its first call.
      if (this.calls?.prepare && notice.tables.includes("catalog"))
        this.refreshCatalog().then(
          () => this.prepareCalls(),
          () => {},
        );
    });
    if (!this.paused) this.waker.start();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.waker.stop();
    this.notices.tellSettled();
    this.polls.stop();
    await this.dispatcher.stop();
    await this.loop.close();
  }

  submit<Reply>(command: Command<Reply>, changesCatalog = false, isAside = false): Promise<Reply> {
    if (this.paused && !isAside) return Promise.reject(pausedFault());
    if (!changesCatalog) return this.loop.submit(command);
    return this.loop.submit(command, "catalog").finally(() => this.prepareCalls());
  }

  /** For one of many commands in a row that may each fill a batch. */
  submitWide<Reply>(command: Command<Reply>): Promise<Reply> {
    return this.paused ? Promise.reject(pausedFault()) : this.loop.submit(command, "wide");
  }

  /**
   * Comes before a slice of work that wakes branches. That is faster than moving them, and a run's line would grow until
   * loading and saving it filled each batch.
   */
  async letRunsCatchUp(): Promise<void> {
    const push = (runId: string) => this.submitWide(pushRun(runId, "at-rest")).catch(() => this.behind.delete(runId));
    for (let left = MOST_BATCHES_TO_CATCH_UP; left > 0 && this.behind.size > 0; left--)
      await Promise.all([...this.behind].map(push));
  }

  /** For a command that changes no run, and so goes through while the engine is paused. */
  submitAside<Reply>(command: Command<Reply>): Promise<Reply> {
    return this.submit(command, false, true);
  }

  get backlog(): number {
    return this.loop.backlog;
  }

  async tick(): Promise<void> {
    for (;;) {
      const next = await this.store.nextDue();
      if ((this.due.earliest(next) ?? Number.POSITIVE_INFINITY) > next.now || !(await this.doWhatIsDue())) return;
    }
  }

  resetTimes(): Promise<void> {
    return this.submit(() => (write) => write.add(resetTimes("work")));
  }

  async catalog(): Promise<Catalog> {
    if (this.store.peers) await this.refreshCatalog();
    return this.services.catalog;
  }

  private async refreshCatalog(): Promise<void> {
    this.services.catalog.apply(await this.store.readCatalog(this.services.catalog.revision));
  }

  /** Calls that a Throttle has spaced would otherwise wait for their executor to load, and go out together. */
  private prepareCalls(): Promise<void> | undefined {
    return this.calls?.prepare?.(this.services.catalog.callers);
  }

  /** The catalog's entries of the first release lack them. */
  private async learnSignatures(): Promise<void> {
    const { catalog, nodes } = this.services;
    for (const entry of catalog.pipelines.values()) {
      if (entry.signature !== undefined || entry.version === 0) continue;
      const published = await new Reader(this.store, nodes).version(entry.id, entry.version).catch(() => undefined);
      if (published) entry.signature = signatureOf(published.file, nodes);
    }
  }

  private open(transaction: Transaction): RunBatch {
    this.services.catalog.apply(transaction.catalog);
    const batch = new RunBatch(transaction, this.services);
    const lead = this.services.ids.leadOver(batch.now) - USUAL_ID_LEAD / 2;
    // Reports find a span of time by its ids, and need to know how far those can be off.
    if (lead > 0) {
      batch.add((read) => {
        const more = lead - read.tally(tallyIds.idLead, null);
        return more > 0 ? (write) => write.count(tallyIds.idLead, more) : undefined;
      });
    }
    return batch;
  }

  private async doWhatIsDue(): Promise<boolean> {
    await this.letRunsCatchUp();
    return this.due.doSlice();
  }

  private claimNextCalls(): void {
    if (this.alarm !== noAlarm && !this.stopping && this.due.claimNextCalls()) this.waker.wakeIn(0);
  }

  private afterCommit(batch: RunBatch, changes: Changes): void {
    if (changes.catalog) this.services.catalog.apply([...changes.catalog.insert, ...changes.catalog.update]);
    this.waker.noteClock(batch.now, batch.began);
    for (const { id, tired, state } of batch.loadedRuns.values())
      this.behind[tired && state.ready.length + (state.chores?.length ?? 0) > this.slice.rows ? "add" : "delete"](id);
    const notice = noticeOf(batch, changes);
    if (notice.tables.length === 0) return;
    this.hear(notice);
    this.store.peers?.announce(notice);
    for (const claim of batch.claimedCalls)
      if (batch.table("calls").has(claim.call.id)) this.dispatcher.dispatch(claim);
  }

  private hear(notice: Notice): void {
    for (const id of notice.abortedCalls) this.dispatcher.abort(id);
    for (const queue of notice.queues) this.polls.stir(queue);
    if (notice.dueAt !== null) this.waker.wakeAt(notice.dueAt);
    this.notices.tell(notice);
  }
}
