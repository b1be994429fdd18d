/*
 * One reader's way through a run's turns. Finished turns come from the journal, and unfinished ones from `LiveTurns`.
 * Nothing is queued for a reader: it knows how far it has come, and takes the rest when it is ready for more.
 */
import type { Reader } from "@signalbox/engine";
import {
  isLive,
  type JournalEntry,
  type JournalKind,
  type PipelineFile,
  type Run,
  type StreamEvent,
  underLatestNames,
} from "@signalbox/model";
import { giveWay } from "@signalbox/nodes/server";
import type { TextDiscretion } from "../access/discretion.ts";
import type { LiveTurn } from "./live-turns.ts";

const ENTRIES_AT_ONCE = 200;
/** Of unfinished turns, so that a reader who is far behind has no copy of all that it has yet to take. */
const CHARACTERS_AT_ONCE = 32_768;
const ENDS_A_TURN: JournalKind[] = ["result", "step", "closed"];

export type FoundRun = NonNullable<Awaited<ReturnType<Reader["glance"]>>>;

export interface Following {
  runId: string;
  /** Turns that finished at this `seq` or before are left out. */
  after: number;
  read: Reader;
  live: ReadonlyMap<number, LiveTurn>;
  /** The nodes whose turns this reader gets. */
  nodesIn(file: PipelineFile): string[];
  hideSecrets(entries: JournalEntry[]): Promise<JournalEntry[]>;
  /** Reads a finished turn once there is room for it in memory. */
  withRoom(read: () => Promise<string>): Promise<string>;
  discretion: TextDiscretion;
}

/** What the reader has of an unfinished turn. */
interface Shown {
  turn: LiveTurn;
  taken: number;
  /** How much of the turn's text it has been sent, and the end of that. */
  length: number;
  tail: string;
  /** It may turn out to be something that this reader must not see. */
  held: string;
}

const TAIL_LENGTH = 32;

export class Follower {
  /** Whether `unfinished` has left something for the next time. */
  isBehind = false;
  private readonly shown = new Map<number, Shown>();
  /** A turn can still be live here when the journal has its end. */
  private readonly settled = new Set<number>();
  private nodes = { version: -1, ids: new Set<string>() };
  private after: number;

  constructor(private readonly following: Following) {
    this.after = following.after;
  }

  /** The turn before a new one must be finished first, and the notice of that may be on its way still. */
  get hasNewTurn(): boolean {
    for (const [park, { node }] of this.following.live) {
      if (this.nodes.ids.has(node) && !this.shown.has(park) && !this.settled.has(park)) return true;
    }
    return false;
  }

  /** The turns that have finished since it was last asked. `run` must have been read before. */
  async *finished(run: Run): AsyncGenerator<StreamEvent[]> {
    const { runId, read } = this.following;
    if (this.nodes.version !== run.version) {
      const file = await read.fileOfRun(runId);
      this.nodes = { version: run.version, ids: new Set(file && this.following.nodesIn(file)) };
    }
    for (let more = this.nodes.ids.size > 0; more; ) {
      await giveWay();
      const page = await read.journal(runId, { after: this.after, limit: ENTRIES_AT_ONCE, values: false });
      for (const entry of underLatestNames(page.entries, run.moves)) {
        const { kind, node, park, seq } = entry;
        this.after = seq;
        if (node === null || park === undefined || !this.nodes.ids.has(node) || !ENDS_A_TURN.includes(kind)) continue;
        yield this.settle(node, park, kind === "result" ? await this.following.withRoom(() => this.textAt(seq)) : "");
      }
      more = page.more;
    }
    if (!isLive(run.status)) yield [...this.shown].flatMap(([park, { turn }]) => this.settle(turn.node, park, ""));
  }

  /** What is new in these unfinished turns. */
  unfinished(turns: Iterable<[number, LiveTurn]>): StreamEvent[] {
    const events: StreamEvent[] = [];
    let room = CHARACTERS_AT_ONCE;
    this.isBehind = false;
    for (const [park, turn] of turns) {
      const { node, pieces } = turn;
      if (!this.nodes.ids.has(node) || this.settled.has(park)) continue;
      let shown = this.shown.get(park);
      if (shown?.turn !== turn) {
        if (shown?.length !== 0) events.push({ type: "start", node, turn: park });
        shown = { turn, taken: 0, length: 0, tail: "", held: "" };
        this.shown.set(park, shown);
      }
      const from = shown.taken;
      while (shown.taken < pieces.length && room > 0) room -= (pieces[shown.taken++] as string).length;
      shown.held += pieces.slice(from, shown.taken).join("");
      this.isBehind ||= shown.taken < pieces.length;
      const text = shown.held.slice(0, this.following.discretion.clearUpTo(shown.tail, shown.held));
      if (text === "") continue;
      shown.held = shown.held.slice(text.length);
      shown.length += text.length;
      shown.tail = (shown.tail + text).slice(-TAIL_LENGTH);
      events.push({ type: "text", node, turn: park, text });
    }
    return events;
  }

  private async textAt(seq: number): Promise<string> {
    const { runId, read, hideSecrets, discretion } = this.following;
    const { entries } = await read.journal(runId, { after: seq - 1, limit: 1 });
    // A tool's own call has a result too.
    if (!entries[0]?.output?.usage || !entries[0].output.text) return "";
    const text = (await hideSecrets(entries))[0]?.output?.text;
    return typeof text === "string" ? discretion.whole(text) : "";
  }

  /** Brings what the reader has of a turn to its final text. */
  private settle(node: string, turn: number, text: string): StreamEvent[] {
    const shown = this.shown.get(turn);
    const had = shown?.turn.pieces.slice(0, shown.taken).join("").slice(0, shown.length);
    this.shown.delete(turn);
    this.settled.add(turn);
    if (had === undefined && text === "") return [];
    const goesOn = had !== undefined && text.startsWith(had);
    const rest = goesOn ? text.slice(had.length) : text;
    const events: StreamEvent[] = goesOn ? [] : [{ type: "start", node, turn }];
    if (rest !== "") events.push({ type: "text", node, turn, text: rest });
    return [...events, { type: "done", node, turn, seq: this.after }];
  }
}
