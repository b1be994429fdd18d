import type { Declarations, JournalEntry, JsonObject, PipelineFile, Run } from "@signalbox/model";
import type { NodeRegistry } from "@signalbox/nodes";
import { Follower } from "./follower.ts";
import { Pairing, Side } from "./pairing.ts";
import { Parting, type Verdict } from "./verdict.ts";

export interface ReplayOptions {
  /** It must have passed the checks of publishing. */
  draft: PipelineFile;
  registry: NodeRegistry;
  models: Declarations["models"];
  /** The environment values as they are now. */
  env?: JsonObject;
  /** A published version of the runs' pipeline. */
  fileOf(version: number): Promise<PipelineFile>;
  /** Asked before each entry. The replay waits for a promise, if it gives one, so that other work gets its turn. */
  pause?(): Promise<unknown> | undefined;
}

/** Plays ended runs of one pipeline on a draft. It has no engine and no store, so it can send and change nothing. */
export class Replay {
  private readonly draft: Side;
  private readonly pairings = new Map<number, Pairing>();

  constructor(private readonly options: ReplayOptions) {
    this.draft = new Side(options.draft, options.registry);
  }

  async play(run: Run, journal: readonly JournalEntry[]): Promise<Verdict> {
    const { pause } = this.options;
    const follower = new Follower(await this.pairingOf(run.version), run, journal, this.options);
    for (const [index, entry] of journal.entries()) {
      const turn = pause?.();
      if (turn) await turn;
      follower.index = index;
      try {
        follower.follow(entry);
      } catch (thrown) {
        if (!(thrown instanceof Parting)) throw thrown;
        const side = this.draft.nodes.has(thrown.node ?? "") ? this.draft : follower.pairing.old;
        return {
          ...thrown,
          label: thrown.node === null ? "the run's time limits" : side.labelOf(thrown.node),
          seq: entry.seq,
        };
      }
    }
    return { kind: "same", otherOutput: follower.otherOutput };
  }

  private async pairingOf(version: number): Promise<Pairing> {
    const { fileOf, registry } = this.options;
    const pairing = this.pairings.get(version) ?? new Pairing(new Side(await fileOf(version), registry), this.draft);
    this.pairings.set(version, pairing);
    return pairing;
  }
}
