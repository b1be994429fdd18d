/*
 * Adds a migration for each dialect whose schema has changed. With --afresh, replaces them all by one.
 * The statements are kept as JSON, which the server's bundle takes in.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { schema as postgres } from "../src/schema/postgres.ts";
import { schema as sqlite } from "../src/schema/sqlite.ts";

// drizzle-kit's ES module build fails to load.
const kit: typeof import("drizzle-kit/api") = createRequire(import.meta.url)("drizzle-kit/api");
const afresh = process.argv.includes("--afresh");

/** A WITHOUT ROWID table saves an index, but SQLite reads a long row whole to compare its key: so only short rows. */
const SHORT_ROWS = /^CREATE TABLE `(waits|terms|tallies)`/;

async function extend<Snapshot>(
  dialect: string,
  schema: Record<string, unknown>,
  snapshotOf: (schema: Record<string, unknown>) => Snapshot | Promise<Snapshot>,
  difference: (before: Snapshot, after: Snapshot) => Promise<string[]>,
) {
  const file = (name: string) => new URL(`../migrations/${name}.json`, import.meta.url);
  const read = (name: string) => JSON.parse(readFileSync(file(name), "utf8"));
  const write = (name: string, value: unknown) => writeFileSync(file(name), `${JSON.stringify(value, null, 2)}\n`);

  const snapshot = await snapshotOf(schema);
  const statements = await difference(afresh ? await snapshotOf({}) : read(`${dialect}.snapshot`), snapshot);
  console.log(`${dialect}: ${statements.length} statements`);
  if (statements.length === 0) return;
  write(dialect, [...(afresh ? [] : read(dialect)), statements.map(amend)]);
  write(`${dialect}.snapshot`, snapshot);
}

/** What drizzle-kit cannot say, or says wrongly. */
function amend(generated: string): string {
  const statement = generated.replace(/\s+/g, " ").trim().replace(/;$/, "");
  if (SHORT_ROWS.test(statement)) return `${statement} WITHOUT ROWID`;
  // It takes a collation for part of a type's name, and ties views to one schema.
  return statement.replaceAll('"text COLLATE "C""', 'text COLLATE "C"').replaceAll('"public".', "");
}

await extend("sqlite", sqlite, kit.generateSQLiteDrizzleJson, kit.generateSQLiteMigration);
await extend("postgres", postgres, kit.generateDrizzleJson, kit.generateMigration);
