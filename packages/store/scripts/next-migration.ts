import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { getTableConfig, type IndexedColumn, type PgColumn } from "drizzle-orm/pg-core";
import { index, integer, type SQLiteColumn, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { StoredTable } from "../src/schema/columns.ts";
import { TABLES } from "../src/schema/tables.ts";
import { summedShards, tallyShards } from "../src/schema/tally-shards.ts";

// drizzle-kit's ES module build fails to load.
const kit: typeof import("drizzle-kit/api") = createRequire(import.meta.url)("drizzle-kit/api");

export const migrationFile = (name: string) => new URL(`../migrations/${name}.json`, import.meta.url);
export const readMigrationFile = (name: string) => JSON.parse(readFileSync(migrationFile(name), "utf8"));

function sqliteColumn(column: PgColumn) {
  const made = column.dataType === "number" ? integer(column.name) : text(column.name);
  if (column.primary) made.primaryKey();
  if (column.notNull) made.notNull();
  if (column.default !== undefined) made.default(column.default as never);
  return made;
}

function forSqlite(table: StoredTable) {
  const { name, columns, indexes } = getTableConfig(table);
  return sqliteTable(name, Object.fromEntries(columns.map((column) => [column.name, sqliteColumn(column)])), (made) =>
    indexes.map(({ config }) => {
      const on = config.columns.map((column) => made[(column as IndexedColumn).name as string]);
      const whole = (config.unique ? uniqueIndex : index)(config.name as string).on(...(on as [SQLiteColumn]));
      return config.where ? whole.where(config.where) : whole;
    }),
  );
}

/** A WITHOUT ROWID table saves an index, but SQLite reads a long row whole to compare its key: so only short rows. */
const SHORT_ROWS = /^CREATE TABLE `(__new_)?(waits|terms|tallies|holds|seen|sessions|queue)`/;

/** What drizzle-kit cannot say, or says wrongly. */
function amend(generated: string): string {
  const statement = generated.replace(/\s+/g, " ").trim().replace(/;$/, "");
  if (SHORT_ROWS.test(statement)) return `${statement} WITHOUT ROWID`;
  // It takes a collation for part of a type's name, and ties views to one schema.
  return statement.replaceAll('"text COLLATE "C""', 'text COLLATE "C"').replaceAll('"public".', "");
}

/** For each database, the statements that lead from its last migration to these tables, and drizzle-kit's record of them. */
export async function nextMigration(tables: Record<string, StoredTable> = TABLES) {
  const sqlite = await kit.generateSQLiteDrizzleJson(
    Object.fromEntries(Object.entries(tables).map(([name, table]) => [name, forSqlite(table)])),
  );
  const postgres = kit.generateDrizzleJson({ ...tables, tallyShards, tallies: summedShards });
  const toSqlite = await kit.generateSQLiteMigration(readMigrationFile("sqlite.snapshot"), sqlite);
  const toPostgres = await kit.generateMigration(readMigrationFile("postgres.snapshot"), postgres);
  return {
    sqlite: { snapshot: sqlite, statements: toSqlite.map(amend) },
    postgres: { snapshot: postgres, statements: toPostgres.map(amend) },
  };
}
