import { type Migratable, migrate, refuseNewer } from "../migrations/migrate.ts";
import { MIGRATIONS, type Migration } from "../migrations/migrations.ts";
import { StoreRefused } from "../sql-store.ts";
import { WHOLE_TABLE } from "./limits.ts";
import { lockEverything } from "./locks.ts";
import type { Pool } from "./pool.ts";
import { Session } from "./session.ts";
import { planWrites } from "./writes.ts";

export const FORMAT = MIGRATIONS.length;
export const SELECT_FORMAT = "select coalesce(max(version), 0) as version from signalbox_migrations";

const CREATE_LEDGER = "create table if not exists signalbox_migrations (version integer primary key)";

function migratable(session: Session) {
  const execute = async (text: string) => (await session.send([{ text }], WHOLE_TABLE))[0] ?? [];
  return {
    dialect: "postgres",
    execute,
    select: (query) => session.select(query),
    write: async (table, changes) => void (await session.send(planWrites([[table, changes]]), WHOLE_TABLE)),
    format: async () => Number((await execute(SELECT_FORMAT))[0]?.version),
    setFormat: (format) => execute(`insert into signalbox_migrations values (${format})`),
    /** The copy is a schema of its own. */
    async keepCopy(applied, nextFormat) {
      const copy = `signalbox_before_format_${nextFormat}_${Date.now()}`;
      const own = (await execute("select quote_ident(current_schema()) as name"))[0]?.name;
      await execute(`create schema ${copy}; set local search_path = ${copy}; ${CREATE_LEDGER}`);
      for (const statement of applied.flatMap(({ statements }) => statements.postgres)) await execute(statement);
      const tables = await execute(`select quote_ident(tablename) as name from pg_tables where schemaname = '${copy}'`);
      for (const { name } of tables) await execute(`insert into ${name} select * from ${own}.${name}`);
      await execute(`set local search_path = ${own}`);
    },
  } satisfies Migratable;
}

/** Safe when instances start together: one migrates, alone and in one transaction, and the others find it done. */
export async function migratePostgres(pool: Pool, mustExist: boolean, migrations: Migration[] = MIGRATIONS) {
  const session = await Session.from(pool);
  const database = migratable(session);
  try {
    await database.execute("begin isolation level read committed");
    const [ledger] = await database.execute("select to_regclass('signalbox_migrations') as found");
    const format = ledger?.found ? await database.format() : 0;
    if (format === migrations.length) return;
    refuseNewer(format, migrations);
    if (mustExist) throw new StoreRefused("That database was not set up by this release of Signalbox.");
    await database.execute(`${lockEverything(true)}; ${CREATE_LEDGER}`);
    await migrate(database, migrations);
    await session.finish([{ text: "commit" }], WHOLE_TABLE);
  } finally {
    await session.rollBack();
  }
}
