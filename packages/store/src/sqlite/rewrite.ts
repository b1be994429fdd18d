/*
 * Writing the database anew while it is in use, where VACUUM would stop the server. The rows are copied to a new file a
 * slice at a time, and those that are committed meanwhile are copied again. Commits wait only for the last few of these,
 * and for the new file to take the old one's place. Until then the old file is the database, whatever goes wrong.
 */
import { setImmediate } from "node:timers/promises";
import type { AnyRow, Changes, Store, TableName } from "@signalbox/engine";
import { TABLES } from "../schema/tables.ts";
import type { Reader } from "../select.ts";
import { slicesOf } from "../slices.ts";
import { databaseFromPages } from "./from-pages.ts";
import { writeWhole } from "./whole-file.ts";

export const REWRITE_SUFFIX = ".rewritten";

const SLICE = { rows: 500, bytes: 2 ** 20 };

type Source = Reader & Pick<Store, "read">;

const page = (table: string, insert: object[], remove: string[] = []) => ({
  changes: { [table]: { insert, update: [], remove } } as Changes,
});

const bytesIn = (row: AnyRow) =>
  Object.values(row).reduce<number>((sum, value) => sum + (typeof value === "string" ? value.length : 0), 0);

export class Rewrite {
  /** While commits must wait. */
  hold: Promise<void> | undefined;
  private release = () => {};
  private changed = new Map<TableName, Set<string>>();
  /** What commits have changed since the last slice. The next has twice that on top, so that it gains on any load. */
  private arrived = { rows: 0, bytes: 0 };

  constructor(private readonly source: Source) {}

  noteCommit(changes: Changes): void {
    for (const [table, { insert, update, remove }] of Object.entries(changes)) {
      const ids = this.changed.get(table as TableName) ?? new Set();
      this.changed.set(table as TableName, ids);
      for (const row of [...insert, ...update]) {
        ids.add(row.id);
        this.arrived.bytes += bytesIn(row);
      }
      for (const id of remove) ids.add(id);
      this.arrived.rows += insert.length + update.length + remove.length;
    }
  }

  /** Makes a file that is on disk and has all that was committed. Commits are held from then until `end`. */
  writeTo(file: string): Promise<void> {
    return writeWhole(file, (partial) => databaseFromPages(partial, this.pages()));
  }

  end(): void {
    this.release();
  }

  private async *pages() {
    for (const [name, table] of Object.entries(TABLES)) {
      for await (const rows of slicesOf(this.source, table, SLICE)) {
        yield page(name, rows);
        await this.nextTurn();
      }
    }
    for (let before = Number.POSITIVE_INFINITY; !this.hold; ) {
      const count = [...this.changed.values()].reduce((sum, { size }) => sum + size, 0);
      // In the end there is one commit behind each round, however large.
      if (count <= SLICE.rows || count >= before) this.hold = new Promise((resolve) => (this.release = resolve));
      before = count;
      yield* this.changedRows();
    }
  }

  private async *changedRows() {
    const { changed } = this;
    this.changed = new Map();
    for (const [table, ids] of changed) {
      let [rows, removed, bytes] = [[] as AnyRow[], [] as string[], 0];
      for (const id of ids) {
        const [[row] = []] = await this.source.read([{ kind: "row", table, id, lock: null }]);
        ids.delete(id);
        removed.push(id);
        if (row) rows.push(row);
        bytes += row ? bytesIn(row) : 0;
        const { arrived } = this;
        const hasRoom = removed.length < SLICE.rows + 2 * arrived.rows && bytes < SLICE.bytes + 2 * arrived.bytes;
        if (ids.size > 0 && hasRoom) continue;
        yield page(table, rows, removed);
        [rows, removed, bytes] = [[], [], 0];
        await this.nextTurn();
      }
    }
  }

  private nextTurn(): Promise<void> {
    this.arrived = { rows: 0, bytes: 0 };
    return setImmediate();
  }
}
