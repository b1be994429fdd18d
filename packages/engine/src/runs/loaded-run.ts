import { type EndStatus, isJsonObject, isLive, notFound } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import { Values } from "../batch/values.ts";
import type { CompiledVersion } from "../catalog/compiled-version.ts";
import { draftVersionId, loadVersion, versionId } from "../catalog/versions.ts";
import { isOwnId, termPrefix } from "../storage/keys.ts";
import type { RunRow, WaitRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";
import { asDamage } from "./damaged-run.ts";
import { journalRows, type StoredEntry } from "./journal.ts";
import type { Branch, Frame, RunBody, RunState } from "./state.ts";

export const blankState = (): RunState => ({
  seq: 0,
  lastPark: 0,
  steps: 0,
  pending: 0,
  root: { outputs: {}, parks: {}, busy: 0 },
  ready: [],
  lineage: {},
});

export const versionIdOf = ({ id, pipeline, version }: RunRow): string =>
  version === 0 ? draftVersionId(id) : versionId(pipeline, version);

/** A run for the length of one batch: its snapshot to change in place, and the journal entries to add. */
export class LoadedRun {
  readonly id: string;
  readonly values: Values;
  changed = false;
  /** A transition that moves its branches is waiting in the batch. */
  scheduled = false;
  /** It was left for the next batch without having had a turn, and so goes before those that had one. */
  passedOver = false;
  /** It has ended, and what follows from that is not all done. */
  windingUp = false;
  /** It ended or responded in this batch. */
  settled = false;
  /** The `waits` rows that this batch added. */
  readonly opened: WaitRow[] = [];
  private readonly entries: StoredEntry[] = [];
  private frames: Map<string, Frame | undefined> | undefined;

  constructor(
    readonly batch: Batch,
    readonly row: RunRow,
    readonly body: RunBody,
    readonly state: RunState,
    private compiled?: CompiledVersion,
  ) {
    this.id = row.id;
    this.values = new Values(batch, row.id);
    batch.loadedRuns.set(row.id, this);
  }

  get version(): CompiledVersion {
    this.compiled ??= loadVersion(this.batch, versionIdOf(this.row));
    return this.compiled;
  }

  get live(): boolean {
    return isLive(this.row.status);
  }

  /** Whether a signal can still reach it: it lives, and its own timeout has not passed. */
  get reachable(): boolean {
    return this.live && (this.state.deadline === undefined || this.state.deadline > this.batch.now);
  }

  get realm(): string {
    return this.body.realm ?? "";
  }

  touch(): void {
    this.changed = true;
    this.batch.loader.noteChange();
  }

  record(entry: StoredEntry): void {
    this.state.seq++;
    this.entries.push(entry);
    this.touch();
  }

  /** Adds to a tally, unless this is a test run. */
  count(tallyId: string, amount: number): void {
    if (this.body.realm === undefined) this.batch.count(tallyId, amount);
  }

  countOutcome(measure: "started" | EndStatus): void {
    this.count(tallyIds.hourly(this.row.pipeline, this.batch.now, measure), 1);
    this.count(tallyIds.total(this.row.pipeline, measure), 1);
  }

  makeFindable(kind: "key" | "metadata", text: string): void {
    this.batch.table("terms").put({ id: termPrefix(kind, text) + this.id });
  }

  findFrame(id: string | undefined): Frame | undefined {
    if (id === undefined) return this.state.root;
    this.frames ??= new Map();
    if (!this.frames.has(id)) {
      const row = this.batch.table("frames").get(id, this.id);
      this.frames.set(id, row && JSON.parse(row.body));
    }
    return this.frames.get(id);
  }

  frame(id: string | undefined): Frame {
    const frame = this.findFrame(id);
    if (!frame) throw new Error(`The iteration ${id} is missing.`);
    return frame;
  }

  /** A frame and those around it, innermost first. */
  framesAround(id: string | undefined): Frame[] {
    const frames = [this.frame(id)];
    for (let loop = frames[0]?.loop; loop; loop = frames.at(-1)?.loop) frames.push(this.frame(loop.frame));
    return frames;
  }

  /** The ids of the live iterations that begin with `prefix`. They are loaded. */
  frameIds(prefix: string): string[] {
    const rows = this.batch.table("frames").list({ prefix, lock: this.id });
    return rows.map(({ id }) => id).filter((id) => this.findFrame(id));
  }

  /** Adds an iteration or, given none, removes it. */
  setFrame(id: string, frame: Frame | undefined): void {
    this.frames ??= new Map();
    this.frames.set(id, frame);
    if (frame) this.batch.table("frames").put({ id, body: "" });
    else this.batch.table("frames").remove(id);
    this.touch();
  }

  /** Puts a branch in line: `first` if it is the one that is moving. */
  enqueue(branch: Branch, first = false): void {
    this.frame(branch.frame).busy++;
    if (first) this.state.ready.unshift(branch);
    else this.state.ready.push(branch);
    this.touch();
  }

  /** Takes the moving branch out of line. */
  dequeue(): void {
    this.frame((this.state.ready.shift() as Branch).frame).busy--;
    this.touch();
  }

  save(): void {
    if (!this.changed) return;
    const { batch, row, state } = this;
    const moves = this.live && row.status !== "queued";
    const canMove = moves && state.pausedAt === undefined && (state.ready.length > 0 || this.scheduled);
    if (moves) row.status = canMove || (state.pending > 0 && state.pausedAt === undefined) ? "running" : "waiting";
    const turnAt = this.passedOver ? Math.min(row.dueAt ?? batch.now, batch.now - 1) : batch.now;
    row.dueAt = canMove ? turnAt : this.live ? (state.deadline ?? null) : null;
    row.body = JSON.stringify(this.body);
    row.state = this.live || (row.status === "failed" && state.suspended) ? JSON.stringify(state) : null;
    batch.runs.put(row);
    for (const [id, frame] of this.frames ?? []) {
      if (frame) batch.table("frames").put({ id, body: JSON.stringify(frame) });
    }
    for (const chunk of journalRows(this.id, state.seq, batch.now, this.entries)) batch.table("journal").put(chunk);
  }
}

export function wantRun(batch: Batch, id: string): void {
  if (isOwnId(id)) batch.runs.want(id, id);
}

/** Loads a run and, if it can still move, its version. */
export function findRun(batch: Batch, id: string): LoadedRun | undefined {
  const loaded = batch.loadedRuns.get(id);
  if (loaded) return loaded;
  const row = isOwnId(id) ? batch.runs.get(id, id) : undefined;
  if (!row) return undefined;
  try {
    const body: RunBody = JSON.parse(row.body);
    if (!isJsonObject(body as unknown)) throw new Error("Its body is no object.");
    if (row.state === null && !isLive(row.status)) return new LoadedRun(batch, { ...row }, body, blankState());
    const state: RunState = JSON.parse(row.state as string);
    if (!Array.isArray(state.ready) || !state.root.parks || !state.lineage) throw new Error("It has no branches.");
    return new LoadedRun(batch, { ...row }, body, state, loadVersion(batch, versionIdOf(row)));
  } catch (thrown) {
    throw asDamage(id, thrown);
  }
}

export function requireRun(batch: Batch, id: string): LoadedRun {
  const run = findRun(batch, id);
  if (!run) throw notFound("run", id);
  return run;
}
