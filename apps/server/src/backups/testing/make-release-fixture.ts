import { once } from "node:events";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Json, Run } from "@signalbox/model";
import { writePipelineFile } from "@signalbox/model/file";
import { DATABASE_FILE } from "@signalbox/store";
import { journalOf, setSecrets } from "@signalbox/testing/attempt";
import { startServer, type TestServer } from "@signalbox/testing/server";
import { VERSION } from "../../version.ts";
import { FIXTURES, type ReleaseManifest } from "./release-manifest.ts";
import { approval, RELEASE_PIPELINES } from "./release-pipelines.ts";

/* `npm run fixtures`: writes this release's folder under test/fixtures, with the built server. */

const SECRET_KEY = "the-secret-key-of-a-test-fixture";
const API_KEY = "the-api-key-of-a-test-fixture";
const LARGE = "Zoë 東京 🚦 ".repeat(150);

async function park(server: TestServer): Promise<Pick<ReleaseManifest, "requests" | "runs">> {
  const { client } = server;
  const requests: ReleaseManifest["requests"] = [];
  const runs: ReleaseManifest["runs"] = [];
  const start = async (pipeline: string, what: string, output: Json, payload: Json = {}) => {
    const { runId } = await client.start(pipeline, { payload, idempotencyKey: what });
    runs.push({ what, runId, output });
    return runId;
  };
  const emitLater = (signal: string, key: string | undefined, payload: Json) =>
    requests.push({ path: "/api/emit", body: { signal, ...(key && { key }), payload }, reply: {} });
  const until = async (runId: string, condition: (run: Run) => boolean | Promise<boolean>) => {
    while (!(await condition(await client.run(runId)))) await sleep(20);
  };

  const what = "a Long Wait, in an older version";
  const older = await start("approval", what, "first: yes", { key: "old" });
  const again = { headers: { "idempotency-key": what }, body: { payload: { key: "old" } }, reply: { runId: older } };
  requests.push({ path: "/api/pipelines/approval/runs", ...again });
  emitLater("Approved", "old", "yes");
  await server.publish(approval("second"), "approval");

  const saved = { signal: "Approved", key: "early", id: "early", payload: LARGE };
  await client.emitAll([saved, { signal: "Approved", key: "lasting", payload: "always", cleanup: false }]);
  requests.push({ path: "/api/emit", body: saved, reply: { outcome: "duplicate" } });
  for (const [key, output] of [
    ["early", LARGE],
    ["lasting", "always"],
    ["lasting", "always"],
  ] as const) {
    const reply = { output: `second: ${output}` };
    requests.push({ path: "/api/pipelines/approval/runs?wait=30000", body: { payload: { key } }, reply });
  }

  const linked = await start("link", "a wait whose link has been sent", { by: "Ada" });
  const path = /\/links\/[^"]+/.exec(JSON.stringify(await journalOf(server, linked)))?.[0] as string;
  requests.push({ path, body: { by: "Ada" }, reply: { delivered: true } });

  await start("multiple", "a Wait for Multiple that has one of two", { a: 1, b: 2 });
  await client.emit("Packed", { key: "a", payload: 1 });
  emitLater("Packed", "b", 2);

  await start("race", "a Wait for Any on a signal and a run", "child second: won");
  emitLater("Approved", "racer", "won");
  await start("timers", "a Delay", "rested");
  await start("timeout", "a wait that will time out", true);

  await start("loop", "a For Each in its middle", { results: [10, 20, 30], note: LARGE }, { note: LARGE });
  await client.emit("Counted", { key: "2", payload: 20 });
  for (const item of [3, 1]) emitLater("Counted", `${item}`, item * 10);

  await start("join", "a Join that has one of two", "here too");
  emitLater("Joined", undefined, "too");
  await start("parent", "a Call Pipeline", "second: done");
  emitLater("Approved", "child", "done");
  await start("sender", "an emit that waits for completion", "delivered");
  emitLater("Replied", undefined, {});

  const [session = ""] = (await client.emit("Said", { key: "chat", payload: "one" })).started;
  await client.emit("Said", { key: "chat", payload: "two" });
  runs.push({ what: "a session with a handler at work and a signal in line", runId: session, output: ["one", "two"] });
  for (const signal of ["Thought", "Thought", "Closed"]) emitLater(signal, "chat", {});

  const paused = await start("budget", "a run past its budget", "resumed");
  await until(paused, ({ waits }) => waits[0]?.kind === "budget");
  requests.push({ path: `/api/runs/${paused}/signal`, body: { signal: "resume" }, reply: { delivered: true } });

  await start("queue", "a run that holds the one place", 1, { key: "1" });
  await start("queue", "a queued run", 2, { key: "2" });
  for (const place of [1, 2]) emitLater("Served", `${place}`, place);

  const failed = await start("secret", "a failed run", 200, { attempts: 1 });
  await until(failed, ({ status }) => status === "failed");
  requests.push({ path: `/api/runs/${failed}/retry`, body: {}, reply: { runId: failed } });
  const retrying = await start("secret", "a call that waits for its next try", 200, { attempts: 2 });
  await until(retrying, async () => (await journalOf(server, retrying)).some(({ deadline }) => deadline));
  return { requests, runs };
}

const carrier = createServer((_, response) => response.writeHead(503).end()).listen(0, "127.0.0.1");
await once(carrier, "listening");
const server = await startServer({ args: ["--allow-host", "127.0.0.1"], env: { SIGNALBOX_SECRET_KEY: SECRET_KEY } });
try {
  await setSecrets(server, { API_KEY, CARRIER: `http://127.0.0.1:${(carrier.address() as AddressInfo).port}` });
  for (const [id, file] of Object.entries(RELEASE_PIPELINES)) await server.publish(file, id);
  const { token } = await server.client.request("POST /api/tokens", { body: { name: "fixture", scopes: ["admin"] } });
  const parked = await park(server);
  const folder = join(FIXTURES, VERSION);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "pipelines"), { recursive: true });
  for (const id of Object.keys(RELEASE_PIPELINES)) {
    const file = await server.client.request("GET /api/pipelines/:id/export", { params: { id } });
    writeFileSync(join(folder, "pipelines", `${id}.pipeline.json`), writePipelineFile(file));
  }
  await server.kill("SIGTERM");
  copyFileSync(join(server.data, DATABASE_FILE), join(folder, DATABASE_FILE));
  const credentials = { secretKey: SECRET_KEY, token, apiKey: API_KEY };
  const manifest: ReleaseManifest = { madeAt: new Date().toISOString(), ...credentials, ...parked };
  writeFileSync(join(folder, "manifest.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  console.log(`Wrote ${folder}.`);
} finally {
  carrier.close();
  await server.dispose();
}
