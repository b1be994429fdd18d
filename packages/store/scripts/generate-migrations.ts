/*
 * Adds a migration for both databases if the tables have changed, or with --empty for a change of rows alone.
 * The statements are kept as JSON, which the server's bundle takes in.
 */
import { writeFileSync } from "node:fs";
import { migrationFile, nextMigration, readMigrationFile } from "./next-migration.ts";

const write = (name: string, value: unknown) =>
  writeFileSync(migrationFile(name), `${JSON.stringify(value, null, 2)}\n`);

const next = Object.entries(await nextMigration());
if (process.argv.includes("--empty") || next.some(([, { statements }]) => statements.length > 0)) {
  for (const [dialect, { statements, snapshot }] of next) {
    const migrations = [...readMigrationFile(dialect), statements];
    write(dialect, migrations);
    write(`${dialect}.snapshot`, snapshot);
    console.log([`Format ${migrations.length} of ${dialect}:`, ...statements].join("\n  "));
  }
} else console.log("The tables have not changed.");
