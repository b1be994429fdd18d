import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Changes, MemoryStore, type Store, type TableName, type Tables } from "@signalbox/engine";
import { openSqliteStore } from "@signalbox/store";

export type StoreKind = "memory" | "remote" | "sqlite";

/** What outlives a crash: the store, and the clock. */
export class Disk {
  /** Has all that was committed, for the invariants to read. Unless the store is SQLite, it is the store. */
  readonly mirror: MemoryStore;
  store: Store;
  /** Real time, which goes on when the clock is set back. */
  elapsed = 0;
  private folder: string | undefined;
  /** The tables that have been listed since a commit last changed them. */
  private readonly lists = new Map<string, readonly unknown[]>();

  constructor(kind: StoreKind, from: MemoryStore) {
    this.mirror = new MemoryStore({ now: from.now + 1000, remote: kind === "remote" });
    for (const [table, rows] of from.tables) this.mirror.tables.set(table, new Map(rows));
    this.store = this.mirror;
    if (kind === "sqlite") this.folder = mkdtempSync(join(tmpdir(), "signalbox-simulation-"));
  }

  get now(): number {
    return this.mirror.now;
  }

  rows<Table extends TableName>(table: Table): readonly Tables[Table][] {
    const list = this.lists.get(table) ?? [...this.mirror.rows(table).values()];
    this.lists.set(table, list);
    return list as Tables[Table][];
  }

  row<Table extends TableName>(table: Table, id: string): Tables[Table] | undefined {
    return this.mirror.rows(table).get(id) as Tables[Table] | undefined;
  }

  /** Opens the store as a new process would. */
  async open(): Promise<void> {
    if (!this.folder) return;
    const isNew = this.store === this.mirror;
    await this.store.close();
    this.store = await openSqliteStore({ folder: this.folder, now: () => this.now, syncsInPlace: true });
    if (!isNew) return;
    const tables = [...this.mirror.tables.keys()];
    await write(
      this.store,
      Object.fromEntries(tables.map((table) => [table, { insert: [...this.rows(table)], update: [], remove: [] }])),
    );
  }

  async noteCommit(changes: Changes): Promise<void> {
    if (this.store !== this.mirror) await write(this.mirror, changes);
    for (const table in changes) this.lists.delete(table);
  }

  async dispose(): Promise<void> {
    await this.store.close();
    if (this.folder) rmSync(this.folder, { recursive: true });
  }
}

async function write(store: Store, changes: Changes): Promise<void> {
  await (await store.begin({ catalogRevision: 0, exclusive: true })).commit(changes);
}
