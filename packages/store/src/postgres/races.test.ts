import { Engine, StoreUnavailable } from "@signalbox/engine";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { graph, ONE_DAY, sequence, waitingFor } from "@signalbox/testing/pipelines";
import { postgresForFile } from "@signalbox/testing/postgres";
import { describe, expect, test } from "vitest";
import { openPostgresStore } from "../index.ts";
import { range } from "../testing/rows.ts";
import { forTest, untilWaitingForLock } from "../testing/stores.ts";

const postgres = await postgresForFile();
const by = { kind: "server" };

/** Two engines on one database, neither of which does anything by itself. */
async function twoInstances() {
  const url = await postgres.newDatabase();
  const [own, other] = await Promise.all([1, 2].map(() => forTest(openPostgresStore({ url }))));
  let beforeCommit: (() => Promise<void>) | undefined;
  const begin = own.begin.bind(own);
  own.begin = async (options) => {
    const transaction = await begin(options);
    const commit = async (changes) => {
      await beforeCommit?.();
      await transaction.commit(changes);
    };
    return { ...transaction, commit };
  };
  const [a, b] = [own, other].map(
    (store) => new Engine({ nodes: NODE_DEFINITIONS, store, linkTo: String, alarm: null }),
  );
  await Promise.all([a.start(), b.start()]);

  /** Holds the transaction of `first`, on `a`, open until `second`, on `b`, is waiting behind it. */
  async function race(first, second) {
    let behind: Promise<unknown> | undefined;
    beforeCommit = () => {
      beforeCommit = undefined;
      behind = second(b);
      return untilWaitingForLock(other);
    };
    const results = [await first(a), await behind];
    await a.tick();
    return results;
  }
  const rows = async (table) => (await own.read([range(table)]))[0];
  return { a, b, race, rows };
}

describe.skipIf(!postgres)("two transactions that are open at once", () => {
  const start = (engine) => engine.startRun({ pipeline: "order", by, payload: { key: "k" } });
  const emit = async (engine) => (await engine.emit([{ signal: "Paid", key: "k", payload: { amount: 5 } }], by))[0];

  test("an emit behind an uncommitted wait reaches it", async () => {
    const { a, race, rows } = await twoInstances();
    await a.publish("order", waitingFor("Paid"), by);
    const [{ runId }, firing] = await race(start, emit);
    expect(firing).toMatchObject({ outcome: "delivered", reached: [runId] });
    expect(await a.read.run(runId)).toMatchObject({ status: "completed", output: { amount: 5 } });
    expect(await rows("saved")).toEqual([]);
  });

  test("a wait behind an uncommitted emit takes the saved signal", async () => {
    const { a, race, rows } = await twoInstances();
    await a.publish("order", waitingFor("Paid"), by);
    const [firing, run] = await race(emit, start);
    expect(firing.outcome).toBe("saved");
    expect(run).toMatchObject({ status: "completed", output: { amount: 5 } });
    expect([await rows("saved"), await rows("waits")]).toEqual([[], []]);
  });

  test("two starts of one session make one run, which gets both signals", async () => {
    const { a, race, rows } = await twoInstances();
    const nodes = {
      opened: { type: "receive-signal", signal: "Paid", session: true },
      one: { type: "long-wait", signal: "Paid", timeout: ONE_DAY, continueOnTimeout: true },
      two: { type: "long-wait", signal: "Paid", timeout: ONE_DAY },
    };
    await a.publish("order", graph(nodes, "opened -> one -> two"), by);
    const [first, second] = await race(emit, emit);
    expect(await rows("runs")).toMatchObject([{ id: first.started[0], status: "completed" }]);
    expect(second).toMatchObject({ started: [], reached: first.started });
  });

  test("two answers to one wait deliver one", async () => {
    const { a, race } = await twoInstances();
    await a.publish("order", waitingFor("Paid"), by);
    const { runId } = await start(a);
    const answer = (payload) => (engine) => engine.answer(runId, { signal: "Paid", payload }, by);
    expect(await race(answer("first"), answer("second"))).toMatchObject([{ delivered: true }, { delivered: false }]);
    expect((await a.read.run(runId)).output).toBe("first");
  });

  test.each(["signal", "child"])("of a signal and a child's end, the %s wins if it is first", async (winner) => {
    const { a, race, rows } = await twoInstances();
    const branches = [
      { name: "signal", signal: "Paid", key: "k" },
      { name: "child", run: "{{ call.runId }}" },
    ];
    await a.publish("child", waitingFor("Done"), by);
    const parent = sequence({
      call: { type: "call-pipeline", pipeline: "child", payload: { key: "c" }, wait: false },
      either: { type: "wait-for-any", timeout: ONE_DAY, branches },
      done: { type: "finish", output: "{{ either.winner }}" },
    });
    await a.publish("order", parent, by);
    const { runId } = await start(a);
    await a.tick();
    const endChild = (engine) => engine.emit([{ signal: "Done", key: "c" }], by);
    const firing = winner === "signal" ? (await race(emit, endChild))[0] : (await race(endChild, emit))[1];

    expect(await a.read.run(runId)).toMatchObject({ status: "completed", output: winner });
    expect(firing.outcome).toBe(winner === "signal" ? "delivered" : "saved");
    expect((await rows("runs")).map(({ status }) => status)).toEqual(["completed", "completed"]);
    expect(await rows("waits")).toEqual([]);
  });

  test("a commit whose reply is lost is reported as unavailable and is not made twice", async () => {
    const { a, b, rows } = await twoInstances();
    await a.publish("order", waitingFor("Paid"), by);
    const begin = b.background.store.begin.bind(b.background.store);
    b.background.store.begin = async (options) => {
      const transaction = await begin(options);
      const lose = () => Promise.reject(new StoreUnavailable("lost"));
      return { ...transaction, commit: (changes) => transaction.commit(changes).then(lose) };
    };
    await expect(start(b)).rejects.toThrow(StoreUnavailable);
    expect(await rows("runs")).toHaveLength(1);
  });
});
