import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { expect, test } from "vitest";
import { ADMIN, Rig, waitingFor } from "../../test/rig.ts";
import { noAlarm } from "../background/alarm.ts";
import { Engine, MemoryStore, StoreUnavailable } from "../index.ts";

/** A rig whose stopwatch gains a second with each read. */
function slowRig(remote) {
  const rig = new Rig(new MemoryStore({ remote }));
  const begin = rig.store.begin.bind(rig.store);
  let elapsed = 0;
  const slowly = (read) => (query) => {
    elapsed += 1000;
    return read(query);
  };
  rig.store.begin = async (options) => {
    const { load, loadNow, ...rest } = await begin(options);
    return { ...rest, load: slowly(load), loadNow: loadNow && slowly(loadNow) };
  };
  rig.engine = new Engine({
    nodes: NODE_DEFINITIONS,
    store: rig.store,
    alarm: { ...noAlarm, stopwatch: () => elapsed },
    linkTo: String,
  });
  return rig;
}

test("the time that a distant database takes to answer leaves a batch its slice", async () => {
  const rig = slowRig(true);
  const run = await rig.launch(waitingFor("S"), { key: "k" });
  await rig.emit("S", { key: "k" });
  expect(await rig.status(run)).toBe("completed");
});

test("a run gets on even if reading it takes longer than a slice", async () => {
  const rig = slowRig(false);
  const run = await rig.launch(waitingFor("S"), { key: "k" });
  await rig.emit("S", { key: "k", payload: 1 });
  expect(await rig.output(run)).toBe(1);
});

test("when the store is away, the commands in line do not each wait for it", async () => {
  const rig = new Rig(new MemoryStore());
  let tries = 0;
  rig.store.begin = async () => {
    tries++;
    throw new StoreUnavailable("away");
  };
  const starts = Array.from({ length: 2000 }, () => rig.engine.startRun({ pipeline: "any", by: ADMIN }));
  const results = await Promise.allSettled(starts);
  expect([results.every(({ reason }) => reason instanceof StoreUnavailable), tries]).toEqual([true, 1]);
});
