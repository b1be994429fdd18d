import { idBoundAt, signalAddress, termPrefix } from "@signalbox/engine";
import { postgresForFile } from "@signalbox/testing/postgres";
import { describe, expect, test } from "vitest";
import { openPostgresStore, openSqliteStore } from "../index.ts";
import { commit, inserting } from "../testing/rows.ts";
import { folderForTest, forTest } from "../testing/stores.ts";
import { listInbox } from "./inbox.ts";
import { findRunIds, listRuns } from "./runs.ts";
import { MOST_TESTED } from "./search.ts";
import { listSignalRows } from "./signal-rows.ts";
import { countParksOn } from "./signal-waits.ts";

const postgres = await postgresForFile();

const idOf = (number) => `${idBoundAt(1e12 + number)}0000000`;
const numbers = (count) => Array.from({ length: count }, (_, number) => number);

async function pagesOf(read) {
  const pages = [await read(undefined)];
  while (pages.at(-1).next !== null) pages.push(await read(pages.at(-1).next));
  return pages.map(({ rows }) => rows);
}

const OPENERS = [["SQLite", async () => openSqliteStore({ folder: folderForTest() })]];
if (postgres) OPENERS.push(["PostgreSQL", async () => openPostgresStore({ url: await postgres.newDatabase() })]);

describe.each(OPENERS)("on %s", (_, open) => {
  test("a branch that is parked on a signal counts once, across the slices in which its waits are read", async () => {
    const store = await forTest(open());
    const waits = numbers(4500).map((number) => ({
      id: `${idOf(Math.floor(number / 3))}-11-1${number % 3}`,
      address: signalAddress(number < 30 ? "S2" : "S", `${number}`),
      dueAt: 5,
      kind: "signal",
      pipeline: number < 4470 ? "p" : "other",
    }));
    await commit(store, inserting("waits", ...waits));
    expect(await countParksOn(store, "p", "S")).toBe(1480);
  });

  test("a page of large firings or runs ends early, and a run's snapshot is not read", async () => {
    const store = await forTest(open());
    const rows = numbers(250).map((number) => ({ id: idOf(number), body: "x".repeat(45_000) }));
    await commit(store, { ...inserting("firings", ...rows), ...inserting("runs", ...rows) });
    const firings = await pagesOf((before) => listSignalRows(store, "firings", {}, { limit: 1000, before }));
    const runs = await pagesOf((before) => listRuns(store, {}, { limit: 1000, before }));
    for (const pages of [firings, runs]) {
      expect(pages.map(({ length }) => length)).toEqual([100, 100, 50]);
      expect(pages.flat().map(({ id }) => id)).toEqual(numbers(250).map(idOf).reverse());
    }
    expect(runs[0][0]).not.toHaveProperty("state");
  });

  test("a search whose filters are all broad ends pages early, and loses no run at their seams", async () => {
    const store = await forTest(open());
    const all = numbers(3 * MOST_TESTED + 7);
    // The term is on every run but a few, the pipeline on all, so a match lies on each side of every seam.
    const tagged = all.filter((number) => number % 1000 !== 0);
    const runs = all.map((number) => ({ id: idOf(number), pipeline: "p", status: number % 2 ? "waiting" : "failed" }));
    const terms = tagged.map((number) => ({ id: termPrefix("metadata", "t") + idOf(number) }));
    await commit(store, { ...inserting("runs", ...runs), ...inserting("terms", ...terms) });

    const find = (filter, limit) => pagesOf((before) => findRunIds(store, { q: "t", ...filter }, { limit, before }));
    const pages = await find({ pipeline: "p" }, 10_000);
    expect(pages.length).toBeGreaterThan(1);
    expect(pages.flat()).toEqual(tagged.map(idOf).reverse());
    const oddAndLate = tagged.filter((number) => number % 2 && number >= 100);
    expect((await find({ statuses: ["waiting"], from: 1e12 + 100 }, 999)).flat()).toEqual(
      oddAndLate.map(idOf).reverse(),
    );
    expect(await find({ statuses: ["cancelled"] }, 100)).toEqual([[]]);
  });

  test("the inbox merges many pipelines by deadline, and a broad search keeps that order", async () => {
    const store = await forTest(open());
    const all = numbers(1500).map((number) => {
      const kind = number % 50 === 1 ? "budget" : number % 7 === 0 ? "delay" : "signal";
      const dueAt = kind === "budget" ? null : (number * 7919) % 211;
      return { number, id: `${idOf(number)}-11-10`, pipeline: `p${number % 120}`, kind, dueAt, body: "{}" };
    });
    const isTagged = ({ number }) => number % 3 === 0;
    await commit(store, {
      ...inserting("waits", ...all),
      ...inserting("runs", ...all.map(({ number, pipeline }) => ({ id: idOf(number), pipeline, status: "waiting" }))),
      ...inserting(
        "terms",
        ...all.filter(isTagged).map(({ number }) => ({ id: termPrefix("metadata", "t") + idOf(number) })),
      ),
    });

    const inOrder = all.filter(({ kind }) => kind !== "delay").sort((a, b) => (a.dueAt ?? 999) - (b.dueAt ?? 999));
    const ids = (waits) => waits.map(({ id }) => id);
    const list = async (filter, limit) =>
      ids((await pagesOf((cursor) => listInbox(store, filter, { limit, cursor }))).flat());
    expect(await list({}, 322)).toEqual(ids(inOrder));
    expect(await list({ q: "t" }, 1000)).toEqual(ids(inOrder.filter(isTagged)));
    expect(await list({ pipeline: "p1" }, 2)).toEqual(ids(inOrder.filter(({ pipeline }) => pipeline === "p1")));
  });
});
