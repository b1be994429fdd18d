import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BIN, freePort, ONE_DAY, sequence, serverForTest, TestServer } from "@signalbox/testing";
import { mockHttp } from "@signalbox/testing/mocks";
import { postgresForFile } from "@signalbox/testing/postgres";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";

const postgres = await postgresForFile();
const scratch = mkdtempSync(join(tmpdir(), "signalbox-backups-"));
const heard = [];
const target = createServer((request, response) => {
  heard.push(request.headers["x-api-key"]);
  response.end();
}).listen(0, "127.0.0.1");
await once(target, "listening");
afterAll(() => {
  target.close().closeAllConnections();
  rmSync(scratch, { recursive: true });
});

const newFile = () => join(mkdtempSync(join(scratch, "to-")), "backup.db");
/** The secret key is then a file in the data folder. */
const options = (...args) => ({
  args: ["--allow-host", "127.0.0.1", ...args],
  env: { SIGNALBOX_SECRET_KEY: undefined },
});

function signalbox(server, ...args) {
  const env = { ...process.env, SIGNALBOX_TOKEN: server.token };
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, ...args, "--data", server.data], { env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

const succeeded = { status: 0, stderr: "" };
const refused = (reason) => ({ status: 1, stderr: expect.stringMatching(reason) });

async function unstartedServer(...args) {
  const server = new TestServer(await freePort(), options(...args));
  onTestFinished(() => server.dispose());
  return server;
}

/** A server with a parked run that will use a secret once it is answered. */
async function withParkedRun(...args) {
  const server = await serverForTest(options(...args));
  await server.client.request("PUT /api/secrets/:name", {
    params: { name: "API_KEY" },
    body: { value: "s3cret-value" },
  });
  const url = `http://127.0.0.1:${target.address().port}/`;
  const file = sequence({
    hold: { type: "long-wait", signal: "Paid", key: "k", timeout: ONE_DAY, continueOnTimeout: true },
    tell: { type: "http-request", url, headers: { "x-api-key": "{{ secrets.API_KEY }}" } },
    done: { type: "finish", output: "{{ hold.payload }}" },
  });
  return { server, runId: (await server.startRun(file)).runId };
}

async function expectToResume(server, runId) {
  heard.length = 0;
  await server.start();
  await server.client.emit("Paid", { key: "k", payload: "paid" });
  expect(await server.output(runId)).toBe("paid");
  expect(heard).toEqual(["s3cret-value"]);
}

test("after a restore, a call has the key of one from after the backup only if it is the same request", async () => {
  const [server, file, bank] = [await serverForTest(options()), newFile(), await mockHttp()];
  const { runId } = await server.startRun(
    sequence({
      hold: { type: "long-wait", signal: "Chosen", timeout: ONE_DAY, continueOnTimeout: true },
      pay: { type: "http-request", method: "POST", url: bank.url, body: { to: "{{ hold.payload }}" } },
    }),
  );
  async function keyOfPayment(to, one) {
    await one.client.emit("Chosen", { payload: to });
    await one.output(runId);
    return bank.requests.at(-1).headers["idempotency-key"];
  }
  expect(await signalbox(server, "backup", file)).toMatchObject(succeeded);
  const lost = await keyOfPayment("Alice", server);
  for (const to of ["Alice", "Bob"]) {
    const restored = await unstartedServer();
    expect(await signalbox(restored, "restore", file)).toMatchObject(succeeded);
    await restored.start();
    expect((await keyOfPayment(to, restored)) === lost, to).toBe(to === "Alice");
  }
});

test("a link from after the backup does not answer the wait that takes its place in the restored run", async () => {
  const [server, restored, file] = [await serverForTest(options()), await unstartedServer(), newFile()];
  const waiting = { type: "long-wait", timeout: ONE_DAY, continueOnTimeout: true };
  const pipeline = sequence({
    hold: { ...waiting, signal: "Chosen" },
    offer: { ...waiting, signal: "Accepted", title: "For {{ hold.payload }}" },
    done: { type: "finish", output: "{{ offer.payload }}" },
  });
  pipeline.nodes.push({ id: "keep", type: "set", config: { values: { url: "{{ offer.url }}" } } });
  pipeline.edges.push({ from: "offer", pin: "waiting", to: "keep" });
  const { runId } = await server.startRun(pipeline);
  async function linkFor(name, { client }) {
    await client.emit("Chosen", { payload: name });
    const { vars } = await client.request("GET /api/runs/:id/vars", { params: { id: runId } });
    return restored.url + new URL(vars.url).pathname;
  }
  const post = (link, body) => fetch(link, { method: "POST", headers: { "content-type": "application/json" }, body });

  expect(await signalbox(server, "backup", file)).toMatchObject(succeeded);
  const alices = await linkFor("Alice", server);
  expect(await signalbox(restored, "restore", file)).toMatchObject(succeeded);
  await restored.start();
  const bobs = await linkFor("Bob", restored);
  expect([(await fetch(alices)).status, (await post(alices, '"Alice"')).status]).toEqual([404, 404]);
  await post(bobs, '"Bob"');
  expect(await restored.output(runId)).toBe("Bob");
});

test.each(["serving", "killed"])("a backup of a %s server restores its parked runs and secrets", async (state) => {
  const { server, runId } = await withParkedRun();
  if (state === "killed") await server.kill();
  const file = newFile();
  expect(await signalbox(server, "backup", file)).toMatchObject(succeeded);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(server.data).filter((name) => name.includes("backup"))).toEqual([]);

  const restored = await unstartedServer();
  expect(await signalbox(restored, "restore", file)).toMatchObject(succeeded);
  await expectToResume(restored, runId);
});

test("backup and restore replace nothing, and take no wrong file or folder", async () => {
  const [{ server, runId }, empty, file] = [await withParkedRun(), await unstartedServer(), newFile()];
  expect(await signalbox(empty, "backup", file)).toMatchObject(refused(/no Signalbox database/));
  await signalbox(server, "backup", file);
  expect(await signalbox(server, "backup", file)).toMatchObject(refused(/already exists/));
  expect(await signalbox(server, "restore", file)).toMatchObject(refused(/already holds a database/));
  expect(await signalbox(empty, "restore", BIN)).toMatchObject(refused(/not a whole Signalbox backup/));
  expect(readdirSync(empty.data)).toEqual([]);
  writeFileSync(join(empty.data, "secret-key"), "another key");
  expect(await signalbox(empty, "restore", file)).toMatchObject(refused(/another secret key/));
  expect((await server.client.run(runId)).status).toBe("waiting");
});

describe.skipIf(!postgres)("with PostgreSQL", () => {
  test("migrate-to moves a stopped server's parked runs and secrets, and only to an empty database", async () => {
    const [{ server, runId }, url] = [await withParkedRun(), await postgres.newDatabase()];
    expect(await signalbox(server, "migrate-to", url)).toMatchObject(refused(/Stop it first/));
    await server.kill();
    const moved = await signalbox(server, "migrate-to", url);
    expect(moved).toMatchObject({ ...succeeded, stdout: expect.stringMatching(/Copied (\d+) of \1 rows \(100%\)/) });
    expect(existsSync(join(server.data, "signalbox.db"))).toBe(false);

    const other = await serverForTest();
    await other.kill();
    expect(await signalbox(other, "migrate-to", url)).toMatchObject(refused(/already holds Signalbox data/));
    expect(existsSync(join(other.data, "signalbox.db"))).toBe(true);

    server.options.args.push("--database-url", url);
    await expectToResume(server, runId);
  });

  test("a cluster's backup restores to another database", async () => {
    const [from, to] = [
      ["--database-url", await postgres.newDatabase()],
      ["--database-url", await postgres.newDatabase()],
    ];
    const [{ server, runId }, file] = [await withParkedRun(...from), newFile()];
    expect(await signalbox(server, "backup", file, ...to)).toMatchObject(refused(/not set up/));
    expect(await signalbox(server, "backup", file, ...from)).toMatchObject(succeeded);
    const restored = await unstartedServer(...to);
    expect(await signalbox(restored, "restore", file, ...to)).toMatchObject(succeeded);
    await expectToResume(restored, runId);
  });
});

test("downloads that nobody reads keep two copies at most, and give way to one that is read", async () => {
  const server = await serverForTest();
  // More than a connection's buffers take.
  await server.startRun(sequence({}), "x".repeat(15e6));
  const download = () => server.fetch("/api/backup");
  const unread = [await download(), await download()];
  const whole = await vi.waitUntil(() => download().then((reply) => reply.ok && reply), { timeout: 20_000 });
  expect((await whole.arrayBuffer()).byteLength).toBe(Number(whole.headers.get("content-length")));
  const ends = await Promise.allSettled(unread.map((reply) => reply.arrayBuffer()));
  expect(ends.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});
