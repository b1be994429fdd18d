import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Engine } from "@signalbox/engine";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { listSignalRows, openSqliteStore } from "@signalbox/store";
import { graph, ONE_DAY, sequence } from "@signalbox/testing/pipelines";
import { expect, onTestFinished, test, vi } from "vitest";
import { erasureHandlers } from "./erase.ts";

const BY = { kind: "token", name: "admin" };
const times = (count, make) => Array.from({ length: count }, (_, number) => make(number));

async function instance() {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-erase-"));
  const store = await openSqliteStore({ folder });
  onTestFinished(async () => {
    await store.close();
    rmSync(folder, { recursive: true });
  });
  const engine = new Engine({ nodes: NODE_DEFINITIONS, store, alarm: null, linkTo: (id) => id });
  await engine.publish("starts", graph({ got: { type: "receive-signal", signal: "S" } }), BY);
  const hold = { type: "long-wait", signal: "S", timeout: ONE_DAY, continueOnTimeout: true };
  await engine.publish("catches", sequence({ hold }), BY);
  const handle = erasureHandlers({ engine, store })["POST /api/bulk/erase"];
  return {
    engine,
    store,
    erase: (body) => handle({ body, act: { by: BY, action: "erase" } }),
    left: async (table) => (await listSignalRows(store, table, {}, { limit: 1000 })).rows.length,
  };
}

test("the signals with no key of many runs are found by reading each row a few times, and not once for each run", async () => {
  const { engine, store, erase, left } = await instance();
  const theirs = times(50, (id) => ({ signal: "S", id }));
  await engine.emit([...theirs, ...theirs, ...times(300, () => ({ signal: "S", pipeline: "catches" }))], BY);
  expect([await left("firings"), await left("saved")]).toEqual([400, 350]);

  const [reads, selects] = [vi.spyOn(store, "read"), vi.spyOn(store, "select")];
  expect(await erase({ pipeline: "starts" })).toMatchObject({ changed: 50 });
  const rowsRead = reads.mock.calls.flat(2).filter(({ table }) => table === "firings" || table === "saved");
  expect(rowsRead.length).toBeLessThan(2 * (400 + 350));
  expect(selects.mock.calls.filter(([query]) => query.toSQL().sql.includes('"saved"')).length).toBeLessThan(10);
  expect([await left("firings"), await left("saved")]).toEqual([300, 300]);
});

test("a run goes with the firing that started it, though that was the first of a long list", async () => {
  const { engine, erase } = await instance();
  const others = times(20_001, () => ({ signal: "S", pipeline: "catches", node: "none" }));
  const [{ id }] = await engine.emit([{ signal: "S" }, ...others], BY);
  expect(await erase({ pipeline: "starts" })).toMatchObject({ changed: 1 });
  expect(await engine.read.firing(id)).toBeUndefined();
});

test("a saved signal that a run took, and a repeat of it, go with the run though retention has deleted their firing", async () => {
  const { engine, store, erase, left } = await instance();
  const emit = { signal: "S", id: "one", pipeline: "catches", cleanup: false };
  await engine.emit([emit, emit], BY);
  const { rows } = await listSignalRows(store, "firings", { outcome: "saved" }, { limit: 1 });
  await engine.erase("firings", [rows[0].id]);
  await engine.startRun({ pipeline: "catches", by: BY });
  expect(await erase({ pipeline: "catches" })).toMatchObject({ changed: 1 });
  expect([await left("firings"), await left("saved")]).toEqual([0, 0]);
});
