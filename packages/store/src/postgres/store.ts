import type { BeginOptions, CatalogRow, Changes, Query, Transaction } from "@signalbox/engine";
import { sql } from "drizzle-orm";
import pLimit from "p-limit";
import type { Selection } from "../select.ts";
import { type Page, type PostgresStore, StoreRefused } from "../sql-store.ts";
import { databaseFromPages } from "../sqlite/from-pages.ts";
import { type EarliestDue, nextDueOf, selectEarliestDue } from "../statements.ts";
import { WriteTrouble } from "../write-trouble.ts";
import { CLOCK } from "./clock.ts";
import { fillDatabase, snapshotPages } from "./copies.ts";
import { groupReads } from "./group-read.ts";
import { CONNECT, STATEMENT } from "./limits.ts";
import { FORMAT, migratePostgres, SELECT_FORMAT } from "./migrate.ts";
import type { PostgresOptions } from "./options.ts";
import { Peers } from "./peers.ts";
import { createPool, type Pool } from "./pool.ts";
import { planReads } from "./reads.ts";
import { noFreeConnection, type Rows, refusesWrites, Session } from "./session.ts";
import { type Statement, settings, statement } from "./statement.ts";
import { beginTransaction, catalogAfter } from "./transaction.ts";

const READING_CONNECTIONS = 5;
/** Of those. Reports can be slow and many, and the timer, tokens, secrets and health must still be read. */
const CONNECTIONS_FOR_REPORTS = 3;
/** This many instances can each hold their most locks at once. */
const SHARES_OF_THE_LOCK_TABLE = 8;

const BEGIN_READING: Statement = {
  text: `begin isolation level repeatable read read only; ${settings({ statement_timeout: STATEMENT, jit: "off" })}`,
};
const SELECT_SERVER = `select current_setting('server_version_num')::int as version,
  current_setting('server_encoding') as encoding,
  current_setting('max_locks_per_transaction')::int * current_setting('max_connections')::int as locks`;

/** One instance's connections to the database. */
export class ClusterMember implements PostgresStore {
  readonly dialect = "postgres";
  readonly peers: Peers;
  // Each has its own connections, so that a slow report holds up no commit.
  private readonly pools: Record<"writing" | "reading" | "listening", Pool>;
  private readonly trouble = new WriteTrouble();
  private readonly reports = pLimit(CONNECTIONS_FOR_REPORTS);
  private lockBudget = 0;
  private closing: Promise<unknown> | undefined;

  constructor({ url, directUrl = url, onError = () => {} }: PostgresOptions) {
    this.pools = {
      writing: createPool(url, 1, { prepares: true }),
      reading: createPool(url, READING_CONNECTIONS),
      listening: createPool(directUrl, 1),
    };
    this.peers = new Peers(this.pools.listening, onError);
  }

  async open(mustExist = false): Promise<void> {
    const [{ version, encoding, locks }] = await this.one<[{ version: number; encoding: string; locks: number }]>({
      text: SELECT_SERVER,
    });
    if (version < 150_000) throw new StoreRefused("Signalbox needs PostgreSQL 15 or later.");
    if (encoding !== "UTF8") {
      throw new StoreRefused(`The database's encoding is ${encoding}. Create it with ENCODING 'UTF8'.`);
    }
    this.lockBudget = Math.floor(locks / SHARES_OF_THE_LOCK_TABLE);
    await migratePostgres(this.pools.writing, mustExist);
    await this.peers.start();
  }

  async begin(options: BeginOptions): Promise<Transaction> {
    const session = await Session.from(this.pools.writing);
    try {
      const transaction = await beginTransaction(session, options, this.lockBudget);
      return { ...transaction, commit: (changes) => this.commit(transaction, changes) };
    } catch (error) {
      await session.rollBack();
      throw error;
    }
  }

  readonly read = groupReads(async (lists: Query[][]) => {
    const { statements, answers } = planReads(lists.flat(), false);
    // A single statement has one snapshot by itself.
    const all = answers(await (statements.length > 1 ? this.inSnapshot(statements) : this.send(statements))).values();
    return lists.map((queries) => queries.map(() => all.next().value ?? []));
  });

  readonly readCatalog = groupReads(async (revisions: number[]) => {
    const rows = await this.one<CatalogRow[]>(catalogAfter({ revision: revisions.reduce((a, b) => Math.min(a, b)) }));
    return revisions.map((after) => rows.filter(({ revision }) => revision > after));
  });

  async nextDue() {
    const rows = await this.one<(EarliestDue & { now: number })[]>(
      statement(sql`select *, ${sql.raw(CLOCK)} as now from (${selectEarliestDue()}) as due`),
    );
    return nextDueOf(rows[0]?.now as number, rows);
  }

  async select<Row>(query: Selection<Row>) {
    return (await this.asReport(() => this.inSnapshot([statement(query)])))[0] as Row[];
  }

  async healthy() {
    const text = `select current_setting('transaction_read_only') = 'off' and (${SELECT_FORMAT}) = ${FORMAT} as ready`;
    const session = await Session.from(this.pools.reading).catch(() => undefined);
    const results = await session?.send([{ text }], CONNECT).catch(() => undefined);
    const ready = results?.[0]?.[0]?.ready === true;
    // A connection keeps the settings that it began with, so only a new one can tell that they are right again.
    session?.release(!ready);
    return ready && !this.trouble.present;
  }

  copyTo(file: string) {
    return this.asReport(() => databaseFromPages(file, snapshotPages(this.pools.reading)));
  }

  fill(pages: AsyncIterable<Page>) {
    return fillDatabase(this.pools.writing, pages);
  }

  async close() {
    this.closing ??= this.peers
      .close()
      .then(() => Promise.all(Object.values(this.pools).map((pool) => pool.destroy())));
    await this.closing;
  }

  private async commit(transaction: Transaction, changes: Changes): Promise<void> {
    try {
      await transaction.commit(changes);
      if (Object.keys(changes).length > 0) this.trouble.clear();
    } catch (error) {
      if (refusesWrites(error as Error)) this.trouble.note();
      throw error;
    }
  }

  private asReport<Result>(read: () => Promise<Result>): Promise<Result> {
    const givesUpAt = performance.now() + CONNECT;
    return this.reports(() => (performance.now() < givesUpAt ? read() : Promise.reject(noFreeConnection())));
  }

  private async send(statements: Statement[]): Promise<Rows[]> {
    return (await Session.from(this.pools.reading)).finish(statements);
  }

  private async one<Result>(only: Statement): Promise<Result> {
    return (await this.send([only]))[0] as Result;
  }

  private async inSnapshot(statements: Statement[]): Promise<Rows[]> {
    return (await this.send([BEGIN_READING, ...statements, { text: "commit" }])).slice(1, -1);
  }
}
