/*
 * A run for the length of one batch. Reading gives a `Run`, which cannot be changed; `edit` takes the writing view and
 * gives the same run to change in place. It is saved when the batch commits.
 */

import {
  type EndStatus,
  isJsonObject,
  isLive,
  type Json,
  type JsonObject,
  notFound,
  type RunMove,
} from "@signalbox/model";
import type { NodeRegistry } from "@signalbox/nodes";
import type { ChangeOf, RowReading, RowWriting, TransitionOf } from "../batch/batch.ts";
import type { Ids } from "../batch/ids.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { CompiledVersion } from "../catalog/compiled-version.ts";
import { versionIdOf } from "../catalog/versions.ts";
import { atOnce, isOwnId, type TermKind, termPrefix } from "../storage/keys.ts";
import type { RunRow, WaitRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";
import type { CallRoom, Claim } from "./call.ts";
import type { ChainGuard } from "./chains.ts";
import { blame, Damage, decoding } from "./damage.ts";
import {
  type Branch,
  type Chore,
  type Packed,
  type RunBody,
  type RunState,
  STATE_VERSION,
  type StoredFrame,
} from "./formats.ts";
import { journalRows, type StoredEntry } from "./journal.ts";
import { holdRunsIn } from "./known-runs.ts";
import { addMove, movedFrame } from "./node-names.ts";
import type { Post } from "./post.ts";
import { readFrame, readState } from "./upgrade.ts";
import type { Values } from "./values.ts";
import type { Work } from "./work.ts";

/** What both halves of a transition have. */
interface Surroundings {
  readonly catalog: Catalog;
  readonly nodes: NodeRegistry;
  readonly chains: ChainGuard;
  readonly callRoom: CallRoom;
  readonly post: Post;
  readonly loadedRuns: Map<string, unknown>;
  /** The ids of the stored work that this batch has taken on. One slice of each is enough. */
  readonly workBegun: Set<string>;
  /** The gatherings whose runs this batch has yet to start, in their order. */
  readonly closedGatherings: { id: string; box: string }[];
  random(): number;
}

export interface Reading extends RowReading, Surroundings {
  readonly values: Pick<Values, "want" | "unpack">;
  /** Whether any run has made a move in this batch. */
  readonly hasMoved: boolean;
  wantVersion(id: string): void;
  version(id: string): CompiledVersion;
}

export interface Writing extends RowWriting<Work>, Surroundings {
  readonly values: Pick<Values, "pack" | "buildOn" | "hold" | "release" | "forget">;
  hasMoved: boolean;
  readonly ids: Pick<Ids, "pass">;
  /** What is to happen after the commit. */
  readonly claimedCalls: Claim[];
  readonly abortedCalls: string[];
  linkTo(waitId: string): string;
  add(transition: Transition): void;
}

export type Transition = TransitionOf<Reading, Writing>;
export type Change = ChangeOf<Reading, Writing>;

/** Nothing inside it can be assigned to. Users' values are never changed in place, and so are left as they are. */
export type Frozen<Value> = Value extends Packed | string | number | boolean | null | undefined
  ? Value
  : string extends keyof Value
    ? Value extends JsonObject
      ? Value
      : { readonly [Field in keyof Value]: Frozen<Value[Field]> }
    : { readonly [Field in keyof Value]: Frozen<Value[Field]> };

/** A frame in memory. Both fields are undefined for the root. */
export interface EditedFrame extends StoredFrame {
  id?: string;
  outer?: EditedFrame;
}
export type Frame = Frozen<EditedFrame>;

export interface Run {
  readonly id: string;
  readonly row: Readonly<RunRow>;
  readonly body: Frozen<RunBody>;
  readonly state: Frozen<RunState>;
  readonly root: Frame;
  /** Only a run that can still move has it. */
  readonly version: CompiledVersion;
  readonly live: boolean;
  /** Whether a signal can still reach it: it lives, is not ending, and its own timeout has not passed. */
  readonly reachable: boolean;
  readonly isTest: boolean;
  readonly retriable: boolean;
  /** Its turn is on the batch's list or, if it is `tired`, left for the next batch. */
  readonly awake: boolean;
  readonly tired: boolean;
  /** It has ended, and has yet to hand on its session's key. */
  readonly handingOver: boolean;
}

export const blankState = (): RunState => ({
  v: STATE_VERSION,
  seq: 0,
  lastPark: 0,
  steps: 0,
  pending: 0,
  root: { outputs: {}, parks: {}, busy: 0 },
  ready: [],
  chain: {},
});

export class EditedRun implements Run {
  readonly id: string;
  /** Set by `edit`. */
  write!: Writing;
  changed = false;
  isNew = false;
  awake = false;
  tired = false;
  /** It was left for the next batch without having had a turn, and so goes before those that had one. */
  passedOver = false;
  handingOver = false;
  /** It ended or responded in this batch. */
  settled = false;
  /** Whether its state is kept after it has failed, for a retry. */
  retriable = true;
  /** The `waits` rows that this batch added and, once it is saved, that are still there. */
  opened: WaitRow[] = [];
  /** The iterations that are loaded. One that has ended is undefined. */
  readonly frames = new Map<string, EditedFrame | undefined>();
  private readonly entries: StoredEntry[] = [];

  constructor(
    private readonly now: number,
    readonly row: RunRow,
    readonly body: RunBody,
    readonly state: RunState,
    private compiled?: CompiledVersion,
  ) {
    this.id = row.id;
  }

  get root(): EditedFrame {
    return this.state.root;
  }

  get version(): CompiledVersion {
    if (!this.compiled) throw new Error(`The run ${this.id} has ended, and its version is not loaded.`);
    return this.compiled;
  }

  get live(): boolean {
    return isLive(this.row.status);
  }

  get reachable(): boolean {
    const { ending, deadline } = this.state;
    return this.live && !ending && (deadline === undefined || deadline > this.now);
  }

  get isTest(): boolean {
    return this.row.testRunId !== null;
  }

  /** One of its own frames, to change. */
  own(frame: Frame): EditedFrame {
    return frame as EditedFrame;
  }

  pack(object: JsonObject): Packed {
    this.holdRunsIn(object);
    return this.write.values.pack(this.id, object);
  }

  /** The same, for what may be packed already or only stands in that form. */
  repack(packed: Packed): Packed {
    return packed[1] ? packed : this.pack(packed[0]);
  }

  switchTo(number: number, version: CompiledVersion, move: RunMove): void {
    this.row.version = number;
    this.compiled = version;
    addMove(this.body, this.state, move);
    for (const frame of this.frames.values()) if (frame) Object.assign(frame, movedFrame(frame, this.body.moves ?? []));
  }

  holdRunsIn(value: Json): void {
    if (this.compiled?.awaitsRunsById) holdRunsIn(this.write.values, this.id, value);
  }

  record(entry: StoredEntry): void {
    this.state.seq++;
    this.entries.push(entry);
  }

  /** Adds to a tally, unless this is a test run. */
  count(tallyId: string, amount: number): void {
    if (!this.isTest) this.write.count(tallyId, amount);
  }

  countOutcome(measure: "started" | EndStatus): void {
    this.count(tallyIds.hourly(this.row.pipeline, this.now, measure), 1);
    this.count(tallyIds.total(this.row.pipeline, measure), 1);
  }

  makeFindable(kind: TermKind, text: string): void {
    this.write.table("terms").insert({ id: termPrefix(kind, text) + this.id });
  }

  addFrame(frame: EditedFrame & { id: string }): void {
    frame.moves = this.body.moves?.length;
    this.frames.set(frame.id, frame);
    this.write.table("frames").insert({ id: frame.id, body: "" });
  }

  removeFrame(id: string): void {
    this.frames.set(id, undefined);
    this.write.table("frames").remove(id);
  }

  /** Puts a branch in line: `first` if it is the one that is moving. */
  enqueue(frame: Frame, branch: Branch, first = false): void {
    this.own(frame).busy++;
    branch.frame = frame.id;
    if (first) this.state.ready.unshift(branch);
    else this.state.ready.push(branch);
  }

  /** Takes the moving branch out of line. */
  dequeue(frame: Frame): void {
    this.state.ready.shift();
    this.own(frame).busy--;
  }

  addChore(chore: Chore): void {
    this.state.chores ??= [];
    this.state.chores.push(chore);
  }

  /** A chore has filled its slice. The rest of it comes first in the next batch. */
  goOnLater(rest: Chore): void {
    this.state.chores = [rest, ...(this.state.chores ?? [])];
    this.tired = true;
  }

  /** Has the batch move it as far as it can go. */
  wake(): void {
    if (!this.awake) this.write.later({ kind: "advance", runId: this.id, moves: 0 });
    this.awake = true;
  }

  /** Something from outside has made it move, so what it does next is no part of a loop that it was in. */
  startAfresh(): void {
    this.state.steps = 0;
    this.state.wokeAt = this.state.seq;
  }

  save(): void {
    const { write, row, state, now } = this;
    const canMove = this.live && this.awake;
    if (this.live && row.status !== "queued") {
      row.status = canMove || (state.pending > 0 && state.pausedAt === undefined) ? "running" : "waiting";
    }
    const turnAt = this.passedOver ? Math.min(row.dueAt ?? now, atOnce(now) - 1) : atOnce(now);
    row.dueAt = canMove ? turnAt : this.live ? timerOf(this) : null;
    if (this.isNew) this.opened = this.opened.filter(({ id }) => write.table("waits").has(id));
    row.body = JSON.stringify(this.body);
    row.state = this.live || (row.status === "failed" && this.retriable) ? JSON.stringify(state) : null;
    write.table("runs")[this.isNew ? "insert" : "update"](row);
    for (const [id, frame] of this.frames) {
      const stored = frame && { ...frame, v: STATE_VERSION, id: undefined, outer: undefined };
      if (stored) write.table("frames").update({ id, body: JSON.stringify(stored) });
    }
    for (const chunk of journalRows(this.id, state.seq, now, this.entries)) write.table("journal").insert(chunk);
  }
}

/** When a run that stands still is due. */
const timerOf = ({ state: { hold, deadline } }: Run) =>
  hold ? Math.min(hold.until, deadline ?? hold.until) : (deadline ?? null);

/** Whether it has work of its own left over from an earlier batch. That holds too if its turn has been put off. */
export function isMoving(run: Run, now: number): boolean {
  const { live, row, state } = run;
  if (!live || state.ending || (row.dueAt !== null && (row.dueAt <= now || row.dueAt !== timerOf(run)))) return live;
  return (
    row.status !== "queued" &&
    (!!state.chores || (state.ready.length > 0 && state.pausedAt === undefined && !state.hold))
  );
}

export function edit(write: Writing, run: Run): EditedRun {
  const edited = run as EditedRun;
  if (edited.changed) return edited;
  edited.write = write;
  edited.changed = true;
  write.loadedRuns.set(run.id, edited);
  // Saving it makes its row no longer due, unless it is awake.
  if (isMoving(run, write.now)) edited.wake();
  return edited;
}

export function wantRun(read: Reading, id: string): void {
  if (isOwnId(id)) read.table("runs").want(id, id);
}

export function findRun(read: Reading, id: string): Run | undefined {
  read.loader.noteRead();
  const loaded = read.loadedRuns.get(id);
  if (loaded) return loaded as Run;
  const row = isOwnId(id) ? read.table("runs").get(id, id) : undefined;
  if (!row) return undefined;
  try {
    const canMove = row.state !== null || isLive(row.status);
    const version = canMove ? read.version(versionIdOf(row)) : undefined;
    const body: RunBody = decoding(id, () => JSON.parse(row.body));
    if (!isJsonObject(body as unknown)) throw new Damage("Its body is no object.");
    const state = version ? decoding(id, () => readState(row, { body, version })) : blankState();
    const run = new EditedRun(read.now, { ...row }, body, state, version);
    run.retriable = canMove;
    read.loadedRuns.set(id, run);
    read.spend(0, row.state?.length);
    return run;
  } catch (thrown) {
    throw blame(id, thrown);
  }
}

/** Those that this batch has started, and that the store therefore cannot list. */
export const newChildrenOf = (read: Reading, id: string): Run[] =>
  ([...read.loadedRuns.values()] as EditedRun[]).filter(({ isNew, row }) => isNew && row.parentRunId === id);

export function requireRun(read: Reading, id: string): Run {
  const run = findRun(read, id);
  if (!run) throw notFound("run", id);
  return run;
}

/** Loads an iteration by itself, whatever has become of the For Each that it belongs to. */
export function loadFrame(read: Reading, run: Run, id: string): Frame | undefined {
  read.loader.noteRead();
  const { frames } = run as EditedRun;
  if (!frames.has(id)) {
    const row = read.table("frames").get(id, run.id);
    frames.set(
      id,
      row &&
        Object.assign(
          decoding(id, () => movedFrame(readFrame(row.body), run.body.moves ?? [])),
          { id },
        ),
    );
  }
  return frames.get(id);
}

/** Loads a frame and those around it. It gives none if the iteration has ended, or its For Each is closed. */
export function findFrame(read: Reading, run: Run, id: string | undefined): Frame | undefined {
  if (id === undefined) return run.root;
  const frame = loadFrame(read, run, id) as EditedFrame | undefined;
  if (!frame?.loop) return undefined;
  frame.outer = findFrame(read, run, frame.loop.frame) as EditedFrame | undefined;
  const loop = frame.outer?.parks[frame.loop.park];
  return loop && !loop.settled ? frame : undefined;
}

/** Loads the frames of these places, and those around them, in one round for each depth. */
export function loadFrames(read: Reading, run: Run, places: readonly { frame?: string }[]): void {
  if (!read.loader.immediate) read.loader.map(places, ({ frame }) => findFrame(read, run, frame));
}

export function requireFrame(read: Reading, run: Run, id: string | undefined): Frame {
  const frame = findFrame(read, run, id);
  if (!frame) throw new Damage(`The iteration ${id} is missing.`);
  return frame;
}

/** A frame and those around it, innermost first. */
export const framesAround = (frame: Frame): Frame[] => (frame.outer ? [frame, ...framesAround(frame.outer)] : [frame]);
