/* The outputs that a run has made and its snapshot has not kept, read back from its journal a slice at a time. */

import { nameAfter } from "@signalbox/model";
import type { CompiledVersion } from "../catalog/compiled-version.ts";
import { fieldRenamer } from "../catalog/crossing.ts";
import { versionId } from "../catalog/versions.ts";
import type { Packed } from "../state/formats.ts";
import { readJournalRow, type StoredEntry } from "../state/journal.ts";
import type { Reading, Run } from "../state/run.ts";

const ROWS_IN_A_SLICE = 64;

interface Recalled {
  output: Packed;
  /** The version in which it was made, and the node's name there. */
  version: CompiledVersion;
  name: string;
  /** The number of the newest park by then, which tells whether a For Each had begun. */
  lastPark: number;
}

export class Recollection {
  /** The latest of each node, in an iteration with all that is inside it, and in that iteration itself. */
  private readonly within = new Map<string, Recalled>();
  private readonly directly = new Map<string, Recalled>();
  private after: string | undefined;
  private lastPark = 0;
  done: boolean;

  /** `moved` is the run as it would be in the new version, and `wanted` are names there. */
  constructor(
    private readonly moved: Run,
    private readonly wanted: ReadonlySet<string>,
  ) {
    this.done = wanted.size === 0;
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
        const index = moves.findIndex(({ seq }) => firstSeq + offset <= seq);
        this.lastPark = Math.max(this.lastPark, entry.park ?? 0);
        const name = entry.node && nameAfter(moves.slice(index), entry.node);
        if (name && this.wanted.has(name)) this.note(entry, name, versions[index] as CompiledVersion);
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

  private note(
    { kind, node: name = "", pin, output = [{}], iteration = [] }: StoredEntry,
    now: string,
    version: CompiledVersion,
  ) {
    const node = version.nodes.get(name);
    if ((kind !== "step" && kind !== "given") || node?.definition.type !== this.moved.version.node(now).definition.type)
      return;
    // It failed the run, and gave nothing.
    if (pin === "error" && !node.targets.has(pin)) return;
    const recalled = { output, version, name, lastPark: this.lastPark };
    this.directly.set(`${iteration} ${now}`, recalled);
    for (let depth = 0; depth <= iteration.length; depth++)
      this.within.set(`${iteration.slice(0, depth)} ${now}`, recalled);
  }

  private asItIsReadNow(read: Reading, { output, version, name }: Recalled): Packed {
    const rename = fieldRenamer(version, this.moved.version);
    return rename ? [rename(name, read.values.unpack(output))] : output;
  }
}
