import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sequence, serverForTest, unique, waitingFor } from "@signalbox/testing";
import { expect, test } from "vitest";

/** Has the server kill itself at one of the renames by which the rewritten database takes the old one's place. */
const killer = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  const at = (moment) => process.env.KILLED === moment && process.kill(process.pid, "SIGKILL");
  const [rename, renameSync] = [fs.promises.rename, fs.renameSync];
  fs.promises.rename = (from, to) => (to.endsWith(".rewritten") && at("with the copy unfinished"), rename(from, to));
  fs.renameSync = (from, to) => {
    if (!from.endsWith(".rewritten")) return renameSync(from, to);
    at("before the switch");
    renameSync(from, to);
    at("after the switch");
  };
  syncBuiltinESMExports();`;
const MOMENTS = ["with the copy unfinished", "before the switch", "after the switch"];

test("a kill while an erasure rewrites the database loses no run, and the same request then finishes it", async () => {
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(killer)}`, KILLED: MOMENTS[0] };
  const server = await serverForTest({ env });
  const { client } = server;
  const [kept, pipeline] = [await server.publish(waitingFor("Paid")), await server.publish(sequence({}))];
  const [card, accepted] = [unique("card"), []];
  const erase = () => client.request("POST /api/bulk/erase", { body: { pipeline } });
  async function startUntilKilled() {
    for (;;) accepted.push((await client.start(kept, { payload: { key: "k" } })).runId);
  }

  for (const next of [...MOMENTS.slice(1), undefined]) {
    await client.start(pipeline, { payload: card });
    await Promise.all([startUntilKilled(), erase()].map((work) => expect(work).rejects.toThrow()));
    await expect.poll(() => server.process.signalCode).toBe("SIGKILL");
    env.KILLED = next;
    await server.start();
    const parked = await client.list("GET /api/runs", { query: { pipeline: kept, status: "waiting" } });
    expect(parked.map(({ runId }) => runId)).toEqual(expect.arrayContaining(accepted));
  }

  await erase();
  const isLeftOver = (name) => name.includes("rewritten") || readFileSync(join(server.data, name)).includes(card);
  expect(readdirSync(server.data).filter(isLeftOver)).toEqual([]);
  await client.emit("Paid", { key: "k", payload: "paid" });
  expect(await server.output(accepted.at(-1))).toBe("paid");
});
