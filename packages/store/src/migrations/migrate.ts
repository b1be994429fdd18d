import { StoreRefused } from "../sql-store.ts";
import type { Migrating } from "./migrating.ts";
import type { Migration } from "./migrations.ts";

/** What differs between the two databases. */
export interface Migratable extends Migrating {
  dialect: keyof Migration["statements"];
  execute(statement: string): Promise<unknown>;
  /** 0 for a new database. */
  format(): Promise<number>;
  setFormat(format: number): Promise<unknown>;
  /** Keeps the database as it is, so that the release that made it can be started again. */
  keepCopy(applied: Migration[], nextFormat: number): Promise<void>;
}

/** Brings a database up to date. The caller holds it alone, in a transaction, and commits. */
export async function migrate(database: Migratable, migrations: Migration[]): Promise<void> {
  const format = await database.format();
  if (format === migrations.length) return;
  refuseNewer(format, migrations);
  if (format > 0) await database.keepCopy(migrations.slice(0, format), migrations.length);
  for (const { statements, rewrite } of migrations.slice(format)) {
    const own = statements[database.dialect];
    // The rewrite may move a table's rows to another. SQLite's way to alter a table drops it too, but then renames its copy.
    const last = own.filter(
      (one) => /^DROP TABLE/.test(one) && !own.some((other) => other.endsWith(`RENAME TO ${one.slice(11)}`)),
    );
    for (const statement of own) if (!last.includes(statement)) await database.execute(statement);
    // A new database has no rows, and must stay empty to take those of another.
    if (format > 0) await rewrite?.(database);
    for (const statement of last) await database.execute(statement);
  }
  await database.setFormat(migrations.length);
}

export function refuseNewer(format: number, migrations: Migration[]): void {
  if (format <= migrations.length) return;
  throw new StoreRefused(
    `The database was written by a newer release of Signalbox (its format is ${format}, and this release reads up to ${migrations.length}). It has not been changed. Upgrade Signalbox, or restore a backup made by this release.`,
  );
}
