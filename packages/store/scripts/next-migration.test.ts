import { pgTable, uniqueIndex } from "drizzle-orm/pg-core";
import { expect, test } from "vitest";
import { bytewise, id, whole } from "../src/schema/columns.ts";
import { TABLES } from "../src/schema/tables.ts";
import { nextMigration } from "./next-migration.ts";

test("the migrations lead to today's tables (`npm run migrations`)", async () => {
  expect(await nextMigration()).toMatchObject({ sqlite: { statements: [] }, postgres: { statements: [] } });
});

test("one description of a new table gives the statements of both databases", async () => {
  const columns = { id: id(), name: bytewise("name"), visits: whole("visits").notNull().default(0) };
  const guests = pgTable("guests", columns, ({ name }) => [uniqueIndex("guests_by_name").on(name)]);
  const { sqlite, postgres } = await nextMigration({ ...TABLES, guests });
  expect(sqlite.statements).toEqual([
    "CREATE TABLE `guests` ( `id` text PRIMARY KEY NOT NULL, `name` text, `visits` integer DEFAULT 0 NOT NULL )",
    "CREATE UNIQUE INDEX `guests_by_name` ON `guests` (`name`)",
  ]);
  expect(postgres.statements).toEqual([
    'CREATE TABLE "guests" ( "id" text COLLATE "C" PRIMARY KEY NOT NULL, "name" text COLLATE "C", "visits" bigint DEFAULT 0 NOT NULL )',
    'CREATE UNIQUE INDEX "guests_by_name" ON "guests" USING btree ("name")',
  ]);
});
