import type { AnyRow, BeginOptions, Changes, NextDue, Query, Store, Transaction } from "./store.ts";
import {
  type CatalogRow,
  ORDERED_TABLES,
  QUEUE_LANES,
  REPEATABLE_TABLES,
  type TableName,
  type TallyRow,
  TIMED_TABLES,
} from "./tables.ts";

type Timed = AnyRow & { dueAt: number | null; lane?: string };

export interface MemoryStoreOptions {
  now?: number;
  /** Makes every read wait for the next round, as a database across a network does. */
  remote?: boolean;
}

const byId = (a: AnyRow, b: AnyRow) => (a.id < b.id ? -1 : 1);

/** A store for rehearsals and tests: small, with a clock that is set by hand, and cheap to copy. It has no indexes. */
export class MemoryStore implements Store {
  now: number;
  /** Rows are never changed in place, so a copy of these maps is a snapshot. */
  tables = new Map<TableName, Map<string, AnyRow>>();
  private readonly remote: boolean;
  private lastId = "";

  constructor({ now = Date.UTC(2030, 0), remote = false }: MemoryStoreOptions = {}) {
    this.now = now;
    this.remote = remote;
  }

  rows(table: TableName): Map<string, AnyRow> {
    const rows = this.tables.get(table) ?? new Map<string, AnyRow>();
    this.tables.set(table, rows);
    return rows;
  }

  async begin({ catalogRevision }: BeginOptions): Promise<Transaction> {
    return {
      now: this.now,
      lastId: this.lastId || null,
      catalog: await this.readCatalog(catalogRevision),
      load: (queries) => this.read(queries),
      loadNow: this.remote ? undefined : (query) => this.find(query),
      commit: async (changes) => this.write(changes),
      rollback: async () => {},
    };
  }

  async read(queries: Query[]): Promise<AnyRow[][]> {
    return queries.map((query) => this.find(query));
  }

  async readCatalog(afterRevision: number): Promise<CatalogRow[]> {
    return ([...this.rows("catalog").values()] as CatalogRow[]).filter(({ revision }) => revision > afterRevision);
  }

  async nextDue(): Promise<NextDue> {
    const earliest = new Map<string | undefined, number>();
    for (const table of TIMED_TABLES) {
      for (const { dueAt, lane } of this.rows(table).values() as Iterable<Timed>) {
        if (dueAt !== null && !lane?.startsWith(QUEUE_LANES))
          earliest.set(lane, Math.min(earliest.get(lane) ?? dueAt, dueAt));
      }
    }
    const lanes = [...earliest].flatMap(([lane, dueAt]) => (lane === undefined ? [] : { lane, dueAt }));
    return { now: this.now, dueAt: earliest.get(undefined) ?? null, lanes };
  }

  async close(): Promise<void> {}

  private find(query: Query): AnyRow[] {
    const rows = this.rows(query.table);
    if (query.kind === "row") return rows.has(query.id) ? [rows.get(query.id) as AnyRow] : [];
    if (query.kind === "due") {
      return ([...rows.values()] as Timed[])
        .filter(({ dueAt, lane }) => dueAt !== null && dueAt <= query.until && (query.lane ?? lane) === lane)
        .filter(({ dueAt }) => !query.onlyTimers || (dueAt as number) >= 0)
        .sort((a, b) => (a.dueAt as number) - (b.dueAt as number) || byId(a, b))
        .slice(0, query.limit);
    }
    const { column, value, after, before, limit, sieve, start = "" } = query;
    const found: AnyRow[] = [];
    for (const row of rows.values()) {
      if (row.id <= after || row.id >= before || (column && row[column as keyof AnyRow] !== value)) continue;
      if (!sieve || row[sieve as keyof AnyRow]?.startsWith(start)) found.push(row);
    }
    return found.sort(byId).slice(0, limit);
  }

  private write(changes: Changes): void {
    for (const [table, { insert, update, remove }] of Object.entries(changes)) {
      const rows = this.rows(table as TableName);
      for (const id of remove) rows.delete(id);
      for (const row of update) {
        if (!rows.has(row.id)) throw new Error(`The row "${row.id}" of ${table} cannot be updated: it does not exist.`);
        rows.set(row.id, row);
      }
      for (const row of insert) {
        const before = rows.get(row.id);
        if (row.id > this.lastId && ORDERED_TABLES.some((ordered) => ordered === table)) this.lastId = row.id;
        if (table === "tallies")
          rows.set(row.id, { id: row.id, amount: ((before as TallyRow)?.amount ?? 0) + (row as TallyRow).amount });
        else if (before && !REPEATABLE_TABLES.includes(table as TableName))
          throw new Error(`The row "${row.id}" of ${table} already exists.`);
        else rows.set(row.id, row);
      }
    }
  }
}
