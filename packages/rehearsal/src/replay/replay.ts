import {
  type Declarations,
  type JournalEntry,
  type JsonObject,
  type Moves,
  nameAfter,
  type PipelineFile,
  type Run,
} from "@signalbox/model";
import type { Calendars } from "@signalbox/model/calendar";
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
  calendars?: Calendars;
  /** A published version of the runs' pipeline. */
  fileOf(version: number): Promise<PipelineFile>;
  /** Asked before each entry. The replay waits for a promise, if it gives one, so that other work gets its turn. */
  pause?(): Promise<unknown> | undefined;
}

/** The entries of a journal up to `until`, which were made on one version. */
interface Leg {
  until: number;
  pairing: Pairing;
}

/** Plays ended runs of one pipeline on a draft. It has no engine and no store, so it can send and change nothing. */
export class Replay {
  private readonly draft: Side;
  private readonly pairings = new Map<string, Pairing>();

  constructor(private readonly options: ReplayOptions) {
    this.draft = new Side(options.draft, options.registry);
  }

  async play(run: Run, journal: readonly JournalEntry[]): Promise<Verdict> {
    const { pause } = this.options;
    const legs = await this.legsOf(run);
    const pairingAt = (seq: number) => (legs.find(({ until }) => seq <= until) as Leg).pairing;
    const follower = new Follower(pairingAt, run, journal, this.options);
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

  private async legsOf({ version, moves = [] }: Run): Promise<Leg[]> {
    const legs: Leg[] = [];
    for (const [index, { seq, from }] of moves.entries())
      legs.push({ until: seq, pairing: await this.pairingOf(from, { moves: moves.slice(index), version }) });
    return [...legs, { until: Number.POSITIVE_INFINITY, pairing: await this.pairingOf(version) }];
  }

  /** `later` has the moves that took a run on from this version, and the version that it ended on. */
  private async pairingOf(version: number, later?: { moves: Moves; version: number }): Promise<Pairing> {
    const { fileOf, registry } = this.options;
    const key = JSON.stringify([version, later?.moves.map(({ nodes }) => nodes), later?.version]);
    const known = this.pairings.get(key);
    if (known) return known;
    const old = new Side(await fileOf(version), registry);
    const last = later && (await this.pairingOf(later.version));
    const moved = [...old.nodes.keys()].flatMap((id): [string, string][] => {
      const name = last?.of(nameAfter(later?.moves ?? [], id) ?? "")?.draft.id;
      return name !== undefined && name !== id ? [[id, name]] : [];
    });
    const pairing = new Pairing(old, this.draft, new Map(moved));
    this.pairings.set(key, pairing);
    return pairing;
  }
}
