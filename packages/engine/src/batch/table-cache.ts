import { prefixRange } from "../storage/keys.ts";
import type { Lock, RangeQuery, TableChanges } from "../storage/store.ts";
import type { TableName } from "../storage/tables.ts";
import type { Loader } from "./loader.ts";

/** Its `sieve` only spares loading: the batch's own rows pass it all. */
export interface Range extends Pick<RangeQuery, "sieve" | "start"> {
  column?: NonNullable<RangeQuery["column"]>;
  value?: string;
  prefix?: string;
  after?: string;
  lock: Lock;
}

interface Entry<Row> {
  id: string;
  row: Row | undefined;
  /** Whether the store has it, as far as is known. */
  stored: boolean;
  changed: boolean;
  /** It was read by its id under a lock, not just found in a range. */
  confirmed: boolean;
  /** The row as this batch last added it, which places it in ranges even while it is removed. */
  written: Row | undefined;
}

interface Group<Row> {
  range: Range;
  after: string;
  before: string;
  entries: Entry<Row>[];
  /** The store's rows are loaded up to this id. */
  through: string;
  complete: boolean;
  loading: boolean;
  addedSeen: number;
}

const FIRST_PAGE = 256;

/** What reading can do with a table. To `want` rows is only to load them in fewer rounds. */
export type TableReader<Row extends { id: string }> = Pick<
  TableCache<Row>,
  "get" | "knows" | "confirm" | "list" | "want" | "wantConfirmed" | "wantRange"
>;
export type TableWriter<Row extends { id: string }> = Pick<TableCache<Row>, "insert" | "update" | "remove" | "has">;

/** One table as a batch sees it: the rows that it has loaded, overlaid with its own changes. */
export class TableCache<Row extends { id: string }> {
  private readonly entries = new Map<string, Entry<Row>>();
  private readonly asked = new Set<string>();
  private readonly groups = new Map<string, Group<Row>>();
  private readonly added: Entry<Row>[] = [];
  private readonly addedByColumn = new Map<string, { seen: number; byValue: Map<unknown, Entry<Row>[]> }>();

  constructor(
    private readonly table: TableName,
    private readonly loader: Loader,
  ) {}

  /** Asks for a row ahead of `get`, and gives it if it is loaded. */
  want(id: string, lock: Lock): Row | undefined {
    if (!this.entries.has(id)) this.fetchRow(id, lock);
    return this.entries.get(id)?.row;
  }

  get(id: string, lock: Lock): Row | undefined {
    this.loader.noteRead();
    let entry = this.entries.get(id);
    if (!entry) {
      this.fetchRow(id, lock);
      entry = this.entries.get(id) ?? this.loader.postpone();
    }
    return entry.row;
  }

  /** Reads a row again under its owner's lock, if it was found under another, which let it change since. */
  confirm(id: string, lock: Lock): Row | undefined {
    if (this.wantConfirmed(id, lock)) this.loader.postpone();
    return this.get(id, lock);
  }

  /** Asks ahead of `confirm`, and says whether there was a need to. */
  wantConfirmed(id: string, lock: Lock): boolean {
    const entry = this.entries.get(id);
    if (this.loader.immediate || entry?.confirmed || entry?.changed) return false;
    this.fetchRow(id, lock);
    return true;
  }

  /** Whether `get` has nothing to load. */
  knows(id: string): boolean {
    return this.entries.has(id);
  }

  /** Whether a row that this batch has seen is still there. */
  has(id: string): boolean {
    return this.entries.get(id)?.row !== undefined;
  }

  /** Asks for the start of a range ahead of `list`, and gives what is loaded of it. */
  wantRange(range: Range, limit: number): Row[] {
    if (this.loader.immediate) return [];
    const group = this.groupFor(range);
    if (!group.complete && group.through === group.after) this.fetchPage(group, limit);
    return group.entries.slice(0, limit).flatMap(({ row }) => row ?? []);
  }

  /** The first rows of a range that are accepted, in order of id. */
  list(range: Range, limit = Number.POSITIVE_INFINITY, accept?: (row: Row) => boolean): Row[] {
    this.loader.noteRead();
    const group = this.groupFor(range);
    this.catchUp(group);
    for (;;) {
      const rows: Row[] = [];
      for (const { id, row } of group.entries) {
        if (!group.complete && id > group.through) break;
        const isInRange = row && (!range.column || row[range.column as keyof Row] === range.value);
        if (isInRange && (!accept || accept(row)) && rows.push(row) >= limit) return rows;
      }
      if (group.complete) return rows;
      this.fetchPage(group, limit);
      if (group.loading) this.loader.postpone();
    }
  }

  /** Writes a row that is new, or that this batch has removed. */
  insert(row: Row): void {
    const entry = this.entries.get(row.id) ?? this.enter(row.id, undefined, false);
    if (!entry.row) {
      entry.written = row;
      this.added.push(entry);
    }
    entry.row = row;
    entry.changed = true;
  }

  /** Writes a row that exists. */
  update(row: Row): void {
    const entry = this.entries.get(row.id) ?? this.enter(row.id, undefined, true);
    entry.row = row;
    entry.changed = true;
  }

  remove(id: string): void {
    const entry = this.entries.get(id) ?? this.enter(id, undefined, true);
    entry.row = undefined;
    entry.changed = true;
  }

  changes(): TableChanges<Row> | undefined {
    const changes: TableChanges<Row> = { insert: [], update: [], remove: [] };
    for (const { id, row, stored, changed } of this.entries.values()) {
      if (!changed) continue;
      if (row) (stored ? changes.update : changes.insert).push(row);
      else if (stored) changes.remove.push(id);
    }
    return changes.insert.length + changes.update.length + changes.remove.length > 0 ? changes : undefined;
  }

  private enter(id: string, row: Row | undefined, stored: boolean): Entry<Row> {
    const entry = { id, row, stored, changed: false, confirmed: false, written: undefined };
    this.entries.set(id, entry);
    return entry;
  }

  private fetchRow(id: string, lock: Lock): void {
    if (!this.loader.immediate) {
      this.loader.noteUnanswered();
      if (this.asked.has(id)) return;
      this.asked.add(id);
    }
    this.loader.ask({ kind: "row", table: this.table, id, lock }, (rows) => {
      const row = rows[0] as Row | undefined;
      const entry = this.entries.get(id) ?? this.enter(id, undefined, false);
      entry.confirmed ||= lock !== null;
      this.asked.delete(id);
      if (entry.changed) return;
      entry.row = row;
      entry.stored = row !== undefined;
    });
  }

  private groupFor(range: Range): Group<Row> {
    const name = `${range.value ?? ""}\n${range.prefix ?? ""}\n${range.after ?? ""}\n${range.start ?? ""}`;
    let group = this.groups.get(name);
    if (!group) {
      const bounds = prefixRange(range.prefix ?? "");
      const after = range.after ?? bounds.after;
      const { before } = bounds;
      group = { range, after, before, entries: [], through: after, complete: false, loading: false, addedSeen: 0 };
      this.groups.set(name, group);
    }
    return group;
  }

  private fetchPage(group: Group<Row>, wanted: number): void {
    if (!group.loading) {
      group.loading = true;
      const { column = null, value = "", lock, sieve, start } = group.range;
      const limit = Math.max(Number.isFinite(wanted) ? wanted + 1 : FIRST_PAGE, group.entries.length * 3);
      const { through: after, before } = group;
      this.loader.ask(
        { kind: "range", table: this.table, column, value, after, before, limit, lock, sieve, start },
        (found) => {
          const rows = found as unknown as Row[];
          const entries = rows.map((row) => this.entries.get(row.id) ?? this.enter(row.id, row, true));
          this.merge(group, entries);
          group.through = rows.at(-1)?.id ?? after;
          group.complete = rows.length < limit;
          group.loading = false;
        },
      );
    }
    if (group.loading) this.loader.noteUnanswered();
  }

  private catchUp(group: Group<Row>): void {
    if (this.added.length === 0) return;
    const { column, value } = group.range;
    const added = column ? this.addedWith(column, value) : this.added;
    if (!added || added.length === group.addedSeen) return;
    const inRange = added.slice(group.addedSeen).filter(({ id }) => id > group.after && id < group.before);
    group.addedSeen = added.length;
    this.merge(group, inRange);
  }

  private addedWith(column: string, value: unknown): Entry<Row>[] | undefined {
    const index = this.addedByColumn.get(column) ?? { seen: 0, byValue: new Map<unknown, Entry<Row>[]>() };
    this.addedByColumn.set(column, index);
    for (; index.seen < this.added.length; index.seen++) {
      const entry = this.added[index.seen] as Entry<Row>;
      const own = (entry.written as Record<string, unknown>)[column];
      const siblings = index.byValue.get(own);
      if (siblings) siblings.push(entry);
      else index.byValue.set(own, [entry]);
    }
    return index.byValue.get(value);
  }

  private merge(group: Group<Row>, entries: Entry<Row>[]): void {
    let sorted = true;
    for (const entry of entries) {
      sorted &&= (group.entries.at(-1)?.id ?? "") < entry.id;
      group.entries.push(entry);
    }
    // A row that was removed and inserted again comes twice.
    if (!sorted) group.entries = [...new Set(group.entries)].sort((a, b) => (a.id < b.id ? -1 : 1));
  }
}
