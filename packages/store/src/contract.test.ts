import { indexKey, MemoryStore, prefixRange, StoreUnavailable } from "@signalbox/engine";
import { postgresForFile } from "@signalbox/testing/postgres";
import { count, eq, sql } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openPostgresStore, openSqliteStore } from "./index.ts";
import { LARGEST_STATEMENT } from "./postgres/writes.ts";
import { columnsOf } from "./schema/columns.ts";
import { FIXED_COLUMNS, runs, TABLE_NAMES, TABLES, tallies } from "./schema/tables.ts";
import { select } from "./select.ts";
import { failingPostgres, failingSqlite } from "./testing/failing-stores.ts";
import { byId, commit, EXCLUSIVE, idsOf, inserting, range, rowOf, SHARED } from "./testing/rows.ts";
import { folderForTest, forTest } from "./testing/stores.ts";

const postgres = await postgresForFile();

const SQL_STORES = [
  ["SQLite", () => forTest(openSqliteStore({ folder: folderForTest() }))],
  ...(postgres ? [["PostgreSQL", async () => forTest(openPostgresStore({ url: await postgres.newDatabase() }))]] : []),
];

describe.each([["MemoryStore", () => new MemoryStore({ now: Date.now() })], ...SQL_STORES])("%s", (_, open) => {
  test("every table gives back what was inserted, then updated, and nothing once it is removed", async () => {
    const store = await open();
    const filled = (table, round) =>
      Object.fromEntries(
        columnsOf(TABLES[table]).map(({ field, column }, place) => {
          if (field === "id" || FIXED_COLUMNS.includes(column)) return [field, field];
          return [field, column.dataType === "number" ? 2 ** 52 + place + round : `${field} ${round}`];
        }),
      );
    const everywhere = (change) =>
      Object.fromEntries(TABLE_NAMES.map((table) => [table, { insert: [], update: [], remove: [], ...change(table) }]));
    const stored = () => store.read(TABLE_NAMES.map((table) => byId(table, "id")));

    await commit(
      store,
      everywhere((table) => ({ insert: [filled(table, 1)] })),
    );
    expect(await stored()).toEqual(TABLE_NAMES.map((table) => [filled(table, 1)]));
    await commit(
      store,
      everywhere((table) => ({ update: table === "tallies" ? [] : [filled(table, 2)] })),
    );
    expect(await stored()).toEqual(TABLE_NAMES.map((table) => [filled(table, table === "tallies" ? 1 : 2)]));
    await commit(
      store,
      everywhere(() => ({ remove: ["id", "never there"] })),
    );
    expect((await stored()).flat()).toEqual([]);
  });

  test("any JSON text and any key come back exactly, and null stays null", async () => {
    const store = await open();
    const awkward = ['"\\', "\0", "\ud800", "NULL", "{a,b}", "'; --", "é😀", "$1", "x".repeat(300_000)];
    const texts = [...new Set([...awkward, ...fc.sample(fc.string({ unit: "binary" }), { seed: 1, numRuns: 200 })])];
    const rows = texts.map((text) => ({ id: indexKey(text), body: `{"z":${JSON.stringify(text)}, "a":1.0}` }));
    await commit(store, { ...inserting("pages", ...rows), ...inserting("runs", { id: "r", body: "NULL" }) });
    expect((await store.read(rows.map(({ id }) => byId("pages", id)))).flat()).toEqual(rows);
    expect(await store.read([byId("runs", "r")])).toEqual([[rowOf("runs", { id: "r", body: "NULL" })]]);
  });

  test("a range is in byte order, leaves out its bounds and stops at its limit", async () => {
    const store = await open();
    const ids = ["B", "a", "a b", "a-1", "a-10", "a-2", "a.", "a1", "b", "é"];
    await commit(store, inserting("journal", ...ids.toReversed().map((id) => ({ id }))));
    const queries = [{}, prefixRange("a-"), { after: "a", before: "a1", limit: 2 }, { after: "é" }];
    expect(idsOf(await store.read(queries.map((bounds) => range("journal", bounds))))).toEqual([
      ids,
      ["a-1", "a-10", "a-2"],
      ["a b", "a-1"],
      [],
    ]);
  });

  test("a range by a column has only the rows with that value", async () => {
    const store = await open();
    await commit(store, {
      ...inserting("waits", ...["k", null, "K", "k", "k2", "k"].map((address, id) => ({ id: `${id}`, address }))),
      ...inserting("saved", { id: "1", box: "b" }, { id: "2", box: "c", runId: "b" }),
    });
    const queries = [
      range("waits", { column: "address", value: "k" }),
      range("saved", { column: "box", value: "b" }),
      range("waits", { column: "address", value: "k", after: "0", before: "5" }),
      range("saved", { column: "runId", value: "b" }),
      range("waits", { column: "address", value: "k", limit: 2 }),
    ];
    expect(idsOf(await store.read(queries))).toEqual([["0", "3", "5"], ["1"], ["3"], ["2"], ["0", "3"]]);
  });

  test("a sieve leaves out the rows whose column begins otherwise, and the limit counts the rest", async () => {
    const store = await open();
    const addresses = ['"é😀"a', null, '"É😀"', '"é😀"', '"é😀x"', '"é😀"b'];
    await commit(
      store,
      inserting("waits", ...addresses.map((address, id) => ({ id: `${id}`, address, pipeline: `p${id}` }))),
    );
    const queries = [
      range("waits", { sieve: "address", start: '"é😀"' }),
      range("waits", { sieve: "address", start: '"é😀"', limit: 2 }),
      range("waits", { column: "address", value: '"é😀"', sieve: "pipeline", start: "p3" }),
      range("waits", { column: "address", value: '"é😀"', sieve: "pipeline", start: "p0" }),
    ];
    expect(idsOf(await store.read(queries))).toEqual([["0", "3", "5"], ["0", "3"], ["3"], []]);
  });

  test("a transaction answers mixed and repeated queries each in its place", async () => {
    const store = await open();
    await commit(store, inserting("runs", { id: "a" }, { id: "b" }));
    const transaction = await store.begin(SHARED);
    const queries = [byId("runs", "b", "b"), range("runs"), byId("runs", "c", "c"), byId("runs", "b", "b")];
    expect(idsOf(await transaction.load(queries))).toEqual([["b"], ["a", "b"], [], ["b"]]);
    expect(await transaction.load([])).toEqual([]);
    await transaction.rollback();
  });

  test.each([SHARED, EXCLUSIVE])("due rows come earliest first, and calls by lane (%o)", async (options) => {
    const store = await open();
    await commit(store, {
      ...inserting("waits", ...[30, null, 10, 31, 20].map((dueAt, id) => ({ id: `${id}-w`, dueAt }))),
      ...inserting(
        "calls",
        { id: "a-c", lane: "code", dueAt: 1 },
        { id: "b-c", lane: "network", dueAt: 2 },
        { id: "c-c", lane: "network", dueAt: -2 },
      ),
      ...inserting("runs", { id: "a", dueAt: -5 }, { id: "b", dueAt: 0 }),
    });
    const transaction = await store.begin(options);
    const due = await transaction.load([
      { kind: "due", table: "waits", until: 30.5, limit: 10 },
      { kind: "due", table: "waits", until: 99, limit: 2 },
      { kind: "due", table: "calls", lane: "network", until: 99, limit: 10 },
      { kind: "due", table: "work", until: 99, limit: 10 },
      { kind: "due", table: "runs", until: 99, limit: 1 },
      { kind: "due", table: "runs", onlyTimers: true, until: 99, limit: 1 },
      { kind: "due", table: "calls", lane: "network", onlyTimers: true, until: 99, limit: 10 },
    ]);
    await transaction.rollback();
    expect(idsOf(due)).toEqual([["2-w", "4-w", "0-w"], ["2-w", "4-w"], ["c-c", "b-c"], [], ["a"], ["b"], ["b-c"]]);
  });

  test("the next due time is the earliest of every timed table, and of calls the earliest in each lane", async () => {
    const store = await open();
    expect(await store.nextDue()).toEqual({ now: expect.any(Number), dueAt: null, lanes: [] });
    for (const [index, table] of ["runs", "waits", "saved", "work"].entries()) {
      await commit(store, inserting(table, { id: "a", dueAt: 1 - index }));
      expect((await store.nextDue()).dueAt).toBe(1 - index);
    }
    const calls = [
      ["code a", 7],
      ["code a", 5],
      ["network b", -9],
    ].map(([lane, dueAt], id) => ({ id: `${id}`, lane, dueAt }));
    await commit(store, inserting("calls", ...calls));
    const { dueAt, lanes } = await store.nextDue();
    expect([dueAt, lanes]).toEqual([
      -2,
      [
        { lane: "code a", dueAt: 5 },
        { lane: "network b", dueAt: -9 },
      ],
    ]);
  });

  test("tallies add up, and a term may be written twice", async () => {
    const store = await open();
    for (const amount of [5, -2]) {
      await commit(store, { ...inserting("tallies", { id: "t", amount }), ...inserting("terms", { id: "k" }) });
    }
    const tally = { id: "t", amount: 3 };
    const found = await store.read([byId("tallies", "t"), range("tallies"), range("terms")]);
    expect(found).toEqual([[tally], [tally], [{ id: "k" }]]);
  });

  test("a transaction begins with the time and the catalog rows that it has not seen", async () => {
    const store = await open();
    const rows = [2, 3, 1].map((revision) => ({ id: `c${revision}`, revision, body: revision === 3 ? null : "{}" }));
    await commit(store, inserting("catalog", ...rows));
    const transaction = await store.begin({ catalogRevision: 1, exclusive: true });
    await transaction.rollback();
    expect(transaction.catalog).toEqual(rows.slice(0, 2));
    expect(Math.abs(transaction.now - Date.now())).toBeLessThan(60_000);
    expect(await store.readCatalog(2)).toEqual([rows[1]]);
  });
});

describe.each(SQL_STORES)("%s as a database", (_, open) => {
  test("a commit that fails changes nothing, and the next one works", async () => {
    const store = await open();
    await commit(store, inserting("runs", { id: "a" }));
    await expect(
      commit(store, { ...inserting("pages", { id: "m" }), ...inserting("runs", { id: "a" }) }),
    ).rejects.toThrow(/unique/i);
    await commit(store, inserting("runs", { id: "b" }));
    expect(idsOf(await store.read([range("pages"), range("runs")]))).toEqual([[], ["a", "b"]]);
    expect(await store.healthy()).toBe(true);
  });

  test("one report gives the same rows and numbers in either dialect, and cannot write", async () => {
    const store = await open();
    const run = rowOf("runs", { id: "a", parentRunId: "p", startedAt: 1_800_000_000_000 });
    await commit(store, { ...inserting("runs", run), ...inserting("tallies", { id: "t", amount: 4 }) });
    expect(await store.select(select().from(runs).where(eq(runs.parentRunId, "p")))).toEqual([run]);
    expect(await store.select(select({ n: count(), total: sql`sum(${tallies.amount})` }).from(tallies))).toEqual([
      { n: 1, total: 4 },
    ]);
    await expect(store.select(sql`delete from runs returning id`)).rejects.toThrow(/read.only/);
  });
});

describe.each([["SQLite", failingSqlite], ...(postgres ? [["PostgreSQL", () => failingPostgres(postgres)]] : [])])(
  "a commit on %s",
  (_, open) => {
    const WRITTEN = ["runs", "blobs", "pages"];
    const WRITES = WRITTEN.flatMap((table) => ["remove", "update", "insert"].map((write) => ({ table, write })));
    const everything = (store) => store.read([...WRITTEN, "tallies"].map((table) => range(table)));
    // SQLite replaces a run that has no state, where these tests need an update.
    const alive = (table) => (table === "runs" ? { state: "{}" } : {});
    const pair = (table, write, body) => [1, 2].map((n) => rowOf(table, { id: `${write}${n}`, body, ...alive(table) }));

    /** Removes, updates and inserts two rows of each table. The first run is as large as asked. */
    function changesOf(size) {
      const changes = inserting("tallies", { id: "commits", amount: 1 });
      for (const table of WRITTEN) {
        const [update, insert] = [pair(table, "update", "new"), pair(table, "insert", "new")];
        changes[table] = { remove: ["remove1", "remove2"], update, insert };
      }
      changes.runs.update[0].body = "x".repeat(size);
      return changes;
    }

    async function filled() {
      const failing = await open();
      for (const table of WRITTEN) {
        await commit(failing.store, inserting(table, ...pair(table, "remove", "old"), ...pair(table, "update", "old")));
      }
      return { ...failing, before: await everything(failing.store) };
    }

    async function expectWhole(store, changes) {
      await commit(store, changes);
      const rows = WRITTEN.map((table) => [...changes[table].insert, ...changes[table].update]);
      expect(await everything(store)).toEqual([...rows, [{ id: "commits", amount: 1 }]]);
    }

    describe.each([
      ["of ordinary size", 10],
      ["too large for one statement", LARGEST_STATEMENT],
    ])("%s", (_, size) => {
      test("is absent if the driver refuses a value of any write, and the store is not called unavailable", async () => {
        const { store, before } = await filled();
        const noText = {};
        for (const { table, write } of WRITES) {
          const changes = changesOf(size);
          if (write === "remove") changes[table].remove[1] = noText;
          else changes[table][write][1].body = noText;
          await expect(commit(store, changes), `${write} ${table}`).rejects.toThrow(
            /must be of type string|parameter|can only bind/,
          );
          expect(await everything(store), `${write} ${table}`).toEqual(before);
        }
        await expectWhole(store, changesOf(size));
      });

      test.each(["before", "inside", "after", "at the commit of"])(
        "is absent if the database fails %s any write, and the store is not called unavailable",
        async (moment) => {
          const { store, before, failing } = await filled();
          for (const { table, write } of WRITES) {
            const failure = await failing({ moment, table, write }, () => commit(store, changesOf(size)));
            expect(failure.message, `${write} ${table}`).toMatch(/planned|FOREIGN KEY/);
            expect(failure).not.toBeInstanceOf(StoreUnavailable);
            expect(await everything(store), `${write} ${table}`).toEqual(before);
          }
          await expectWhole(store, changesOf(size));
        },
      );

      test("is absent if the disk or the connection is lost inside any write, and the store is unavailable", async () => {
        const { store, before, failing } = await filled();
        for (const { table, write } of WRITES) {
          const fault = { moment: "inside", table, write, outage: true };
          expect(await failing(fault, () => commit(store, changesOf(size)))).toBeInstanceOf(StoreUnavailable);
          expect(await everything(store), `${write} ${table}`).toEqual(before);
        }
        await expectWhole(store, changesOf(size));
      });
    });

    test("is absent if its changes cannot be read, and frees the store for the next", async () => {
      const { store, before } = await filled();
      await expect(commit(store, { ...changesOf(1), pages: { insert: [null] } })).rejects.toThrow(TypeError);
      expect(await everything(store)).toEqual(before);
      await expectWhole(store, changesOf(1));
    });

    test("of many rows and of large ones is whole", async () => {
      const { store } = await open();
      const pages = Array.from({ length: 30_000 }, (_, id) => ({ id: `${id}` }));
      const blobs = ["a", "b", "c"].map((id) => ({ id, body: id.repeat(LARGEST_STATEMENT * 0.7) }));
      await commit(store, { ...inserting("pages", ...pages), ...inserting("blobs", ...blobs) });
      const [storedPages, storedBlobs] = await store.read([range("pages"), range("blobs")]);
      expect(storedPages).toHaveLength(pages.length);
      expect(storedBlobs).toEqual(blobs);
    });
  },
);
