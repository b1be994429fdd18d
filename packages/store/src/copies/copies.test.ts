import { existsSync, readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgresForFile } from "@signalbox/testing/postgres";
import { describe, expect, test } from "vitest";
import { openPostgresStore, openSqliteStore, unpackBackup, writeBackup } from "../index.ts";
import { TABLE_NAMES } from "../schema/tables.ts";
import { byId, commit, inserting, range } from "../testing/rows.ts";
import { folderForTest, forTest } from "../testing/stores.ts";

const postgres = await postgresForFile();

const newSqlite = (folder = folderForTest()) => forTest(openSqliteStore({ folder }));
const newPostgres = async () => forTest(openPostgresStore({ url: await postgres.newDatabase() }));
const everything = (store) => store.read(TABLE_NAMES.map((table) => range(table)));

/** A row in every table, and more pages than fit a page. */
async function filled(opening) {
  const store = await opening;
  await commit(store, Object.assign({}, ...TABLE_NAMES.map((table) => inserting(table, { id: `"é ${table}"` }))));
  await commit(store, inserting("pages", ...Array.from({ length: 4500 }, (_, id) => ({ id: `${id}`, body: "{}" }))));
  return store;
}

async function backUpAndOpen(store) {
  const [file, folder] = [join(folderForTest(), "backup.db"), folderForTest()];
  await writeBackup(store, file, { "secret-key": "key" });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(unpackBackup(file, folder)).toEqual({ "secret-key": "key" });
  return newSqlite(folder);
}

describe.each([["SQLite", newSqlite], ...(postgres ? [["PostgreSQL", newPostgres]] : [])])(
  "a backup of %s",
  (_, open) => {
    test("holds every row and the files", async () => {
      const store = await filled(open());
      expect(await everything(await backUpAndOpen(store))).toEqual(await everything(store));
    });

    test("is of one moment, though commits go on", async () => {
      const store = await filled(open());
      await commit(store, inserting("blobs", { id: "large", body: "x".repeat(4e6) }));
      let copy: Awaited<ReturnType<typeof backUpAndOpen>> | undefined;
      const copying = backUpAndOpen(store).then((opened) => (copy = opened));
      let commits = 0;
      for (; !copy; commits++) {
        await commit(store, {
          ...inserting("runs", { id: `r${commits}` }),
          ...inserting("tallies", { id: "n", amount: 1 }),
        });
        await Promise.race([copying, new Promise(setImmediate)]);
      }
      const [runs, tally] = await copy.read([range("runs", { after: "r" }), byId("tallies", "n")]);
      expect(commits).toBeGreaterThan(3);
      expect(runs).toHaveLength(tally[0]?.amount ?? 0);
    });
  },
);

test("a backup that fails leaves no file", async () => {
  const folder = folderForTest();
  const failing = { copyTo: () => Promise.reject(new Error("no room")) };
  await expect(writeBackup(failing, join(folder, "backup.db"), {})).rejects.toThrow("no room");
  expect(readdirSync(folder)).toEqual([]);
});

test("a file that is cut short, empty or something else is not taken for a backup", async () => {
  const file = join(folderForTest(), "backup.db");
  await writeBackup(await filled(newSqlite()), file, {});
  const spoilers = [() => truncateSync(file, 100_000), () => truncateSync(file), () => writeFileSync(file, "{}")];
  for (const spoil of spoilers) {
    spoil();
    expect(() => unpackBackup(file, folderForTest())).toThrow(/not a whole Signalbox backup/);
    expect(existsSync(file)).toBe(true);
  }
});

test("a page holds only a few large rows", async () => {
  const store = await newSqlite();
  await commit(store, inserting("blobs", ...["a", "b", "c"].map((id) => ({ id, body: "x".repeat(9e6) }))));
  const progress = [];
  for await (const { done, total } of store.pages()) progress.push(`${done} of ${total}`);
  expect(progress).toEqual(["2 of 3", "3 of 3"]);
});

describe.skipIf(!postgres)("filling PostgreSQL", () => {
  test("copies every row, and is refused once the database holds any", async () => {
    const [source, target] = [await filled(newSqlite()), await newPostgres()];
    await target.fill(source.pages());
    await expect(target.fill(source.pages())).rejects.toThrow(/already holds Signalbox data/);
    expect(await everything(target)).toEqual(await everything(source));
  });

  test("leaves nothing if it is cut off", async () => {
    const target = await newPostgres();
    async function* cutOff() {
      yield { changes: inserting("runs", { id: "r" }), done: 1, total: 2 };
      throw new Error("cut off");
    }
    await expect(target.fill(cutOff())).rejects.toThrow("cut off");
    expect((await everything(target)).flat()).toEqual([]);
  });
});
