import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FIRST_IN_LINE, StoreUnavailable } from "@signalbox/engine";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { DATABASE_FILE, FolderInUse, openSqliteStore } from "../index.ts";
import { selectDue, selectEarliestDue, selectRange } from "../statements.ts";
import { commit, idsOf, inserting, range, rowOf } from "../testing/rows.ts";
import { folderForTest, forTest } from "../testing/stores.ts";
import { REMEMBERED_MILLISECONDS } from "../write-trouble.ts";

async function folderWith(changes) {
  const folder = folderForTest();
  const store = await openSqliteStore({ folder });
  await commit(store, changes);
  await store.close();
  return folder;
}

const modeOf = (path) => statSync(path).mode & 0o777;

test("a folder that is in use is refused, even before its holder has written", async () => {
  const folder = await folderWith(inserting("pages", { id: "m" }));
  const store = await forTest(openSqliteStore({ folder }));
  await expect(openSqliteStore({ folder })).rejects.toThrow(FolderInUse);
  await commit(store, inserting("pages", { id: "n" }));
  expect(idsOf(await store.read([range("pages")]))).toEqual([["m", "n"]]);
});

test("the folder and its files are their owner's alone", async () => {
  const folder = folderForTest();
  chmodSync(folder, 0o755);
  await commit(await forTest(openSqliteStore({ folder })), inserting("pages", { id: "m" }));
  expect(modeOf(folder)).toBe(0o700);
  expect(readdirSync(folder).map((name) => modeOf(join(folder, name)))).toEqual([0o600, 0o600]);
});

test("opening ends the leases of the calls that were in flight, and leaves those that wait for a retry", async () => {
  const folder = await folderWith(inserting("calls", { id: "a", leased: 1, dueAt: 900 }, { id: "b", dueAt: 900 }));
  const store = await forTest(openSqliteStore({ folder, now: () => 100 }));
  expect((await store.read([range("calls")]))[0]).toMatchObject([
    { id: "a", leased: 1, dueAt: FIRST_IN_LINE },
    { id: "b", leased: 0, dueAt: 900 },
  ]);
});

test("a full disk refuses the commit, says so in health, and all goes on once there is room", async () => {
  const store = await forTest(openSqliteStore({ folder: await folderWith(inserting("blobs", { id: "kept" })) }));
  const large = inserting("blobs", { id: "large", body: "x".repeat(1e6) });
  store.connection.database.pragma("max_page_count = 100");
  const failure = await commit(store, large).catch((error) => error);
  expect(failure).toBeInstanceOf(StoreUnavailable);
  expect(failure.message).toMatch(/disk .* is full/);
  expect(await store.healthy()).toBe(false);
  expect(idsOf(await store.read([range("blobs")]))).toEqual([["kept"]]);
  store.connection.database.pragma("max_page_count = 100000");
  await commit(store, large);
  expect(await store.healthy()).toBe(true);
});

test("health does not wait for ever for a write that shows that there is room again", async () => {
  let now = 0;
  const store = await forTest(openSqliteStore({ folder: folderForTest(), now: () => now }));
  store.connection.database.pragma("max_page_count = 100");
  await expect(commit(store, inserting("blobs", { id: "large", body: "x".repeat(1e6) }))).rejects.toThrow(/full/);
  now += REMEMBERED_MILLISECONDS;
  expect(await store.healthy()).toBe(true);
});

test("a newer release's database is refused untouched", async () => {
  const folder = folderForTest();
  const newer = await openSqliteStore({ folder });
  newer.connection.database.pragma("user_version = 999");
  await newer.close();
  const bytes = readFileSync(join(folder, DATABASE_FILE));
  await expect(openSqliteStore({ folder })).rejects.toThrow(/newer release/);
  expect(readFileSync(join(folder, DATABASE_FILE)).equals(bytes)).toBe(true);
});

test("a file that is no database is refused and kept", async () => {
  const folder = folderForTest();
  writeFileSync(join(folder, DATABASE_FILE), "notes ".repeat(100));
  await expect(openSqliteStore({ folder })).rejects.toThrow(/Cannot open the database in .*not a database/);
  expect(readFileSync(join(folder, DATABASE_FILE), "utf8")).toBe("notes ".repeat(100));
});

test("no query of the engine's walks or sorts a table", async () => {
  const store = await forTest(openSqliteStore({ folder: folderForTest() }));
  const bounds = { value: "v", after: "a", before: "b", limit: 1 };
  const queries = {
    waits_by_address: selectRange({ table: "waits", column: "address" }, bounds),
    saved_by_box: selectRange({ table: "saved", column: "box" }, bounds),
    saved_by_run_id: selectRange({ table: "saved", column: "runId" }, bounds),
    runs_by_due_at: selectDue("runs", 1, undefined),
    calls_by_lane_due_at: selectDue("calls", 1, "code"),
    saved_by_due_at: selectEarliestDue(),
  };
  for (const [index, query] of Object.entries(queries)) {
    const plan = (await store.select(sql`explain query plan ${query}`)).map(({ detail }) => detail).join("\n");
    expect(plan).toContain(index);
    expect(plan).not.toMatch(/SCAN (?!earliest|lanes)|TEMP B-TREE/);
  }
});

test("the room that ended runs took while they waited is used again", async () => {
  const store = await forTest(openSqliteStore({ folder: folderForTest() }));
  const [rounds, runs, state] = [10, 100, "x".repeat(1500)];
  for (let round = 0; round < rounds; round++) {
    const parked = Array.from({ length: runs }, (_, n) => rowOf("runs", { id: `${round}-${n}`, state }));
    await commit(store, inserting("runs", ...parked));
    await commit(store, { runs: { insert: [], update: parked.map((row) => ({ ...row, state: null })), remove: [] } });
  }
  const [{ bytes }] = await store.select(
    sql`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`,
  );
  expect(bytes).toBeLessThan((rounds * runs * state.length) / 3);
  expect(await store.select(sql`select count(*) as ended from runs where state is null`)).toEqual([{ ended: 1000 }]);
});

test("a long row of reports lets other work run", async () => {
  const store = await forTest(openSqliteStore({ folder: folderForTest() }));
  let hasRun = false;
  setImmediate(() => (hasRun = true));
  for (let count = 0; !hasRun && count < 100_000; count++) await store.select(sql`select 1`);
  expect(hasRun).toBe(true);
});
