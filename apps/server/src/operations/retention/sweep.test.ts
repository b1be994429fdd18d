import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Engine, prefixRange } from "@signalbox/engine";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { openPostgresStore, openSqliteStore } from "@signalbox/store";
import { echoing, graph, ONE_DAY, sequence, unique, waitingFor } from "@signalbox/testing/pipelines";
import { postgresForFile } from "@signalbox/testing/postgres";
import { describe, expect, onTestFinished, test } from "vitest";
import { RETENTION_ID } from "./settings.ts";
import { Sweep } from "./sweep.ts";

const postgres = await postgresForFile();
const BY = { kind: "token", name: "admin" };
const LARGE = "x".repeat(5000);
const PATIENT = { timeout: ONE_DAY, continueOnTimeout: true };
const numbers = (count) => Array.from({ length: count }, (_, number) => number);

function instanceOn(store) {
  const engine = new Engine({ nodes: NODE_DEFINITIONS, store, alarm: null, linkTo: (id) => id });
  onTestFinished(() => store.close());
  const publish = async (file) => (await engine.publish(unique("p"), file, BY)).id;
  const start = async (pipeline, more) => (await engine.startRun({ pipeline, by: BY, ...more })).runId;
  const rows = async (table) =>
    (
      await store.read([{ kind: "range", table, column: null, value: "", limit: 1e6, lock: null, ...prefixRange("") }])
    )[0];
  const sweep = new Sweep({ engine, store, stopping: new AbortController().signal }, 0);
  return {
    engine,
    sweep,
    publish,
    start,
    rows,
    launch: async (file, more) => start(await publish(file), more),
    runIds: async () => (await rows("runs")).map(({ id }) => id),
    /** As if all that has ended had expired. */
    async sweepAll() {
      await engine.tick();
      return [await sweep.runs(Date.now() + 1000), await sweep.firings(Date.now() + 1000)];
    },
    /** All that is stored beside the catalog, the published versions and the counts. */
    async leftovers() {
      const tables = [
        "runs",
        "waits",
        "saved",
        "frames",
        "blobs",
        "journal",
        "seen",
        "holds",
        "pages",
        "work",
        "firings",
        "terms",
        "versions",
      ];
      const all = await Promise.all(tables.map(async (table) => (await rows(table)).map(({ id }) => `${table} ${id}`)));
      return all.flat().filter((name) => !/^versions p\w+ \d+$/.test(name));
    },
  };
}

async function onSqlite() {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-retention-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return instanceOn(await openSqliteStore({ folder }));
}
const onPostgres = async (url) => instanceOn(await openPostgresStore({ url: url ?? (await postgres.newDatabase()) }));

describe.each([["SQLite", onSqlite], ...(postgres ? [["PostgreSQL", onPostgres]] : [])])("on %s", (_, open) => {
  test("nothing is left of what has expired", async () => {
    const { engine, publish, start, launch, rows, sweepAll, leftovers } = await open();
    const echo = await publish(echoing());
    await start(echo, { payload: { LARGE }, metadata: { a: ["b", 1, "b"] }, idempotencyKey: "once" });
    await start(echo, { draft: echoing() });
    const keys = numbers(1200).map((number) => `key ${number}`);
    await engine.cancel(
      await launch(sequence({ all: { type: "wait-for-multiple", signal: "Part", keys, ...PATIENT } })),
      BY,
    );
    // It fails with iterations parked and a signal saved for it, all of which it keeps for a retry.
    const failed = await launch(
      graph(
        {
          start: { type: "manual" },
          each: { type: "for-each", items: [1, 2], concurrency: 2 },
          hold: { type: "long-wait", signal: "Kept", key: "{{ each.item }}", ...PATIENT },
          gate: { type: "long-wait", signal: "Fail", ...PATIENT },
          oops: { type: "fail", message: "No" },
        },
        "start -> each",
        "each:each -> hold",
        "start -> gate -> oops",
      ),
    );
    const kept = { signal: "Kept", key: "other", runId: failed, id: "mine", payload: { LARGE } };
    await engine.emit([kept, kept, { signal: "Fail" }], BY);
    await engine.tick();
    expect([(await rows("frames")).length, (await rows("saved")).length]).toEqual([2, 1]);

    expect(await sweepAll()).toEqual([4, 3]);
    expect(await leftovers()).toEqual([]);
    expect((await rows("tallies")).filter(({ id, amount }) => id.startsWith("saved ") && amount !== 0)).toEqual([]);
    expect(await engine.emit([kept], BY)).toMatchObject([{ outcome: "no-listener" }]);
  });

  test("a run's time counts from its end, and a live run keeps all that it has", async () => {
    const { engine, sweep, publish, start, runIds } = await open();
    const pipeline = await publish(waitingFor("Go"));
    const [old, recent, live] = await Promise.all(
      ["a", "b", "c"].map((key) => start(pipeline, { payload: { key, LARGE } })),
    );
    const { endedAt } = await engine.cancel(old, BY);
    await sleep(5);
    await engine.cancel(recent, BY);

    expect(await sweep.runs(Date.parse(endedAt) + 1)).toBe(1);
    expect(await runIds()).toEqual([recent, live]);
    expect(await engine.answer(live, { signal: "Go" }, BY)).toMatchObject({ delivered: true });
    const { entries } = await engine.read.journal(live, { limit: 100 });
    expect(entries.find(({ node }) => node === "start").output.payload).toEqual({ key: "c", LARGE });
  });

  test("runs that a live run started, or holds the id of, stay until it has waited for them", async () => {
    const { engine, publish, start, launch, runIds, sweepAll, leftovers } = await open();
    const echo = await publish(echoing());
    const [named, packed] = [await start(echo, { payload: 1 }), await start(echo, { payload: 2 })];
    await start(echo);
    const awaiting = (run) => ({ type: "wait-for-any", branches: [{ name: "it", run }], ...PATIENT });
    const runId = await launch(
      sequence({
        call: { type: "call-pipeline", pipeline: echo, payload: 3, wait: false },
        gate: { type: "long-wait", signal: "Go", ...PATIENT },
        a: awaiting(named),
        b: awaiting("{{ start.payload.packed }}"),
        c: awaiting("{{ call.runId }}"),
        done: { type: "finish", output: "{{ [a, b, c].map((one) => one.outcome.output) }}" },
      }),
      { payload: { packed, LARGE } },
    );
    expect(await sweepAll()).toEqual([1, 0]);
    await engine.answer(runId, { signal: "Go" }, BY);
    await engine.tick();
    expect((await engine.read.run(runId)).output).toEqual([1, 2, 3]);

    await sweepAll();
    // The version names this one for good.
    expect(await runIds()).toEqual([named]);
    expect((await leftovers()).filter((name) => !name.includes(named))).toEqual([]);
  });

  test("a failed run keeps its children for as long as it can be retried", async () => {
    const { publish, launch, runIds, sweepAll } = await open();
    const call = { type: "call-pipeline", pipeline: await publish(echoing()) };
    const parent = await launch(sequence({ call, oops: { type: "fail", message: "No" } }));
    await sweepAll();
    expect(await runIds()).not.toContain(parent);
    await sweepAll();
    expect(await runIds()).toEqual([]);
  });

  test("a test run stays while a run that came from it lives", async () => {
    const { engine, publish, start, runIds, sweepAll } = await open();
    const calling = (pipeline) =>
      sequence({ call: { type: "call-pipeline", pipeline, payload: { key: "k" }, wait: false } });
    await start("draft", { draft: calling(await publish(calling(await publish(waitingFor("Go"))))) });
    expect(await sweepAll()).toEqual([0, 0]);
    await engine.cancel((await runIds())[2], BY);
    expect(await sweepAll()).toEqual([3, 0]);
  });

  test("a run that is retried in the purge's own batch stays, and one retried after it is not found", async () => {
    const { engine, launch, runIds } = await open();
    const failing = sequence({ oops: { type: "fail", message: "No" } });
    const [first, second] = [await launch(failing), await launch(failing)];
    const purge = () => engine.purgeRuns([first, second], Date.now() + 1000);
    const outcomes = await Promise.allSettled([engine.retry(first, BY), purge(), engine.retry(second, BY)]);
    const kept = [first, second].filter((_, index) => outcomes[2 * index].status === "fulfilled");
    expect(await runIds()).toEqual(kept);
    expect(kept).toContain(first);
  });

  test("the firing of an emit that is under way stays", async () => {
    const { engine, publish, start, rows } = await open();
    const pipeline = await publish(waitingFor("All"));
    await Promise.all(numbers(900).map(() => start(pipeline, { payload: { key: "k" } })));
    let purged: unknown;
    const unlisten = engine.onNotice(() => {
      unlisten();
      purged = rows("firings").then(([{ id }]) => engine.purgeFirings([id]));
    });
    const [{ reached }] = await engine.emit([{ signal: "All", key: "k" }], BY);
    expect([reached.length, await purged]).toEqual([900, 0]);
  });

  test("a sweep whose settings have changed deletes nothing", async () => {
    const { engine, sweep, launch, runIds } = await open();
    const other = await launch(echoing());
    await engine.writeDocuments([{ id: RETENTION_ID, body: "{}" }]);
    await expect(sweep.runs(Date.now() + 1000)).rejects.toMatchObject({ code: "stale" });
    expect(await runIds()).toEqual([other]);
  });
});

test.skipIf(!postgres)("two instances that sweep at once delete each thing once", async () => {
  const url = await postgres.newDatabase();
  const [one, other] = [await onPostgres(url), await onPostgres(url)];
  const pipeline = await one.publish(sequence({ tell: { type: "emit-signal", signal: "Told", id: "{{ run.id }}" } }));
  await Promise.all(
    numbers(230).map((number) => one.start(pipeline, { payload: { LARGE }, idempotencyKey: `${number}` })),
  );
  const [a, b] = await Promise.all([one.sweepAll(), other.sweepAll()]);
  expect([a[0] + b[0], a[1] + b[1]]).toEqual([230, 230]);
  expect(await one.leftovers()).toEqual([]);
});
