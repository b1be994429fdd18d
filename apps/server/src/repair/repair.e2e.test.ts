import { ONE_DAY, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { setSecrets } from "@signalbox/testing/attempt";
import { commandLine } from "@signalbox/testing/command";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const { client } = server;
const { signalbox } = commandLine(server);

const finish = (output) => ({ type: "finish", output });
const wait = (signal, more) => ({ type: "long-wait", signal, timeout: ONE_DAY, continueOnTimeout: true, ...more });
const start = async (id, payload) =>
  (await client.request("POST /api/pipelines/:id/runs", { params: { id }, body: { payload } })).runId;
const ended = async (id) =>
  (await client.request("GET /api/runs/:id", { params: { id }, query: { wait: 20_000 } })).status;
const journalOf = (id) => client.list("GET /api/runs/:id/journal", { params: { id } });

test("a dry run says where the runs stand, which stay and which waits change, and filters narrow a move", async () => {
  const [first, second] = [unique("A"), unique("B")];
  const pipeline = await server.publish(
    sequence({ one: wait(first, { key: "{{ start.payload }}" }), two: wait(second) }),
  );
  const runs = [await start(pipeline, "a"), await start(pipeline, "b"), await start(pipeline, "c")];
  await client.emit(first, { key: "a" });
  const brief = { value: 1, unit: "milliseconds" };
  await server.publish(sequence({ one: wait(first, { key: "#{{ start.payload }}", timeout: brief }) }), pipeline);

  const { changed, refusals, preview } = await client.move(pipeline, { dryRun: true });
  expect([changed, refusals]).toMatchObject([2, [{ code: "node-gone", node: "two", count: 1, runIds: [runs[0]] }]]);
  expect(preview).toEqual({
    to: 2,
    nodes: [
      { version: 1, node: "one", to: "one", moving: 2, staying: 0 },
      { version: 1, node: "two", to: null, moving: 0, staying: 1 },
    ],
    versions: [{ version: 1, moving: 2, staying: 1 }],
    waits: ["key", "timeout"].map((change) => ({ node: "one", change, runs: 2 })),
    timingOut: 2,
  });
  expect((await client.move(pipeline, { version: 2 })).changed).toBe(0);
  expect((await client.move(pipeline, { before: "2001-01-01T00:00:00Z" })).changed).toBe(0);
  const twice = await Promise.all([1, 2].map(() => client.move(pipeline, { runId: runs[1] })));
  expect(twice.map((totals) => totals.changed).sort()).toEqual([0, 1]);
  expect([await ended(runs[1]), (await client.run(runs[2])).version]).toEqual(["completed", 1]);
});

test("a move that names what is not there is refused whole", async () => {
  const { pipeline } = await server.startRun(waitingFor(unique("S")), { key: 1 });
  await expect(client.move(pipeline, { to: 9 })).rejects.toMatchObject({ code: "unknown-version" });
  await expect(client.move(pipeline, { nodes: { hold: "holt" } })).rejects.toMatchObject({ code: "unknown-node" });
  await expect(client.move("nowhere")).rejects.toMatchObject({ status: 404 });
});

test("the journal still hides a secret that a step of an earlier version brought in", async () => {
  const secret = unique("s3cret-");
  await setSecrets(server, { SHOP: secret });
  const shop = await mockHttp(({ headers }) => ({ body: { seen: headers["x-key"] } }));
  const hold = wait(unique("S"));
  const { runId, pipeline } = await server.startRun(
    sequence({ call: { type: "http-request", url: shop.url, headers: { "x-key": "{{ secrets.SHOP }}" } }, hold }),
  );
  await expect.poll(async () => (await client.run(runId)).waits.length).toBe(1);
  await server.publish(sequence({ hold }), pipeline);
  expect((await client.move(pipeline)).changed).toBe(1);
  expect(JSON.stringify(await journalOf(runId))).not.toContain(secret);
});

test("the command line moves, sets variables, skips, and retries on the latest version", async () => {
  const signal = unique("S");
  const broken = { type: "set", values: { parsed: "{{ JSON.parse('?') }}" } };
  const version = (name, step) =>
    sequence({ keep: { type: "set", values: { limit: 1 } }, [name]: wait(signal), step, done: finish("{{ vars }}") });
  const pipeline = await server.publish(version("hold", broken));
  const [skipped, retried] = [await start(pipeline), await start(pipeline)];
  await server.publish(version("paid", broken), pipeline);

  expect(await signalbox("move", pipeline, "--dry-run")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("2 runs refused (node-gone)"),
  });
  expect(await signalbox("move", pipeline, "--node", "hold=paid")).toMatchObject({
    status: 0,
    stdout: "Moved 2 runs.\n",
  });
  expect(JSON.parse((await signalbox("vars", skipped, "--set", '{"limit": 9}')).stdout)).toEqual({ limit: 9 });
  await client.emit(signal);
  await signalbox("skip", skipped, "--outputs", '{"parsed": "by hand"}');
  await server.publish(version("paid", { type: "set", values: { parsed: "fixed" } }), pipeline);
  await signalbox("retry", retried, "--to", "latest");
  expect([await server.output(skipped), await server.output(retried)]).toEqual([
    { limit: 9, parsed: "by hand" },
    { limit: 1, parsed: "fixed" },
  ]);
  const byHand = (await journalOf(skipped)).filter(
    ({ kind, by }) => by?.kind === "token" && kind !== "started" && kind !== "event",
  );
  expect(byHand.map(({ kind }) => kind)).toEqual(["moved", "vars", "retried", "step"]);
  await expect(client.retry(skipped, { version: "latest" })).rejects.toMatchObject({ code: "not-failed" });
});
