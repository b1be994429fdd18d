import type { BeginOptions, CatalogRow } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";
import type pg from "pg";
import { type Page, type PostgresStore, StoreRefused } from "../sql-store.ts";
import { databaseFromPages } from "../sqlite/from-pages.ts";
import { selectEarliestDue } from "../statements.ts";
import { fillDatabase, snapshotPages } from "./copies.ts";
import { groupReads } from "./group-read.ts";
import { CONNECT, STATEMENT } from "./limits.ts";
import { FORMAT, migrate, SELECT_FORMAT } from "./migrate.ts";
import type { PostgresOptions } from "./open.ts";
import { Peers } from "./peers.ts";
import { planReads } from "./reads.ts";
import { createPool, type Rows, Session } from "./session.ts";
import { type Statement, settings, statement } from "./statement.ts";
import { beginTransaction, CLOCK, catalogAfter } from "./transaction.ts";

const READING_CONNECTIONS = 5;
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
  private readonly pools: Record<"writing" | "reading" | "listening", pg.Pool>;
  private lockBudget = 0;
  private closing: Promise<unknown> | undefined;

  constructor({ url, directUrl = url, onError = () => {} }: PostgresOptions) {
    this.pools = {
      writing: createPool(url, 1),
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
    await migrate(this.pools.writing, mustExist);
    await this.peers.start();
  }

  async begin(options: BeginOptions) {
    const session = await Session.from(this.pools.writing);
    try {
      return await beginTransaction(session, options, this.lockBudget);
    } catch (error) {
      await session.rollBack();
      throw error;
    }
  }

  readonly read = groupReads(async (queries) => {
    const { statements, answers } = planReads(queries, false);
    // A single statement has one snapshot by itself.
    return answers(await (statements.length > 1 ? this.inSnapshot(statements) : this.send(statements)));
  });

  readCatalog(afterRevision: number) {
    return this.one<CatalogRow[]>(catalogAfter({ revision: afterRevision }));
  }

  async nextDueIn(lanes: readonly string[]) {
    const query = sql`select (${selectEarliestDue(lanes)}) - ${sql.raw(CLOCK)} as wait`;
    return (await this.one<[{ wait: number | null }]>(statement(query)))[0].wait;
  }

  async select<Row>(query: SQL) {
    return (await this.inSnapshot([statement(query)]))[0] as Row[];
  }

  async healthy() {
    const text = `select current_setting('transaction_read_only') = 'off' and (${SELECT_FORMAT}) = ${FORMAT} as ready`;
    const results = await this.send([{ text }], CONNECT).catch(() => undefined);
    return results?.[0]?.[0]?.ready === true;
  }

  copyTo(file: string) {
    return databaseFromPages(file, snapshotPages(this.pools.reading));
  }

  fill(pages: AsyncIterable<Page>) {
    return fillDatabase(this.pools.writing, pages);
  }

  async close() {
    this.closing ??= this.peers.close().then(() => Promise.all(Object.values(this.pools).map((pool) => pool.end())));
    await this.closing;
  }

  private async send(statements: Statement[], deadline?: number): Promise<Rows[]> {
    return (await Session.from(this.pools.reading)).finish(statements, deadline);
  }

  private async one<Result>(only: Statement): Promise<Result> {
    return (await this.send([only]))[0] as Result;
  }

  private async inSnapshot(statements: Statement[]): Promise<Rows[]> {
    return (await this.send([BEGIN_READING, ...statements, { text: "commit" }])).slice(1, -1);
  }
}
