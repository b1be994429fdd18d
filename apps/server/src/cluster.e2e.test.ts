import { once } from "node:events";
import { createServer } from "node:http";
import { milliseconds, sequence, serverForTest, unique, waitingFor } from "@signalbox/testing";
import { postgresForFile } from "@signalbox/testing/postgres";
import { describe, expect, onTestFinished, test } from "vitest";

const postgres = await postgresForFile();

async function instanceStarter() {
  const args = ["--database-url", await postgres.newDatabase(), "--allow-host", "127.0.0.1"];
  return () => serverForTest({ args });
}

async function twoInstances() {
  const start = await instanceStarter();
  return Promise.all([start(), start()]);
}

/** Starts a run on `first` whose outside call hangs there; any later try is answered at once. */
async function callInFlight() {
  const tries = [];
  const target = createServer((request, response) => {
    if (tries.push({ key: request.headers["idempotency-key"], response }) > 1) response.end("second try");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => target.close().closeAllConnections());
  await once(target, "listening");
  const start = await instanceStarter();
  const first = await start();
  const url = `http://127.0.0.1:${target.address().port}/`;
  const { runId } = await first.startRun(
    sequence({
      ask: { type: "http-request", url, timeout: { value: 5, unit: "minutes" } },
      done: { type: "finish", output: "{{ ask.body }}" },
    }),
  );
  await expect.poll(() => tries).toHaveLength(1);
  return { first, second: await start(), runId, tries };
}

describe.skipIf(!postgres)("a cluster", () => {
  test("three instances that share a counter give each run a number of its own", async () => {
    const start = await instanceStarter();
    const instances = await Promise.all([start(), start(), start()]);
    const id = await instances[0].publish(
      sequence({
        next: { type: "table", table: "counters", key: "invoice", op: "add" },
        done: { type: "finish", output: "{{ next.value }}" },
      }),
    );
    const wanted = Array.from({ length: 150 }, (_, n) => n + 1);
    const runs = await Promise.all(wanted.map((n) => instances[n % 3].client.start(id, { wait: 30_000 })));
    expect(runs.map(({ output }) => output).sort((a, b) => a - b)).toEqual(wanted);
    const { client } = instances[1];
    expect(await client.list("GET /api/tables")).toEqual([{ name: "counters", rows: 1 }]);
    const rows = await client.list("GET /api/tables/:table", { params: { table: "counters" } });
    expect(rows).toMatchObject([{ key: "invoice", value: 150 }]);
  });

  test("`?wait=` on one instance ends when another finishes the run", async () => {
    const [a, b] = await twoInstances();
    const signal = unique("Paid");
    const { runId } = await a.startRun(waitingFor(signal), { key: "k" });
    const output = b.output(runId);
    await b.client.run(runId, { wait: 100 });
    await a.client.emit(signal, { key: "k", payload: "paid" });
    expect(await output).toBe("paid");
  });

  test("a killed instance's timeouts fire on another", async () => {
    const [a, b] = await twoInstances();
    const { runId } = await a.startRun(waitingFor(unique("Paid"), { timeout: milliseconds(700) }), { key: "k" });
    await a.kill();
    expect(await b.output(runId)).toEqual({});
  });

  test("an instance that is told to stop hands its outside call over", async () => {
    const { first, second, runId, tries } = await callInFlight();
    expect(await first.kill("SIGTERM")).toBe(0);
    // Sooner than the lease would have run out.
    expect(await second.client.run(runId, { wait: 8000 })).toMatchObject({ output: "second try" });
    expect(tries.map(({ key }) => key)).toEqual([tries[0].key, tries[0].key]);
  });

  test("a frozen instance loses its outside call within 30 s, and its late result is not written", async () => {
    const { first, second, runId, tries } = await callInFlight();
    first.process.kill("SIGSTOP");
    tries[0].response.end("late");
    expect(await second.client.run(runId, { wait: 30_000 })).toMatchObject({ output: "second try" });
    const journal = () => second.client.request("GET /api/runs/:id/journal", { params: { id: runId } });
    const before = await journal();

    first.process.kill("SIGCONT");
    await expect.poll(() => first.startRun(waitingFor("Paid"), { key: "k" })).toMatchObject({ status: "waiting" });
    expect(await first.kill("SIGTERM")).toBe(0);
    expect(await journal()).toEqual(before);
    expect(await second.output(runId)).toBe("second try");
  });

  test("while the database is away requests and health give 503, and afterwards all goes on", async () => {
    const server = await (await instanceStarter())();
    const { runId } = await server.startRun(waitingFor("Paid"), { key: "k" });
    const timed = await server.startRun(waitingFor("Never", { timeout: milliseconds(500) }), { key: "k" });
    await postgres.crash();
    try {
      expect((await server.fetch("/api/health")).status).toBe(503);
      await expect(server.client.run(runId)).rejects.toMatchObject({ status: 503 });
      await expect(server.client.emit("Paid", { key: "k", payload: "lost" })).rejects.toMatchObject({ status: 503 });
    } finally {
      await postgres.start();
    }
    await expect.poll(async () => (await server.fetch("/api/health")).status).toBe(200);
    await server.client.emit("Paid", { key: "k", payload: "paid" });
    expect([await server.output(runId), await server.output(timed.runId)]).toEqual(["paid", {}]);
  });
});
