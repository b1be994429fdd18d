import { readdirSync } from "node:fs";
import { join } from "node:path";
import { postgresForFile } from "@signalbox/testing/postgres";
import { count, sql } from "drizzle-orm";
import { pgTable } from "drizzle-orm/pg-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { openPostgresStore, openSqliteStore, unpackBackup } from "../index.ts";
import { migratePostgres } from "../postgres/migrate.ts";
import { createPool } from "../postgres/pool.ts";
import { id, text, whole } from "../schema/columns.ts";
import { documents } from "../schema/tables.ts";
import { select } from "../select.ts";
import { slicesOf } from "../slices.ts";
import { openDatabase } from "../sqlite/database.ts";
import { commit, inserting, range } from "../testing/rows.ts";
import { folderForTest, forTest } from "../testing/stores.ts";
import { MIGRATIONS } from "./migrations.ts";

const postgres = await postgresForFile();

function onSqlite() {
  const folder = folderForTest();
  return {
    open: () => forTest(openSqliteStore({ folder })),
    migrate: async (migrations) => (await openDatabase(folder, migrations)).database.close(),
    async openCopy() {
      const restored = folderForTest();
      unpackBackup(
        join(
          folder,
          readdirSync(folder).find((name) => name.includes(".before-format-")),
        ),
        restored,
      );
      return forTest(openSqliteStore({ folder: restored }));
    },
  };
}

async function onPostgres() {
  const url = await postgres.newDatabase();
  const pool = createPool(url, 1);
  onTestFinished(() => pool.destroy());
  return {
    open: () => forTest(openPostgresStore({ url })),
    migrate: (migrations) => migratePostgres(pool, false, migrations),
    async openCopy() {
      const names = "select nspname from pg_namespace where nspname like 'signalbox_before_%'";
      const copy = await postgres.ask(url, names);
      return forTest(openPostgresStore({ url: `${url}?options=-csearch_path=${copy}`, mustExist: true }));
    },
  };
}

const migration = (statements, rewrite) => ({ statements: { sqlite: statements, postgres: statements }, rewrite });
const ROWS = Array.from({ length: 4500 }, (_, n) => ({ id: `${1e4 + n}`, revision: 1, body: "é".repeat(n % 7) }));

const notes = pgTable("documents", { id: id(), body: text("body").notNull(), bytes: whole("bytes") });
const MEASURE = migration(["alter table documents add bytes bigint"], async (database) => {
  for await (const rows of slicesOf(database, notes)) {
    expect(rows.length).toBeLessThan(ROWS.length);
    await database.write(notes, { update: rows.map((row) => ({ ...row, bytes: Buffer.byteLength(row.body) })) });
  }
});

describe.each([["SQLite", onSqlite], ...(postgres ? [["PostgreSQL", onPostgres]] : [])])("on %s", (_, create) => {
  async function filled() {
    const database = await create();
    const store = await database.open();
    await commit(store, inserting("documents", ...ROWS));
    await store.close();
    return database;
  }

  test("a migration's SQL and then its rewrite run before the next, and only once", async () => {
    const database = await filled();
    const seen = [];
    const look = migration([], async (migrating) => {
      const measured = select({ rows: count() })
        .from(documents)
        .where(sql`bytes = octet_length(body) and revision = 1`);
      seen.push(...(await migrating.select(measured)));
    });
    for (let start = 0; start < 2; start++) await database.migrate([...MIGRATIONS, MEASURE, look]);
    expect(seen).toEqual([{ rows: ROWS.length }]);
  });

  test("a migration is preceded by a copy, on which the release before it can go on", async () => {
    const database = await filled();
    await database.migrate([...MIGRATIONS, migration(["delete from documents"])]);
    await expect(database.open()).rejects.toThrow(/newer release/);
    expect(await (await database.openCopy()).read([range("documents")])).toEqual([ROWS]);
  });

  test("migrations that fail, in SQL or in a rewrite, leave the database as it was", async () => {
    const database = await filled();
    const failing = [migration(["nonsense"]), migration([], () => Promise.reject(new Error("nonsense")))];
    for (const last of failing) {
      const migrations = [...MIGRATIONS, MEASURE, migration(["delete from documents"]), last];
      await expect(database.migrate(migrations)).rejects.toThrow(/nonsense/);
    }
    expect(await (await database.open()).read([range("documents")])).toEqual([ROWS]);
  });
});
