import type pg from "pg";
import MIGRATIONS from "../../migrations/postgres.json" with { type: "json" };
import { pendingMigrations, StoreRefused } from "../sql-store.ts";
import { WHOLE_TABLE } from "./limits.ts";
import { lockEverything } from "./locks.ts";
import { Session } from "./session.ts";

export const FORMAT = MIGRATIONS.length;
export const SELECT_FORMAT = "select coalesce(max(version), 0) as version from signalbox_migrations";

/** Safe when instances start together: one migrates, alone and in one transaction, and the others find it done. */
export async function migrate(pool: pg.Pool, mustExist: boolean): Promise<void> {
  const session = await Session.from(pool);
  const run = async (text: string) => (await session.send([{ text }], WHOLE_TABLE))[0]?.[0];
  const pending = async () => pendingMigrations(MIGRATIONS, (await run(SELECT_FORMAT))?.version as number);
  try {
    await run("begin isolation level read committed");
    const exists = (await run("select to_regclass('signalbox_migrations') as found"))?.found;
    if (exists && (await pending()).length === 0) return;
    if (mustExist) throw new StoreRefused("That database was not set up by this release of Signalbox.");
    await run(lockEverything(true));
    await run("create table if not exists signalbox_migrations (version integer primary key)");
    for (const statement of (await pending()).flat()) await run(statement);
    await run(`insert into signalbox_migrations values (${FORMAT}) on conflict do nothing`);
    await session.finish([{ text: "commit" }]);
  } finally {
    await session.rollBack();
  }
}
