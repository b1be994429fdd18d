import { Engine } from "@signalbox/engine";
import { MILLISECONDS_IN } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { openSqliteStore } from "@signalbox/store";
import { folderForTest, waitingFor } from "@signalbox/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { explain } from "./explain.ts";
import { missedSignals } from "./missed-signals.ts";

const by = { kind: "token", name: "admin" };

test("a wrong key is explained from both sides after the clock has been set back", async () => {
  const store = await openSqliteStore({ folder: folderForTest() });
  onTestFinished(() => vi.useRealTimers() && store.close());
  const engine = new Engine({ nodes: NODE_DEFINITIONS, store, alarm: null, linkTo: (id) => id });
  const start = (key) => engine.startRun({ pipeline: "orders", payload: { key }, by });
  await engine.publish("orders", waitingFor("Paid"), by);
  vi.setSystemTime(Date.now() + MILLISECONDS_IN.weeks);
  await start("early");
  vi.useRealTimers();

  const run = await start("4711");
  const [{ id }] = await engine.emit([{ signal: "Paid", key: "#4711" }], by);
  expect(await missedSignals({ engine, store }, run)).toMatchObject([{ firing: { firingId: id } }]);
  expect(await explain({ engine, store }, await engine.read.firing(id))).toMatchObject([
    { code: "similar-key" },
    { code: "saved", text: expect.stringContaining("still kept") },
  ]);
});
