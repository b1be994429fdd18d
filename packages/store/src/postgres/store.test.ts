import { setTimeout as sleep } from "node:timers/promises";
import { StoreConflict, StoreUnavailable } from "@signalbox/engine";
import { postgresForFile } from "@signalbox/testing/postgres";
import { sql } from "drizzle-orm";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { openPostgresStore, StoreRefused } from "../index.ts";
import { select } from "../select.ts";
import { byId, commit, EXCLUSIVE, idsOf, inserting, range, SHARED } from "../testing/rows.ts";
import { forTest, untilWaitingForLock } from "../testing/stores.ts";
import { lockEverything } from "./locks.ts";
import { emptyNotice } from "./notices.ts";

const postgres = await postgresForFile();

/** Stores that open one new database at the same moment. */
async function cluster(size = 2) {
  const url = await postgres.newDatabase();
  const stores = await Promise.all(Array.from({ length: size }, () => forTest(openPostgresStore({ url }))));
  return Object.assign(stores, { url });
}

async function connect(url) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

const dueWaits = (limit) => ({ kind: "due", table: "waits", until: 100, limit });

describe.skipIf(!postgres)("locks", () => {
  test("a read under a lock waits for its holder, and sees what that committed", async () => {
    const [a, b] = await cluster();
    const [first, second] = [await a.begin(SHARED), await b.begin(SHARED)];
    await first.load([byId("runs", "r", "r")]);
    const reading = second.load([byId("runs", "r", "r")]);
    await untilWaitingForLock(a);
    await first.commit(inserting("runs", { id: "r" }));
    expect(idsOf(await reading)).toEqual([["r"]]);
    await second.rollback();
  });

  test("a transaction knows the time at which it got a lock that it waited for", async () => {
    const [a, b] = await cluster();
    const [second, first] = [await b.begin(SHARED), await a.begin(SHARED)];
    await first.load([byId("runs", "r", "r")]);
    const reading = second.load([byId("runs", "r", "r")]);
    await untilWaitingForLock(a);
    const { now } = await a.nextDue();
    await first.rollback();
    await reading;
    expect([second.now < now, second.timeOfLastLock() > now]).toEqual([true, true]);
    const before = second.timeOfLastLock();
    await second.load([dueWaits(1)]);
    expect(second.timeOfLastLock()).toBeGreaterThan(before);
    await second.rollback();
  });

  test("an exclusive transaction waits for the others, and they for it", async () => {
    const [a, b] = await cluster();
    const shared = await a.begin(SHARED);
    const alone = b.begin(EXCLUSIVE);
    await untilWaitingForLock(a);
    await shared.rollback();
    await alone;
    const next = a.begin(SHARED);
    await untilWaitingForLock(a);
    await (await alone).commit(inserting("catalog", { id: "p", revision: 1 }));
    expect((await next).catalog).toMatchObject([{ id: "p" }]);
    await (await next).rollback();
  });

  test("a transaction that holds locks gives way with a conflict, so that the other goes on", async () => {
    const [a, b] = await cluster();
    const [first, second] = [await a.begin(SHARED), await b.begin(SHARED)];
    await first.load([byId("runs", "x", "x")]);
    await second.load([byId("runs", "y", "y")]);
    const failure = await first.load([byId("runs", "y", "y")]).catch((error) => error);
    expect(failure).toBeInstanceOf(StoreConflict);
    expect(failure.needsExclusive).toBe(false);
    await first.rollback();
    expect(await second.load([byId("runs", "x", "x")])).toEqual([[]]);
    await second.rollback();
  });

  test("more locks than the lock table safely holds ask for an exclusive transaction, which needs none", async () => {
    const [store] = await cluster(1);
    const queries = Array.from({ length: 20_000 }, (_, id) => byId("runs", `${id}`, `${id}`));
    const shared = await store.begin(SHARED);
    await expect(shared.load(queries)).rejects.toMatchObject({ needsExclusive: true });
    await shared.rollback();
    const alone = await store.begin(EXCLUSIVE);
    expect(await alone.load(queries)).toHaveLength(20_000);
    await alone.rollback();
  });

  test("due rows pass over the runs that others hold, and claim only those that they return", async () => {
    const [a, b] = await cluster();
    await commit(a, inserting("waits", ...["p", "q", "r", "s"].map((run, dueAt) => ({ id: `${run}-1`, dueAt }))));
    const [first, second] = [await a.begin(SHARED), await b.begin(SHARED)];
    await first.load([byId("runs", "p", "p")]);
    expect(idsOf(await second.load([dueWaits(2)]))).toEqual([["q-1", "r-1"]]);
    expect(idsOf(await first.load([dueWaits(9)]))).toEqual([["p-1", "s-1"]]);
    await Promise.all([first.rollback(), second.rollback()]);
  });

  test("a commit adds to a tally without waiting for another that is adding to it", async () => {
    const stores = await cluster();
    const [a, b] = stores;
    const blocker = await connect(stores.url);
    await blocker.query(`create function hold() returns trigger language plpgsql
        as 'begin perform pg_advisory_xact_lock(1); return null; end';
      create trigger hold after insert on pages execute function hold()`);
    await blocker.query("begin; select pg_advisory_xact_lock(1)");
    const held = commit(a, { ...inserting("tallies", { id: "t", amount: 1 }), ...inserting("pages", { id: "m" }) });
    await untilWaitingForLock(b);
    await commit(b, inserting("tallies", { id: "t", amount: 10 }));
    await blocker.query("rollback");
    await held;
    expect(await a.read([range("tallies")])).toEqual([[{ id: "t", amount: 11 }]]);
  });

  test("a frozen instance loses its locks, idle or in mid-statement, and cannot write when it wakes", async () => {
    const stores = await cluster();
    const [a, b] = stores;
    const idle = await a.begin(SHARED);
    await idle.load([byId("runs", "r", "r")]);
    const halfway = await connect(stores.url);
    await halfway.query(`begin; ${lockEverything(false)}`);
    halfway.connection.parse({ text: "select 1" });
    await (await b.begin(EXCLUSIVE)).commit(inserting("pages", { id: "other" }));
    await expect(idle.commit(inserting("pages", { id: "late" }))).rejects.toThrow(StoreUnavailable);
    await commit(a, inserting("pages", { id: "woken" }));
    expect(idsOf(await b.read([range("pages")]))).toEqual([["other", "woken"]]);
  });
});

describe.skipIf(!postgres)("reading", () => {
  test("reads that arrive together each get their own rows, and a bad one fails alone", async () => {
    const [store] = await cluster(1);
    await commit(store, inserting("runs", { id: "a" }, { id: "b" }));
    const good = () => [store.read([byId("runs", "b"), range("runs")]), store.read([byId("runs", "a")])];
    const expected = [[["b"], ["a", "b"]], [["a"]]];
    expect((await Promise.all(good())).map(idsOf)).toEqual(expected);
    const [failure, ...answers] = await Promise.all([store.read([byId("runs", "\0")]).catch(String), ...good()]);
    expect(failure).toMatch(/invalid byte/);
    expect(answers.map(idsOf)).toEqual(expected);
  });
});

describe.skipIf(!postgres)("peers", () => {
  test("notices of any size reach the other instances whole, and not the sender", async () => {
    const [a, b] = await cluster();
    const [heardByA, heardByB] = [[], []];
    a.peers.listen((notice) => heardByA.push(notice));
    b.peers.listen((notice) => heardByB.push(notice));
    const runs = Array.from({ length: 3000 }, (_, id) => `run${id}`.padEnd(16, "0").concat(`-${id}`));
    for (const run of runs)
      a.peers.announce({ ...emptyNotice(), runs: [run], settled: [run], tables: ["waits"], dueAt: 7 });
    await expect.poll(() => heardByB.flatMap((notice) => notice.runs), { timeout: 15_000 }).toEqual(runs);
    expect(heardByB.flatMap((notice) => notice.settled)).toEqual(runs);
    expect(heardByB[0]).toMatchObject({ tables: ["waits"], dueAt: 7 });
    expect(heardByB.length).toBeLessThan(30);
    expect(heardByA).toEqual([]);
  });

  test("while the database is away all is unavailable, and afterwards all works, notices too", async () => {
    const [a, b] = await cluster();
    await commit(a, inserting("pages", { id: "before" }));
    const open = await a.begin(SHARED);
    await postgres.crash();
    try {
      await expect(open.commit(inserting("pages", { id: "during" }))).rejects.toThrow(StoreUnavailable);
      for (const attempt of [() => a.begin(SHARED), () => a.read([range("pages")]), () => a.nextDue()]) {
        await expect(attempt()).rejects.toThrow(StoreUnavailable);
      }
      expect(await a.healthy()).toBe(false);
    } finally {
      await postgres.start();
    }
    await commit(a, inserting("pages", { id: "later" }));
    expect(idsOf(await b.read([range("pages")]))).toEqual([["before", "later"]]);
    expect(await a.healthy()).toBe(true);
    const heard = [];
    b.peers.listen((notice) => heard.push(...notice.runs));
    while (!heard.includes("r")) {
      a.peers.announce({ ...emptyNotice(), runs: ["r"] });
      await sleep(50);
    }
  });
});

describe.skipIf(!postgres)("opening", () => {
  test("instances that start together migrate once", async () => {
    const stores = await cluster(4);
    expect(await stores[3].select(sql`select version from signalbox_migrations`)).toHaveLength(1);
  });

  test("a newer release's database is refused, and an instance that is already running stops writing", async () => {
    const stores = await cluster(1);
    await (await connect(stores.url)).query("insert into signalbox_migrations values (999)");
    await expect(openPostgresStore(stores)).rejects.toThrow(/newer release/);
    await expect(stores[0].begin(SHARED)).rejects.toThrow(/newer release/);
    expect(await stores[0].healthy()).toBe(false);
  });

  test("a database that has another program's tables is left as it was", async () => {
    const url = await postgres.newDatabase();
    const client = await connect(url);
    await client.query("create table documents (title text)");
    await expect(openPostgresStore({ url })).rejects.toThrow(/"documents" already exists/);
    expect((await client.query("select tablename from pg_tables where schemaname = 'public'")).rowCount).toBe(1);
  });

  test("a wrong URL is refused with its cause and without its password", async () => {
    const url = `postgres://signalbox:hunter2@127.0.0.1:${postgres.port}/missing`;
    const error = await openPostgresStore({ url }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(StoreRefused);
    expect(error.message).toMatch(/"missing" does not exist/);
    expect(error.message).not.toContain("hunter2");
    await expect(openPostgresStore({ url: "signalbox.db" })).rejects.toThrow(/must have the form postgres:/);
  });
});

describe.skipIf(!postgres)("a database that refuses writes", () => {
  test.each(["disk_full", "insufficient_privilege"])(
    "with %s is unavailable and unhealthy until it takes one",
    async (cause) => {
      const { url, 0: store } = await cluster(1);
      const admin = await connect(url);
      await admin.query(`create function refuse() returns trigger language plpgsql as 'begin raise ${cause}; end';
      create trigger refuse before insert on pages execute function refuse()`);
      await expect(commit(store, inserting("pages", { id: "m" }))).rejects.toThrow(StoreUnavailable);
      await commit(store, {});
      expect(await store.healthy()).toBe(false);
      await admin.query("drop trigger refuse on pages");
      await commit(store, inserting("pages", { id: "m" }));
      expect(await store.healthy()).toBe(true);
    },
  );

  test("because it is read-only is healthy again once it no longer is", async () => {
    const { url, 0: store } = await cluster(1);
    const admin = await connect(url);
    await admin.query(`alter database "${admin.database}" set default_transaction_read_only = on`);
    await admin.query(`select pg_terminate_backend(pid, 5000) from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()`);
    for (let look = 0; look < 3; look++) expect(await store.healthy()).toBe(false);
    await admin.query(`alter database "${admin.database}" reset all`);
    await expect.poll(() => store.healthy()).toBe(true);
  });
});

test.skipIf(!postgres)("slow reports leave connections for the timer, for reads of rows and for health", async () => {
  const { url, 0: store } = await cluster(1);
  const admin = await connect(url);
  await admin.query("select pg_advisory_lock(1, 1)");
  const slow = select({ one: sql`1` }).from(sql`pg_advisory_xact_lock_shared(1, 1)`);
  const reports = Promise.all(Array.from({ length: 20 }, () => store.select(slow)));
  await store.nextDue();
  expect(await store.read([byId("runs", "r")])).toEqual([[]]);
  expect(await store.healthy()).toBe(true);
  await admin.query("select pg_advisory_unlock(1, 1)");
  expect(await reports).toHaveLength(20);
});
