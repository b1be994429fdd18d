import { LIMITS } from "@signalbox/model";
import { expect, test } from "vitest";
import { ADMIN, DAY, finish, graph, numbers, onEachStore, wait } from "../../test/rig.ts";

const seconds = (value) => ({ value, unit: "seconds" });
const gathering = (batch, then = finish()) =>
  graph({ got: { type: "receive-signal", signal: "S", batch }, next: then }, "got -> next");

async function send(rig, key, ...payloads) {
  await rig.engine.emit(
    payloads.map((payload) => ({ signal: "S", key, payload })),
    ADMIN,
  );
}

/** What each run began with, oldest first. */
async function batches(rig) {
  const journals = await Promise.all(rig.rows("runs").map(({ id }) => rig.journal(id)));
  return journals.map((entries) => entries.find(({ output }) => output?.payloads)?.output);
}
const payloadsOf = async (rig) => (await batches(rig)).map(({ payloads }) => payloads);

onEachStore((newRig) => {
  test("each signal sets the quiet time going anew, until the window is over", async () => {
    const rig = newRig();
    await rig.publish(gathering({ quiet: seconds(2), window: seconds(4) }));
    await send(rig, "b", "alone");
    for (const n of numbers(4)) {
      await send(rig, "a", n);
      await rig.pass(1500);
    }
    await rig.pass(500);
    expect(await batches(rig)).toMatchObject([
      { key: "b", payloads: ["alone"] },
      { key: "a", payloads: [0, 1, 2], payload: 2 },
      { key: "a", payloads: [3] },
    ]);
    expect([rig.rows("saved"), rig.rows("work"), rig.errors]).toEqual([[], [], []]);
  });

  test("a list of emits fills one batch after another, in order", async () => {
    const rig = newRig();
    await rig.publish(gathering({ max: 3 }));
    const large = "x".repeat(5000);
    await send(rig, undefined, large);
    await send(rig, undefined, ...numbers(6));
    expect(await payloadsOf(rig)).toEqual([
      [large, 0, 1],
      [2, 3, 4],
    ]);
    await rig.pass(30 * DAY);
    expect((await payloadsOf(rig))[2]).toEqual([5]);
  });

  test("a signal that comes after the deadline is in the next batch, though the timer has not fired", async () => {
    const rig = newRig();
    await rig.publish(gathering({ window: seconds(1) }));
    await send(rig, "a", 1);
    rig.skip(1000);
    await send(rig, "a", 2);
    await rig.pass(1000);
    expect(await payloadsOf(rig)).toEqual([[1], [2]]);
  });

  test("a batch closes before it grows too large", async () => {
    const rig = newRig();
    await rig.publish(gathering({ window: seconds(1) }));
    for (const letter of "abc") await send(rig, "a", letter.repeat(LIMITS.batchBytes * 0.4));
    await rig.pass(1000);
    expect((await payloadsOf(rig)).map((payloads) => payloads.map(([letter]) => letter).join(""))).toEqual(["ab", "c"]);
  });

  test("an emit is saved, its firing names the pipeline, and a repeat is in no batch", async () => {
    const rig = newRig();
    const id = await rig.publish(gathering({ window: seconds(1) }));
    const outcomes = [await rig.emit("S", { id: "x" }), await rig.emit("S", { id: "x" })].map(({ outcome }) => outcome);
    expect(outcomes).toEqual(["saved", "duplicate"]);
    expect(await rig.engine.read.firing(rig.rows("firings")[0].id)).toMatchObject({ batchedFor: [id] });
    await rig.pass(1000);
    expect(await batches(rig)).toMatchObject([{ signalIds: ["x"] }]);
  });

  test.each([
    ["published again", (rig, id) => rig.publish(gathering({ window: seconds(9) }), id), "completed", 2],
    ["published with no batch", (rig, id) => rig.publish(gathering(undefined), id), "completed", 1],
    ["archived", (rig, id) => rig.engine.setArchived(id, true), "completed", 1],
    ["halted", (rig, id) => rig.engine.setHalted(id, true), "blocked", 1],
  ])("an open batch gets its run when its pipeline is %s", async (_, change, status, version) => {
    const rig = newRig();
    const id = await rig.publish(gathering({ window: seconds(1) }));
    await send(rig, "a", 1, 2);
    await change(rig, id);
    await rig.pass(1000);
    expect([rig.rows("runs"), await payloadsOf(rig)]).toMatchObject([[{ status, version }], [[1, 2]]]);
  });

  test("batches queue under a concurrency key", async () => {
    const rig = newRig();
    await rig.publish({
      ...gathering({ max: 2 }, wait("T")),
      settings: { concurrency: { limit: 1, key: "{{ got.key }}" } },
    });
    await send(rig, "a", 1, 2, 3, 4);
    await send(rig, "b", 5, 6);
    expect(rig.rows("runs").map(({ status }) => status)).toEqual(["waiting", "queued", "waiting"]);
  });

  test.each([[{ steps: 2 }], [{ bytes: 2000 }]])(
    "batches that are due together start in slices of %o",
    async (slice) => {
      const rig = newRig({ slice });
      await rig.publish(gathering({ window: seconds(1) }));
      const payloads = numbers(3).map((n) => `${n}`.repeat(900));
      for (const key of numbers(6)) await send(rig, key, ...payloads);
      const started = [];
      await rig.watching(
        ({ runs }) => started.push(runs?.insert.length ?? 0),
        () => rig.pass(1000),
      );
      expect(Math.max(...started)).toBe(1);
      expect(await payloadsOf(rig)).toEqual(numbers(6).map(() => payloads));
    },
  );

  test("a large batch starts its one run at once, and its box is emptied in slices", async () => {
    const rig = newRig({ slice: { rows: 5 } });
    await rig.publish(gathering({ max: 23 }));
    await send(rig, "a", ...numbers(22));
    const widest = await rig.widestCommit(async () => {
      await send(rig, "a", 22, 23);
      expect(await payloadsOf(rig)).toEqual([numbers(23)]);
      await rig.pass(30 * DAY);
    });
    expect([widest < 10, await payloadsOf(rig)]).toEqual([true, [numbers(23), [23]]]);
    expect([rig.rows("saved"), rig.rows("work")]).toEqual([[], []]);
  });

  test("a clock that is set back delays a batch by no more than its own time", async () => {
    const rig = newRig();
    await rig.publish(gathering({ quiet: seconds(1) }));
    await send(rig, "a", 1);
    rig.skip(-DAY);
    await rig.engine.background.resetTimes();
    await rig.pass(1000);
    expect(await payloadsOf(rig)).toEqual([[1]]);
  });

  test.each([[[]], [[1]], [[6]], [[0, 1, 5]]])(
    "a long batch starts from its pages, without the deleted %j",
    async (deleted) => {
      const rig = newRig({ slice: { rows: 2 } });
      await rig.publish(gathering({ window: seconds(1) }));
      const sent = numbers(7).map((n) => `${n}`.repeat(n === 3 ? 5000 : 1));
      await send(rig, "a", ...sent);
      expect(rig.rows("pages")).toHaveLength(3);
      const saved = rig.rows("saved");
      for (const index of deleted) await rig.engine.deleteSaved(saved[index].id);
      await rig.pass(1000);
      expect(await payloadsOf(rig)).toEqual([sent.filter((_, index) => !deleted.includes(index))]);
      expect([rig.rows("saved"), rig.leftovers(), rig.errors]).toEqual([[], [], []]);
    },
  );

  test("a long batch's start reads only the saved signals that are in no page", async () => {
    const rig = newRig({ slice: { rows: 5 } });
    await rig.publish(gathering({ window: seconds(1) }));
    await send(rig, "a", ...numbers(52));
    let most = 0;
    const count = (rows) => {
      most = Math.max(most, rows.length);
      return rows;
    };
    await rig.watching(
      () => {},
      () => rig.pass(1000),
      count,
    );
    expect([await payloadsOf(rig), most <= 10]).toEqual([[numbers(52)], true]);
  });

  test("a signal that is deleted is left out, and a batch with none starts nothing", async () => {
    const rig = newRig();
    await rig.publish(gathering({ window: seconds(1) }));
    await send(rig, "a", 1, 2);
    await send(rig, "b", 3);
    for (const { id } of rig.rows("saved").slice(1)) await rig.engine.deleteSaved(id);
    await rig.pass(1000);
    expect(await payloadsOf(rig)).toEqual([[1]]);
  });
});
