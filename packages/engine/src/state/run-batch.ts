import type { NodeRegistry } from "@signalbox/nodes";
import { Batch, type BatchServices } from "../batch/batch.ts";
import type { CommandOf } from "../batch/loop.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { CompiledVersion, type NodeAdapter } from "../catalog/compiled-version.ts";
import { readVersion, type VersionCache } from "../catalog/versions.ts";
import type { Changes, Transaction } from "../storage/store.ts";
import type { CallRoom, Claim } from "./call.ts";
import type { ChainGuard } from "./chains.ts";
import { blame, Damage, decoding } from "./damage.ts";
import type { Post } from "./post.ts";
import type { EditedRun, Reading, Transition, Writing } from "./run.ts";
import { type BlobCache, Values } from "./values.ts";
import type { Work } from "./work.ts";

export type Command<Reply> = CommandOf<Reading, Writing, Reply>;

/** What outlives a batch. */
export interface Services extends BatchServices {
  catalog: Catalog;
  nodes: NodeRegistry;
  versions: VersionCache;
  blobCache: BlobCache;
  chains: ChainGuard;
  random(): number;
  linkTo(waitId: string): string;
  post: Post;
  callRoom(): CallRoom;
  adaptNode?: NodeAdapter;
  /** How the floors above do what is put on the list. */
  perform(work: Work): Transition;
}

/** A batch with the runs, versions and large values that it has loaded. Transitions see it only as one of its views. */
export class RunBatch extends Batch<Work> implements Reading, Writing {
  readonly catalog: Catalog;
  readonly nodes: NodeRegistry;
  readonly chains: ChainGuard;
  readonly ids: Services["ids"];
  readonly callRoom: CallRoom;
  readonly values: Values;
  readonly random: () => number;
  readonly linkTo: (waitId: string) => string;
  readonly post: Post;
  readonly loadedRuns = new Map<string, EditedRun>();
  hasMoved = false;
  readonly workBegun = new Set<string>();
  readonly closedGatherings: Writing["closedGatherings"] = [];
  readonly claimedCalls: Claim[] = [];
  readonly abortedCalls: string[] = [];

  constructor(
    transaction: Transaction,
    private readonly services: Services,
  ) {
    super(transaction, services);
    this.catalog = services.catalog;
    this.nodes = services.nodes;
    this.chains = services.chains;
    this.ids = services.ids;
    this.random = services.random;
    this.linkTo = services.linkTo;
    this.post = services.post;
    this.callRoom = services.callRoom();
    this.values = new Values(this, this, services.blobCache);
  }

  wantVersion(id: string): void {
    if (!this.services.versions.has(id)) this.table("versions").want(id, null);
  }

  version(id: string): CompiledVersion {
    const { versions, adaptNode } = this.services;
    let version = versions.get(id);
    if (!version) {
      const row = this.table("versions").get(id, null);
      if (!row) throw new Damage(`The version "${id}" is missing.`);
      const { file } = decoding(id, () => readVersion(row.body, this.nodes));
      version = new CompiledVersion(file, this.nodes, adaptNode);
      versions.set(id, version);
    }
    return version;
  }

  override get isFull(): boolean {
    return super.isFull || this.workBegun.size > 0 || [...this.loadedRuns.values()].some(({ tired }) => tired);
  }

  override changes(): Changes {
    for (const run of this.loadedRuns.values()) if (run.changed) run.save();
    return super.changes();
  }

  protected begin(work: Work): Transition {
    return this.services.perform(work);
  }

  protected blame(work: Work, thrown: unknown): unknown {
    return "runId" in work ? blame(work.runId, thrown) : thrown;
  }
}
