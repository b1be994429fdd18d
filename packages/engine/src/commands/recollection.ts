/* The outputs that a run has made and its snapshot has not kept, read back from its journal a slice at a time. */

import { type Json, nameAfter } from "@signalbox/model";
import type { CompiledVersion } from "../catalog/compiled-version.ts";
import { fieldRenamer } from "../catalog/crossing.ts";
import { versionId } from "../catalog/versions.ts";
import type { DatedValues, Packed } from "../state/formats.ts";
import { readJournalRow, type StoredEntry } from "../state/journal.ts";
import type { Reading, Run } from "../state/run.ts";

const ROWS_IN_A_SLICE = 64;

interface Recalled {
  output: Packed;
  /** The version in which it was made, and the node's name there. */
  version: CompiledVersion;
  name: string;
  /** How often the run had been moved by then. */
  moves: number;
  /** The number of the newest park by then, which tells whether a For Each had begun. */
  lastPark: number;
  seq: number;
}

const dated = (found: Recalled | undefined, output?: Packed): DatedValues | undefined =>
  found && { moves: found.moves, values: { [found.name]: output ?? found.output } };

export class Recollection {
  /** The latest of each node, in an iteration with all that is inside it, and in that iteration itself. */
  private readonly within = new Map<string, Recalled>();
  private readonly directly = new Map<string, Recalled>();
  /** For Undo branches: all that a node gave in an iteration, the lists of a For Each, and what each undo's steps gave. */
  private readonly history = new Map<string, Recalled[]>();
  private undoOf: Json | undefined;
  private after: string | undefined;
  private lastPark = 0;
  done: boolean;

  /** `moved` is the run as it would be in the new version, and `wanted` and `wantedToUndo` are names there. */
  constructor(
    private readonly moved: Run,
    private readonly wanted: ReadonlySet<string>,
    private readonly wantedToUndo: ReadonlySet<string>,
  ) {
    this.done = wanted.size + wantedToUndo.size === 0;
  }

  readOn(read: Reading): void {
    const { id, row, body } = this.moved;
    const moves = body.moves ?? [];
    const limit = Math.min(ROWS_IN_A_SLICE, read.slice.rows);
    const rows = read.table("journal").list({ prefix: `${id}-`, after: this.after, lock: id }, limit);
    const versions = moves.map(({ from }) => read.version(versionId(row.pipeline, from)));
    for (const stored of rows) {
      const { firstSeq, entries } = readJournalRow(stored);
      read.spend(0, stored.body.length);
      for (const [offset, entry] of entries.entries()) {
        const seq = firstSeq + offset;
        // A run that is held for this move still takes signals, and so adds to its journal.
        const index = moves.findIndex((move, at) => seq <= move.seq || at === moves.length - 1);
        if (entry.kind === "undo") this.undoOf = entry.output?.[0].idempotencyKey;
        this.lastPark = Math.max(this.lastPark, entry.park ?? 0);
        const name = entry.node && nameAfter(moves.slice(index), entry.node);
        if (name && (this.wanted.has(name) || this.wantedToUndo.has(name)))
          this.note(entry, name, { version: versions[index] as CompiledVersion, moves: index, seq });
      }
    }
    this.after = rows.at(-1)?.id;
    this.done = rows.length < limit;
  }

  /** What a node last gave in an iteration of the For Each with the park number `since` or, with no path, in the run. */
  latest(read: Reading, node: string, path: readonly number[] = [], since = 0): Packed | undefined {
    const found = this.within.get(`${path} ${node}`);
    return found && found.lastPark >= since ? this.asItIsReadNow(read, found) : undefined;
  }

  /** What a node gave before the For Each with this park number began. */
  before(read: Reading, node: string, path: readonly number[], loop: number): Packed | undefined {
    const found = this.directly.get(`${path} ${node}`);
    return found && found.lastPark < loop ? this.asItIsReadNow(read, found) : undefined;
  }

  /** What a node had last given in an iteration, at this place in the journal. */
  seenAt(seq: number, node: string, path: readonly number[]): DatedValues | undefined {
    return dated(this.history.get(`${path} ${node}`)?.findLast((one) => one.seq <= seq));
  }

  /** What a For Each had given to the iteration at the end of this path, at this place in the journal. */
  itemSeenAt(read: Reading, seq: number, loop: string, path: readonly number[]): DatedValues | undefined {
    const found = this.history.get(`items ${path.slice(0, -1)} ${loop}`)?.findLast((one) => one.seq <= seq);
    const [items, index] = [found && read.values.unpack(found.output).items, path.at(-1) as number];
    return found && Array.isArray(items) ? dated(found, [{ item: items[index] ?? null, index }]) : undefined;
  }

  /** What a step gave in the Undo branch of the execution with this idempotency key. */
  givenInUndo(key: string | undefined, node: string): DatedValues | undefined {
    return dated(this.history.get(`undo ${key} ${node}`)?.at(-1));
  }

  private note(entry: StoredEntry, now: string, when: Pick<Recalled, "version" | "moves" | "seq">) {
    const { kind, node: name = "", pin, input, output = [{}], iteration = [] } = entry;
    const node = when.version.nodes.get(name);
    if (node?.definition.type !== this.moved.version.node(now).definition.type) return;
    const recalled = { ...when, output, name, lastPark: this.lastPark };
    const keep = (place: string, one = recalled) => {
      const key = `${place} ${now}`;
      if (this.wantedToUndo.has(now) && !this.history.get(key)?.push(one)) this.history.set(key, [one]);
    };
    if (kind === "wait" && input) keep(`items ${iteration}`, { ...recalled, output: input });
    if (kind !== "step" && kind !== "given") return;
    // It failed the run, and gave nothing.
    if (pin === "error" && !node.targets.has(pin)) return;
    if (this.undoOf && iteration.length === 0) keep(`undo ${this.undoOf}`);
    this.directly.set(`${iteration} ${now}`, recalled);
    for (let depth = 0; depth <= iteration.length; depth++) {
      this.within.set(`${iteration.slice(0, depth)} ${now}`, recalled);
      keep(`${iteration.slice(0, depth)}`);
    }
  }

  private asItIsReadNow(read: Reading, { output, version, name }: Recalled): Packed {
    const rename = fieldRenamer(version, this.moved.version);
    return rename ? [rename(name, read.values.unpack(output))] : output;
  }
}
