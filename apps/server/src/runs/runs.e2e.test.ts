import { journalEntrySchema, runSchema } from "@signalbox/model";
import { echoing, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { mockHttp } from "@signalbox/testing/mocks";
import { expect, onTestFinished, test } from "vitest";

const server = await serverForFile({ args: ["--allow-host", "127.0.0.1"] });
const { client } = server;

test("runs are listed newest first, by pipeline, status, key and parent, over any number of pages", async () => {
  const [id, key] = [await server.publish(waitingFor(unique("S"))), unique('東京 🚦"')];
  const runs = [];
  for (const payload of [{ key }, { key: `${key}x` }, {}, { key }])
    runs.unshift((await client.start(id, { payload })).runId);
  const found = async (query) =>
    (await client.list("GET /api/runs", { query: { limit: 1, ...query } })).map((run) => run.runId);
  expect(await found({ pipeline: id })).toEqual(runs);
  expect(await found({ pipeline: id, status: "failed" })).toEqual([runs[1]]);
  expect(await found({ key })).toEqual([runs[0], runs[3]]);
  const parent = await server.startRun(
    sequence({ call: { type: "call-pipeline", pipeline: id, payload: { key: 1 } } }),
  );
  await expect.poll(() => found({ parent: parent.runId })).toEqual([parent.waits[0].awaitedRunId]);
});

test("wait holds the reply until the run has ended, or for as long as it says", async () => {
  const signal = unique("S");
  const { runId } = await server.startRun(waitingFor(signal), { key: 1 });
  const held = client.run(runId, { wait: 60_000 });
  expect((await client.run(runId, { wait: 50 })).status).toBe("waiting");
  await client.emit(signal, { key: 1, payload: "paid" });
  expect(runSchema.parse(await held).output).toBe("paid");
});

test("a journal is the same in one page or many, from any entry, and can leave out values", async () => {
  const params = { id: (await server.startRun(echoing(), "a value")).runId };
  const journal = (query) => client.list("GET /api/runs/:id/journal", { params, query });
  const whole = (await journal()).map((entry) => journalEntrySchema.parse(entry));
  expect(await journal({ limit: 1 })).toEqual(whole);
  expect(await journal({ limit: 1, after: whole[1].seq })).toEqual(whole.slice(2));
  expect(JSON.stringify(whole)).toContain("a value");
  expect(JSON.stringify(await journal({ values: false, limit: 10_000 }))).not.toContain("a value");
});

test("a test run executes the file that it is given, and its wait can be moved and timed out", async () => {
  const draft = waitingFor(unique("S"));
  const run = await client.request("POST /api/pipelines/:id/test-runs", {
    params: { id: unique("p") },
    body: { draft, payload: { key: 1 } },
  });
  expect(await client.request("GET /api/runs/:id/file", { params: { id: run.runId } })).toEqual(draft);
  const move = (deadline, id = run.runId) =>
    client.request("POST /api/runs/:id/waits/:wait/deadline", {
      params: { id, wait: run.waits[0].id },
      body: { deadline },
    });
  await expect(move("now", "another")).rejects.toMatchObject({ status: 404 });
  expect((await move("2999-01-01T02:00:00+02:00")).waits[0].deadline).toBe("2999-01-01T00:00:00.000Z");
  await move("now");
  expect(await server.output(run.runId)).toEqual({});
});

test("a start's trace reaches the run's HTTP calls, unless it is malformed", async () => {
  const api = await mockHttp();
  const id = await server.publish(sequence({ call: { type: "http-request", url: api.url } }));
  const trace = "4bf92f3577b34da6a3ce929d0e0e4736";
  for (const traceparent of [`00-${trace}-00f067aa0ba902b7-01`, `00-${trace}-0-01`]) {
    await client.request("POST /api/pipelines/:id/runs", {
      params: { id },
      query: { wait: 30_000 },
      headers: { traceparent },
    });
  }
  expect(api.requests.map(({ headers }) => headers.traceparent?.split("-")[1])).toEqual([trace, undefined]);
});

test("the event stream begins with everything, then names the runs that changed, many in one event", async () => {
  const [id, changes] = [await server.publish(echoing()), []];
  onTestFinished(client.subscribe({ onChange: (change) => changes.push(change) }));
  await expect.poll(() => changes).toMatchObject([{ runs: null }]);
  const runs = await Promise.all(Array.from({ length: 50 }, async () => (await client.start(id)).runId));
  await expect.poll(() => changes.flatMap((change) => change.runs)).toEqual(expect.arrayContaining(runs));
  expect(changes.length).toBeLessThan(runs.length / 2);
  await client.saveDraft(id, echoing());
  await expect.poll(() => changes.at(-1)).toEqual({ kinds: ["documents"], runs: [] });
});

test("metrics count runs, emits and requests", async () => {
  const signal = unique("S");
  const { pipeline } = await server.startRun(waitingFor(signal), { key: 1 });
  await client.emit(signal, { key: 2 });
  const lines = (await client.request("GET /api/metrics")).split("\n");
  expect(lines).toContain(`signalbox_runs_active{pipeline="${pipeline}"} 1`);
  expect(lines).toContain(`signalbox_runs_started_total{pipeline="${pipeline}"} 1`);
  expect(lines).toContain(`signalbox_emits_total{signal="${signal}",outcome="saved"} 1`);
  expect(lines).toContain(`signalbox_saved_signals{signal="${signal}"} 1`);
  expect(lines).toContainEqual(
    expect.stringMatching(/^signalbox_http_requests_total{route="POST \/api\/emit",status="200"} [1-9]/),
  );
});
