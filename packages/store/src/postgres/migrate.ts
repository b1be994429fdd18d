import type pg from "pg";
import MIGRATIONS from "../../migrations/postgres.json" with { type: "json" };
import { pendingMigrations, StoreRefused } from "../sql-store.ts";
import { WHOLE_TABLE } from "./limits.ts";
import { lockEverything } from "./locks.ts";
import { Session } from "./session.ts";

export const FORMAT = MIGRATIONS.length;
export const SELECT_FORMAT = "select coalesce(max(version), 0) as version from signalbox_migrations";

const CREATE_LEDGER = "create table if not exists signalbox_migrations (version integer primary key)";

type Run = (text: string) => Promise<Record<string, unknown> | undefined>;

/** Copies the tables to a schema of their own, on which the release that made them can be started again. */
async function backUp(run: Run, applied: string[][], format: number): Promise<void> {
  const copy = `signalbox_before_format_${format}_${Date.now()}`;
  const own = await run("select quote_ident(current_schema()) as name");
  await run(`create schema ${copy}`);
  await run(`set local search_path = ${copy}`);
  for (const statement of [CREATE_LEDGER, ...applied.flat()]) await run(statement);
  const made = await run(
    `select array_agg(quote_ident(tablename)) as tables from pg_tables where schemaname = '${copy}'`,
  );
  const { tables } = made as { tables: string[] };
  for (const table of tables) await run(`insert into ${table} select * from ${own?.name}.${table}`);
  await run(`set local search_path = ${own?.name}`);
}

/** Safe when instances start together: one migrates, alone and in one transaction, and the others find it done. */
export async function migrate(pool: pg.Pool, mustExist: boolean, migrations: string[][] = MIGRATIONS): Promise<void> {
  const session = await Session.from(pool);
  const run = async (text: string) => (await session.send([{ text }], WHOLE_TABLE))[0]?.[0];
  const pending = async () => pendingMigrations(migrations, (await run(SELECT_FORMAT))?.version as number);
  try {
    await run("begin isolation level read committed");
    const exists = (await run("select to_regclass('signalbox_migrations') as found"))?.found;
    if (exists && (await pending()).length === 0) return;
    if (mustExist) throw new StoreRefused("That database was not set up by this release of Signalbox.");
    await run(lockEverything(true));
    await run(CREATE_LEDGER);
    const due = await pending();
    const applied = migrations.slice(0, migrations.length - due.length);
    if (applied.length > 0 && due.length > 0) await backUp(run, applied, migrations.length);
    for (const statement of due.flat()) await run(statement);
    await run(`insert into signalbox_migrations values (${migrations.length}) on conflict do nothing`);
    await session.finish([{ text: "commit" }]);
  } finally {
    await session.rollBack();
  }
}
