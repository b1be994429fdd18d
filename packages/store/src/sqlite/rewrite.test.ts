import fs, { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { DATABASE_FILE, openSqliteStore } from "../index.ts";
import { TABLES } from "../schema/tables.ts";
import { commit, inserting, range, rowOf } from "../testing/rows.ts";
import { folderForTest, forTest } from "../testing/stores.ts";
import { Rewrite } from "./rewrite.ts";

const WHOLE = { rewriteUpTo: Number.POSITIVE_INFINITY, dropsCopy: () => true };
const numbered = (count, body) => Array.from({ length: count }, (_, n) => ({ id: `${n}`.padStart(5, "0"), body }));
const everything = (store) => store.read(Object.keys(TABLES).map((table) => range(table)));

async function filledStore() {
  const folder = folderForTest();
  const store = await forTest(openSqliteStore({ folder }));
  await commit(store, inserting("pages", ...numbered(3000, "kept")));
  return { folder, store, file: join(folder, DATABASE_FILE) };
}

test("a rewrite keeps every commit that is made meanwhile, and the folder's lock", async () => {
  const { folder, store, file } = await filledStore();
  const pages = new Map(numbered(3000, "kept").map((row) => [row.id, row]));
  let [isDone, commits] = [false, 0];
  const rewriting = Promise.all([store.scrub(WHOLE), store.scrub(WHOLE)]).finally(() => (isDone = true));
  for (; !isDone; commits++) {
    const [gone, changed] = [...pages.keys()].slice((commits * 37) % 2000);
    const [insert, update] = [`new ${commits}`, changed].map((id) => ({ id, body: `${commits}` }));
    const counting = inserting("tallies", { id: "commits", amount: 1 });
    await commit(store, { pages: { insert: [insert], update: [update], remove: [gone] }, ...counting });
    pages.set(insert.id, insert).set(changed, update).delete(gone);
    await setImmediate();
  }
  await rewriting;
  expect(commits).toBeGreaterThan(10);
  await expect(openSqliteStore({ folder })).rejects.toThrow("already in use");
  await store.close();
  expect([statSync(file).mode & 0o777, readdirSync(folder)]).toEqual([0o600, [DATABASE_FILE]]);
  const reopened = await forTest(openSqliteStore({ folder }));
  expect(await reopened.read([range("pages"), range("tallies")])).toEqual([
    [...pages.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
    [{ id: "commits", amount: commits }],
  ]);
});

test("a rewrite keeps every table and setting, and nothing of what was deleted or cut off", async () => {
  const { folder, store, file } = await filledStore();
  for (const table of Object.keys(TABLES)) await commit(store, inserting(table, rowOf(table, { id: "own" })));
  const secrets = numbered(500, "a secret").map(({ id, body }) => ({ id: `${id}!`, body }));
  await commit(store, inserting("pages", ...secrets));
  await commit(store, { pages: { insert: [], update: [], remove: secrets.map(({ id }) => id) } });
  writeFileSync(`${file}.rewritten.1.partial`, "a secret");
  const shape = () =>
    store.select(sql`select * from sqlite_schema, pragma_page_size, pragma_user_version, pragma_journal_mode
      where name not like 'unfiled%'`);
  const named = async () => (await shape()).map(({ rootpage: _, ...rest }) => rest);
  const before = [await everything(store), await named()];
  await store.scrub(WHOLE);
  expect([await everything(store), await named()]).toEqual(before);
  expect(before[1].filter(({ type }) => type === "table")).toHaveLength(Object.keys(TABLES).length);
  expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes("a secret"))).toEqual([]);
});

test("a store whose new file cannot take the old one's place goes on with the old", async () => {
  const { folder, store } = await filledStore();
  vi.spyOn(fs, "renameSync").mockImplementationOnce(() => {
    throw new Error("Refused");
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  await expect(store.scrub(WHOLE)).rejects.toThrow("Refused");
  await commit(store, inserting("pages", { id: "later" }));
  expect((await store.read([range("pages")]))[0]).toHaveLength(3001);
  expect(readdirSync(folder).filter((name) => name.includes("rewritten"))).toEqual([]);
});

test("a rewrite catches up with commits that are larger than its slices, and holds them only for the last", async () => {
  const { folder, store } = await filledStore();
  let copiedDuringHold = 0;
  const read = async () => {
    if (rewrite.hold) copiedDuringHold++;
    return [[]];
  };
  const rewrite = new Rewrite({ select: (query) => store.select(query), read });
  const writing = rewrite.writeTo(join(folder, "new"));
  for (let commits = 0; !rewrite.hold; commits++) {
    rewrite.noteCommit(inserting("pages", ...numbered(800, "").map(({ id }) => ({ id: `${commits} ${id}` }))));
    await setImmediate();
  }
  await writing;
  expect(copiedDuringHold).toBeLessThanOrEqual(3 * 800);
});
