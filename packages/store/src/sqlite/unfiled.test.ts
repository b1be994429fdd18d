import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { DATABASE_FILE, openSqliteStore } from "../index.ts";
import { MIGRATIONS } from "../migrations/migrations.ts";
import { commit, idsOf, inserting, range } from "../testing/rows.ts";
import { folderForTest, forTest } from "../testing/stores.ts";
import { openDatabase } from "./database.ts";

const open = (folder = folderForTest()) => forTest(openSqliteStore({ folder }));
const named = (count, start = "t") => Array.from({ length: count }, (_, n) => ({ id: `${start}${n}`.padEnd(80, ".") }));
const countIn = ({ connection }, table) => connection.database.prepare(`select count(*) from ${table}`).pluck().get();

test.each(["terms", "firings"])(
  "%s that are not filed yet are found by reads and reports, and can be removed",
  async (table) => {
    const store = await open();
    await commit(store, inserting(table, { id: "b" }));
    expect(countIn(store, table)).toBe(0);
    expect(idsOf(await store.read([range(table)]))).toEqual([["b"]]);
    await commit(store, inserting(table, { id: "a" }));
    expect(await store.select(sql`select id from ${sql.raw(table)} order by id`)).toEqual([{ id: "a" }, { id: "b" }]);
    await commit(store, inserting(table, { id: "c" }));
    await commit(store, { [table]: { insert: [], update: [], remove: ["c"] } });
    expect(idsOf(await store.read([range(table)]))).toEqual([["a", "b"]]);
    expect(countIn(store, `unfiled_${table}`)).toBe(0);
  },
);

test("rows are filed by the thousand though nobody reads them", async () => {
  const store = await open();
  for (let round = 0; round < 50; round++) await commit(store, inserting("terms", ...named(100, `${round}-`)));
  expect([countIn(store, "terms"), countIn(store, "unfiled_terms")]).toEqual([4000, 1000]);
});

test("the files that a kill leaves have the rows, and the last id is theirs", async () => {
  const [folder, left] = [folderForTest(), folderForTest()];
  await commit(await open(folder), inserting("firings", { id: "f" }));
  for (const name of [DATABASE_FILE, `${DATABASE_FILE}-wal`]) copyFileSync(join(folder, name), join(left, name));
  const store = await open(left);
  expect((await store.begin({ catalogRevision: 0 })).lastId).toBe("f");
  expect(idsOf(await store.read([range("firings")]))).toEqual([["f"]]);
});

test("a full disk keeps no row from being found", async () => {
  const store = await open();
  await commit(store, inserting("terms", ...named(1000)));
  // The log cannot grow: each commit fails, as the statements before it do not.
  const { database } = store.connection;
  const { transaction } = database;
  Object.defineProperty(database, "transaction", {
    configurable: true,
    value: (work) =>
      transaction.call(database, () => {
        work();
        throw Object.assign(new Error("full"), { code: "SQLITE_FULL" });
      }),
  });
  expect(await store.select(sql`select count(*) as found from terms`)).toEqual([{ found: 1000 }]);
  expect([database.inTransaction, countIn(store, "unfiled_terms")]).toEqual([false, 1000]);
  delete database.transaction;
  expect(await store.select(sql`select count(*) as found from terms`)).toEqual([{ found: 1000 }]);
  expect(countIn(store, "unfiled_terms")).toBe(0);
});

test("a read on a full disk loses neither table's rows once there is room again", async () => {
  const store = await open();
  await commit(store, { ...inserting("terms", { id: "t" }), ...inserting("firings", { id: "f" }) });
  const { database } = store.connection;
  const { transaction } = database;
  // One inside another commits nothing, and so succeeds.
  const onFullDisk = (work) => {
    if (database.inTransaction) return transaction.call(database, work);
    throw Object.assign(new Error("full"), { code: "SQLITE_FULL" });
  };
  Object.defineProperty(database, "transaction", { configurable: true, value: onFullDisk });
  expect(await store.select(sql`select id from firings`)).toEqual([{ id: "f" }]);
  delete database.transaction;
  expect(idsOf(await store.read([range("firings"), range("terms")]))).toEqual([["f"], ["t"]]);
});

test("a migration finds all rows in their own table", async () => {
  const folder = folderForTest();
  const store = await openSqliteStore({ folder });
  await commit(store, inserting("firings", { id: "f" }));
  await store.close();
  const next = { statements: { sqlite: ["alter table firings add column more text", "update firings set more = id"] } };
  const { database } = await openDatabase(folder, [...MIGRATIONS, next]);
  expect(database.prepare("select more from firings").pluck().all()).toEqual(["f"]);
  expect(database.prepare("select name from sqlite_schema where name like 'unfiled%'").all()).toEqual([]);
  database.close();
});
