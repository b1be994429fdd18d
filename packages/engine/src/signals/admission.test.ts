import { expect, test } from "vitest";
import { ADMIN, finish, graph, numbers, onEachStore, sequence, session, wait } from "../../test/rig.ts";

const BY_CUSTOMER = "{{ start.payload.customer }}";
const limited = (concurrency, more = {}) => ({ ...sequence({ hold: wait("S"), ...more }), settings: { concurrency } });

async function startFor(rig, pipeline, customers) {
  const runs = [];
  for (const [n, customer] of [...customers].entries())
    runs.push(await rig.start(pipeline, { customer, region: n % 2 }));
  return runs;
}

async function standing(rig, runs) {
  await rig.engine.tick();
  return (await Promise.all(runs.map((id) => rig.status(id)))).map(([letter]) => letter).join("");
}

async function expectNothingLeft(rig, runs) {
  for (const id of runs) await rig.cancel(id);
  await rig.engine.tick();
  const ofKeys = rig.rows("tallies").filter(({ id }) => id.startsWith("key "));
  expect([rig.leftovers(), ofKeys, rig.rows("work"), rig.errors]).toEqual([[], [], [], []]);
}

onEachStore((newRig) => {
  test("the limit and the queue hold for each value, and a queued run says whom it waits behind", async () => {
    const rig = newRig();
    const runs = await startFor(rig, await rig.publish(limited({ limit: 1, queue: 1, key: BY_CUSTOMER })), "aabab");
    expect(await standing(rig, runs)).toBe("wqwrq");
    expect(await rig.run(runs[4])).toMatchObject({ concurrencyKey: "b", queuedBehind: [runs[2]] });
    await rig.answer(runs[0], "S");
    expect(await standing(rig, runs)).toBe("cwwrq");
    await expectNothingLeft(rig, runs);
  });

  test("runs with no value for the key share one limit, and 7 is the same value as its text", async () => {
    const rig = newRig();
    const id = await rig.publish(limited({ limit: 1, key: "{{ JSON.parse(start.payload.customer) }}" }));
    expect(await standing(rig, await startFor(rig, id, ["null", "{", "7", '"7"']))).toBe("wqwq");
  });

  test("a key costs the same, however many others there are", async () => {
    const rig = newRig();
    const id = await rig.publish(limited({ limit: 1, key: BY_CUSTOMER }));
    const cost = (customer) => rig.traffic(() => startFor(rig, id, [customer, customer]));
    const first = await cost("first");
    await startFor(rig, id, numbers(200));
    expect(await cost("later")).toBeLessThan(first * 1.05);
  });

  test("a higher limit lets in the queued runs of every key", async () => {
    const rig = newRig({ slice: { rows: 2 } });
    const id = await rig.publish(limited({ limit: 1, key: BY_CUSTOMER }));
    const runs = await startFor(rig, id, "aaabbbcc");
    await rig.publish(limited({ limit: 2, key: BY_CUSTOMER }), id);
    expect(await standing(rig, runs)).toBe("wwqwwqww");
    await expectNothingLeft(rig, runs);
  });

  test.each([
    ["a key is added", { limit: 1 }, { limit: 1, key: BY_CUSTOMER }, "wqqqq", "wqwqw"],
    [
      "the key changes",
      { limit: 1, key: "{{ start.payload.region }}" },
      { limit: 1, key: BY_CUSTOMER },
      "wwqqq",
      "wwwqw",
    ],
    ["the key is removed", { limit: 1, key: BY_CUSTOMER }, { limit: 4 }, "wqwqw", "wwwqw"],
    ["the limit is removed", { limit: 1, key: BY_CUSTOMER }, undefined, "wqwqw", "wwwww"],
  ])("live runs count under the new setting when %s", async (_, before, after, was, is) => {
    const rig = newRig({ slice: { rows: 2 } });
    const id = await rig.publish(limited(before));
    const runs = await startFor(rig, id, "aabbc");
    expect(await standing(rig, runs)).toBe(was);
    await rig.publish(limited(after), id);
    // It comes while the others are still being counted anew.
    const late = await rig.start(id, { customer: "a" });
    expect(await standing(rig, [...runs, late])).toBe(is + (after ? "q" : "w"));
    await expectNothingLeft(rig, [...runs, late]);
  });

  test("runs whose key reads a large value get a new key in slices of bytes", async () => {
    const rig = newRig({ slice: { bytes: 50_000 } });
    const id = await rig.publish(limited({ limit: 1 }));
    for (const letter of "abcdefghijkl") await rig.start(id, { customer: letter.repeat(20_000) });
    await rig.publish(limited({ limit: 1, key: BY_CUSTOMER }), id);
    rig.engine = rig.newEngine();
    const keyed = [];
    const see = ({ queue }) => keyed.push(queue?.insert.filter(({ id }) => id.startsWith("=")).length ?? 0);
    await rig.watching(see, () => rig.engine.tick());
    expect([Math.max(...keyed) <= 3, new Set(rig.runsOf(id).map(({ status }) => status))]).toEqual([
      true,
      new Set(["waiting"]),
    ]);
  });

  test("a retry queues behind its own key", async () => {
    const rig = newRig();
    const id = await rig.publish(limited({ limit: 1, key: BY_CUSTOMER }, { stop: { type: "fail", message: "No" } }));
    const runs = await startFor(rig, id, "aab");
    await rig.answer(runs[0], "S");
    await rig.engine.retry(runs[0], ADMIN);
    expect(await rig.run(runs[0])).toMatchObject({ status: "queued", queuedBehind: [runs[1]] });
    await expectNothingLeft(rig, runs);
  });

  test("a session's successor gets the place that it has just given up", async () => {
    const rig = newRig();
    const file = graph(
      { chat: session("S"), take: wait("S"), hold: wait("T"), done: finish() },
      "chat -> take -> hold -> done",
    );
    const id = await rig.publish({ ...file, settings: { concurrency: { limit: 1, queue: 0, key: "{{ run.key }}" } } });
    for (const _ of numbers(2)) await rig.emit("S", { key: "k" });
    await rig.emit("T", { key: "k" });
    expect(rig.runsOf(id).map(({ status }) => status)).toEqual(["completed", "waiting"]);
  });
});
