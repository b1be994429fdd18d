import type pg from "pg";
import MIGRATIONS from "../../migrations/postgres.json" with { type: "json" };
import { pendingMigrations } from "../sql-store.ts";
import { lockEverything } from "./locks.ts";
import { Session } from "./session.ts";

export const FORMAT = MIGRATIONS.length;
export const SELECT_FORMAT = "select coalesce(max(version), 0) as version from signalbox_migrations";

/** Building an index on a large table takes what it takes. */
const LONGEST_MIGRATION = 24 * 3_600_000;

/** Safe when instances start together: one migrates, alone and in one transaction, and the others find it done. */
export async function migrate(pool: pg.Pool, migrations: string[][] = MIGRATIONS): Promise<void> {
  const session = await Session.from(pool);
  const run = async (text: string) => (await session.send([{ text }], LONGEST_MIGRATION))[0]?.[0];
  const pending = async () => pendingMigrations(migrations, (await run(SELECT_FORMAT))?.version as number);
  try {
    await run("begin isolation level read committed");
    const exists = (await run("select to_regclass('signalbox_migrations') as found"))?.found;
    if (exists && (await pending()).length === 0) return;
    await run(lockEverything(true));
    await run("create table if not exists signalbox_migrations (version integer primary key)");
    for (const statement of (await pending()).flat()) await run(statement);
    await run(`insert into signalbox_migrations values (${migrations.length}) on conflict do nothing`);
    await session.finish([{ text: "commit" }]);
  } finally {
    await session.rollBack();
  }
}
