import { graph, ONE_DAY, sequence, serverForFile, unique } from "@signalbox/testing";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";

const server = await serverForFile({ args: [...ALLOW_MOCKS.args, "--log-level", "debug"] });
const { client } = server;

const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
const headers = { traceparent: `00-${TRACE}-00f067aa0ba902b7-01` };
const inTrace = { headers: { traceparent: expect.stringMatching(`^00-${TRACE}-[0-9a-f]{16}-01$`) } };

test("an emit's trace and a webhook's reach the HTTP calls of the runs that they start", async () => {
  const [api, signal, path] = [await mockHttp(), unique("S"), unique("hook")];
  const triggers = { heard: { type: "receive-signal", signal }, hook: { type: "webhook", path } };
  await server.publish(
    graph({ ...triggers, call: { type: "http-request", url: api.url } }, "heard -> call", "hook -> call"),
  );
  await client.request("POST /api/emit", { headers, body: { signal } });
  await fetch(`${server.url}/hooks/${path}`, { method: "POST", headers });
  await expect.poll(() => api.requests).toMatchObject([inTrace, inTrace]);
});

test("a run keeps its trace through a wait and a restart, and passes it to its children", async () => {
  const [api, signal] = [await mockHttp(), unique("S")];
  const pipeline = await server.publish(sequence({ call: { type: "http-request", url: api.url } }));
  const hold = { type: "long-wait", signal, timeout: ONE_DAY, continueOnTimeout: true };
  const id = await server.publish(sequence({ hold, child: { type: "call-pipeline", pipeline } }));
  await client.request("POST /api/pipelines/:id/runs", { params: { id }, headers });
  await server.restart();
  await client.emit(signal);
  await expect.poll(() => api.requests).toMatchObject([inTrace]);
});

test("at debug, each request is a line of JSON that names its route, and not its key or token", async () => {
  await client.list("GET /api/runs", { query: { key: "customer-17" } });
  const lines = () => server.log.split("\n").slice(0, -1).map(JSON.parse);
  const request = { level: "debug", time: expect.stringMatching(/Z$/), route: "GET /api/runs", status: 200 };
  await expect.poll(lines).toContainEqual(expect.objectContaining(request));
  for (const secret of ["customer-17", server.token]) expect(server.log).not.toContain(secret);
});

test("metrics are Prometheus text, in which any name of a signal stays a label's value", async () => {
  const name = 'say "hi" \\ é';
  await client.request("PUT /api/signals/:name", { params: { name }, body: { params: [] } });
  await client.emit(name);
  const response = await server.fetch("/api/metrics");
  expect(response.headers.get("content-type")).toContain("version=0.0.4");
  expect((await response.text()).split("\n")).toEqual(
    expect.arrayContaining([
      "# TYPE process_cpu_seconds_total counter",
      "# TYPE signalbox_runs_active gauge",
      "# TYPE signalbox_emits_total counter",
      'signalbox_emits_total{signal="say \\"hi\\" \\\\ é",outcome="no-listener"} 1',
    ]),
  );
});
